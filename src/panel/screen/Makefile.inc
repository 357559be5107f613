libvisualizer_a_SOURCES += %D%/bands.c %D%/layout.c %D%/layout.h %D%/overlay.c %D%/screen.c \
	%D%/side_bar.c %D%/slot.c

libvisualizer_a_SOURCES += %D%/figure.c
if CAIRO
libvisualizer_a_SOURCES += %D%/figure_encode.c %D%/figure_symbols.c %D%/figure_text.c \
	%D%/raster.c %D%/sheet.c %D%/sheet.h
endif

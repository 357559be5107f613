libvisualizer_a_SOURCES += %D%/conditions.c %D%/readouts.c %D%/readouts.h %D%/scaling.c \
	%D%/spectrum.c %D%/theory.c %D%/warp.c

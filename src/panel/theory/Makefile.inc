libmetastab_a_SOURCES += %D%/conditions.c %D%/figures.c %D%/figures.h %D%/scaling.c \
	%D%/spectrum.c %D%/theory.c %D%/warp.c

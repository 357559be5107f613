libvisualizer_a_SOURCES += %D%/ascii.c %D%/grid.c %D%/grid_digits.c %D%/grid_line.c \
	%D%/mosaic.c %D%/mosaic.h %D%/tile.c %D%/tile.h

libvisualizer_a_SOURCES += %D%/figure.c %D%/figure_encode.h
if CAIRO
libvisualizer_a_SOURCES += %D%/figure_canvas.c %D%/figure_canvas.h %D%/figure_encode.c \
	%D%/figure_symbols.c %D%/figure_text.c %D%/figure_text.h %D%/raster.c \
	%D%/swatches.c %D%/swatches.h
endif

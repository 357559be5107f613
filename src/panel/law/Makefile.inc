libvisualizer_a_SOURCES += %D%/histogram.c %D%/histogram.h %D%/histogram_density.c \
	%D%/histogram_frame.c %D%/histogram_laws.c %D%/histogram_walkers.c %D%/law.c %D%/law.h \
	%D%/simplex.c %D%/simplex.h %D%/simplex_field.c %D%/simplex_map.c %D%/simplex_scale.c \
	%D%/simplex_view.c %D%/simplex_walkers.c

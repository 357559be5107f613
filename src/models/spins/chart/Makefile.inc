libmetastab_a_SOURCES += %D%/polygon_law.c %D%/simplex_chart.c %D%/simplex_chart.h \
	%D%/triangle_law.c

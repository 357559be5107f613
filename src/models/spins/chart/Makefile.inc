libmetastab_a_SOURCES += src/models/spins/chart/polygon_law.c \
	src/models/spins/chart/simplex_chart.c \
	src/models/spins/chart/simplex_chart.h \
	src/models/spins/chart/triangle_law.c

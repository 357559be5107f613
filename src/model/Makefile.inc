libmetastab_a_SOURCES += \
	src/model/chart.c \
	src/model/chart_geometry.h \
	src/model/chart_law.c \
	src/model/chart_outline.c \
	src/model/critical.c \
	src/model/graded_sum.c \
	src/model/ladder.c \
	src/model/line.c \
	src/model/mixture.c \
	src/model/mixture_integral.c \
	src/model/model.c \
	src/model/models.h \
	src/model/order_law.c \
	src/model/polygon_law.c \
	src/model/root.h \
	src/model/spec.c \
	src/model/spec_read.c \
	src/model/spec_rules.c \
	src/model/spec_rules.h \
	src/model/spins.c \
	src/model/spins_convolution.c \
	src/model/spins_mass.c \
	src/model/spins_sorted.c \
	src/model/spins_sums.h \
	src/model/spins_wells.c \
	src/model/triangle_law.c \
	src/model/valley.c

libmetastab_a_SOURCES += src/models/mixture/mixture.c \
	src/models/mixture/mixture.h \
	src/models/mixture/mixture_exact.c \
	src/models/mixture/mixture_integral.c \
	src/models/mixture/mixture_lanes.h \
	src/models/mixture/mixture_settings.c
KERNEL_SOURCES += src/models/mixture/mixture_hmc.c \
	src/models/mixture/mixture_metropolis.c

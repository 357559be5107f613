libmetastab_a_SOURCES += %D%/mixture.c %D%/mixture.h %D%/mixture_exact.c \
	%D%/mixture_integral.c %D%/mixture_lanes.h %D%/mixture_radial.c %D%/mixture_settings.c
KERNEL_SOURCES += %D%/mixture_leaps.c %D%/mixture_metropolis.c

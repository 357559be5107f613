# These are compiled once for each width: solo in the main library, and then as vectors.
KERNEL_SOURCES = \
	src/chain/census.c \
	src/chain/mixture_hmc.c \
	src/chain/mixture_metropolis.c \
	src/chain/spin_glauber.c \
	src/chain/spin_metropolis.c \
	src/chain/valley_metropolis.c

libmetastab_a_SOURCES += $(KERNEL_SOURCES) \
	src/chain/chain.c \
	src/chain/ensemble.c \
	src/chain/ensemble_step.c \
	src/chain/ensemble_words.h \
	src/chain/kernel.h \
	src/chain/kernel_constants.c \
	src/chain/lanes.h \
	src/chain/line_lanes.h \
	src/chain/mixture_lanes.h \
	src/chain/move.c \
	src/chain/pilot.c \
	src/chain/pilot.h \
	src/chain/replica.h \
	src/chain/scheme_swapping.h \
	src/chain/scheme_tempering.h \
	src/chain/schemes.h \
	src/chain/spin_lanes.h \
	src/chain/spin_rows.h \
	src/chain/splitmix.h \
	src/chain/swendsen_wang.c \
	src/chain/swendsen_wang.h \
	src/chain/swendsen_wang_row.c \
	src/chain/tracking.h

KERNEL_LIBS += libbaseline.a
libbaseline_a_SOURCES = $(KERNEL_SOURCES) src/chain/draws.c
libbaseline_a_CFLAGS = $(AM_CFLAGS) $(VECTOR_CFLAGS) -DLANES=4
if X86
KERNEL_LIBS += libavx2.a libavx512.a
libavx2_a_SOURCES = $(libbaseline_a_SOURCES)
libavx2_a_CFLAGS = $(AM_CFLAGS) $(VECTOR_CFLAGS) -DLANES=8 -mavx2 -mfma
libavx512_a_SOURCES = $(libbaseline_a_SOURCES)
libavx512_a_CFLAGS = $(AM_CFLAGS) $(VECTOR_CFLAGS) -DLANES=16 -mavx512dq
endif
noinst_LIBRARIES += $(KERNEL_LIBS)

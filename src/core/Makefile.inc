libmetastab_a_SOURCES += src/core/chain.c \
	src/core/chart.c \
	src/core/common_settings.c \
	src/core/ensemble.c \
	src/core/ensemble_step.c \
	src/core/ensemble_words.h \
	src/core/kernel_constants.c \
	src/core/ladder.c \
	src/core/model.c \
	src/core/order_law.c \
	src/core/setting_names.c \
	src/core/setting_table.c \
	src/core/setting_table.h \
	src/core/settings.c \
	src/core/spec.c \
	src/core/spec_read.c \
	src/core/spec_rules.c

# The models add their kernels, which are compiled once for each width: solo, and then as vectors.
KERNEL_SOURCES =
libmetastab_a_SOURCES += $(KERNEL_SOURCES)
KERNEL_LIBS += libbaseline.a
libbaseline_a_SOURCES = $(KERNEL_SOURCES) src/core/draws.c
libbaseline_a_CFLAGS = $(AM_CFLAGS) $(VECTOR_CFLAGS) -DLANES=4
if X86
KERNEL_LIBS += libavx2.a libavx512.a
libavx2_a_SOURCES = $(libbaseline_a_SOURCES)
libavx2_a_CFLAGS = $(AM_CFLAGS) $(VECTOR_CFLAGS) -DLANES=8 -mavx2 -mfma
libavx512_a_SOURCES = $(libbaseline_a_SOURCES)
libavx512_a_CFLAGS = $(AM_CFLAGS) $(VECTOR_CFLAGS) -DLANES=16 -mavx512dq
endif
noinst_LIBRARIES += $(KERNEL_LIBS)

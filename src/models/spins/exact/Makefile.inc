libmetastab_a_SOURCES += src/models/spins/exact/spins_barrier.c \
	src/models/spins/exact/spins_exact.c \
	src/models/spins/exact/spins_exact.h \
	src/models/spins/exact/spins_pooling.c

libmetastab_a_SOURCES += %D%/spins_barrier.c %D%/spins_exact.c %D%/spins_exact.h \
	%D%/spins_pooling.c

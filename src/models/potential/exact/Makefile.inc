libmetastab_a_SOURCES += %D%/kramers.c %D%/kramers.h %D%/potential_barrier.c %D%/potential_exact.c

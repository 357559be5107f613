libmetastab_a_SOURCES += %D%/valley.c %D%/valley.h %D%/valley_exact.c
KERNEL_SOURCES += %D%/valley_metropolis.c

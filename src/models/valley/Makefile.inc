libmetastab_a_SOURCES += src/models/valley/valley.c \
	src/models/valley/valley.h \
	src/models/valley/valley_exact.c
KERNEL_SOURCES += src/models/valley/valley_metropolis.c

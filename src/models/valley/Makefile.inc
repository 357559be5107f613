libmetastab_a_SOURCES += src/models/valley/valley.c \
	src/models/valley/valley.h
KERNEL_SOURCES += src/models/valley/valley_metropolis.c

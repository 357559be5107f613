libmetastab_a_SOURCES += src/models/spins/law/graded_sum.c \
	src/models/spins/law/graded_sum.h \
	src/models/spins/law/spins_convolution.c \
	src/models/spins/law/spins_mass.c \
	src/models/spins/law/spins_sorted.c \
	src/models/spins/law/spins_sums.h

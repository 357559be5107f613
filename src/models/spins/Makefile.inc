libmetastab_a_SOURCES += src/models/spins/counts.c \
	src/models/spins/critical.c \
	src/models/spins/potts_ising.c \
	src/models/spins/spins.c \
	src/models/spins/spins.h \
	src/models/spins/spins_wells.c
include src/models/spins/chart/Makefile.inc
include src/models/spins/exact/Makefile.inc
include src/models/spins/law/Makefile.inc
include src/models/spins/moves/Makefile.inc

libmetastab_a_SOURCES += src/models/spins/moves/spin_constants.c \
	src/models/spins/moves/spin_lanes.h \
	src/models/spins/moves/spin_moves.h \
	src/models/spins/moves/spin_rows.h \
	src/models/spins/moves/swendsen_wang.c \
	src/models/spins/moves/swendsen_wang_row.c
KERNEL_SOURCES += src/models/spins/moves/spin_census.c \
	src/models/spins/moves/spin_glauber.c \
	src/models/spins/moves/spin_metropolis.c

# The solvers, their panels and their tests.
libmetastab_a_SOURCES += \
	src/exact/barrier.c \
	src/exact/barrier.h \
	src/exact/cells.c \
	src/exact/conditions.c \
	src/exact/conditions.h \
	src/exact/cut.c \
	src/exact/cut.h \
	src/exact/cut_pooling.c \
	src/exact/cut_swapping.c \
	src/exact/cut_swapping.h \
	src/exact/jumps.c \
	src/exact/jumps.h \
	src/exact/mesh.c \
	src/exact/mesh.h \
	src/exact/mesh_swapping.c \
	src/exact/pictures.c \
	src/exact/pictures.h \
	src/exact/ruler.c \
	src/exact/ruler.h \
	src/exact/scaling.c \
	src/exact/scaling.h \
	src/exact/sites.c \
	src/exact/sites.h \
	src/exact/solver.c \
	src/exact/solver_parts.h \
	src/exact/theory.c \
	src/panel/theory/conditions.c \
	src/panel/theory/figures.c \
	src/panel/theory/figures.h \
	src/panel/theory/scaling.c \
	src/panel/theory/spectrum.c \
	src/panel/theory/theory.c \
	src/panel/theory/warp.c
metastab_SOURCES += src/cli/measure_exact.c
check_PROGRAMS += tests/exact_test
check_PROGRAMS += tests/theory_test
dist_check_SCRIPTS += tests/exact_test.sh
EXTRA_DIST += tests/exact_reference.tsv bench/exact_scipy.py
THREADED_TESTS += tests/theory_test

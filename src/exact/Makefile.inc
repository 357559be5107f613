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
	src/exact/models_for_now.h \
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
	src/exact/theory.c

libmetastab_a_SOURCES += src/exact/conditions.c \
	src/exact/conditions.h \
	src/exact/cut.c \
	src/exact/cut.h \
	src/exact/listed_sites.c \
	src/exact/mesh.c \
	src/exact/mesh.h \
	src/exact/pictures.c \
	src/exact/pictures.h \
	src/exact/scaling.c \
	src/exact/scaling.h \
	src/exact/solver.c \
	src/exact/solver_parts.h \
	src/exact/theory.c

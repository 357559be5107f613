libmetastab_a_SOURCES += %D%/conditions.c %D%/conditions.h %D%/cut.c %D%/cut.h \
	%D%/listed_sites.c %D%/mesh.c %D%/mesh.h %D%/pictures.c %D%/pictures.h %D%/scaling.c \
	%D%/solver.c %D%/solver_parts.h %D%/sticking.c %D%/sticking.h %D%/theory.c

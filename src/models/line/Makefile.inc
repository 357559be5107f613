libmetastab_a_SOURCES += %D%/line.c %D%/line.h %D%/line_exact.h %D%/line_home.c \
	%D%/line_lanes.h %D%/line_sets.c
KERNEL_SOURCES += %D%/line_census.c

include src/models/line/cells/Makefile.inc

libmetastab_a_SOURCES += %D%/cell_flows.c %D%/cell_layout.c %D%/cells.c %D%/cells.h \
	%D%/line.c %D%/line.h %D%/line_lanes.h %D%/line_sets.c
KERNEL_SOURCES += %D%/line_census.c

libmetastab_a_SOURCES += %D%/cell.c %D%/cell_flows.c %D%/cell_layout.c %D%/cell_moves.c \
	%D%/cells.c %D%/cells.h %D%/line_flows.c %D%/stretches.c

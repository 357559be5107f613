libmetastab_a_SOURCES += %D%/graph.c %D%/graph.h %D%/graph_chain.c %D%/graph_cuts.c \
	%D%/graph_diagram.c %D%/graph_exact.c %D%/graph_layout.c %D%/graph_layout.h \
	%D%/graph_tables.c %D%/graph_tables.h %D%/graph_wells.c %D%/graph_wells.h
KERNEL_SOURCES += %D%/graph_metropolis.c

include src/models/graph/read/Makefile.inc

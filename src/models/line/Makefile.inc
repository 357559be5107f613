libmetastab_a_SOURCES += src/models/line/cell_flows.c \
	src/models/line/cell_layout.c \
	src/models/line/cells.c \
	src/models/line/cells.h \
	src/models/line/density_lanes.h \
	src/models/line/line.c \
	src/models/line/line.h \
	src/models/line/line_lanes.h
KERNEL_SOURCES += src/models/line/line_census.c

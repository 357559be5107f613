libmetastab_a_SOURCES += src/schemes/pilot.c \
	src/schemes/pilot.h \
	src/schemes/scheme_lanes.h \
	src/schemes/schemes.c \
	src/schemes/schemes.h \
	src/schemes/swapping.c \
	src/schemes/swapping_flow.c \
	src/schemes/swapping_lanes.h \
	src/schemes/swapping_matrix.c \
	src/schemes/tempering.c \
	src/schemes/tempering_lanes.h \
	src/schemes/tempering_matrix.c \
	src/schemes/tracking.h

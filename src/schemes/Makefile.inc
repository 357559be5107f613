libmetastab_a_SOURCES += src/schemes/pilot.c \
	src/schemes/pilot.h \
	src/schemes/scheme_lanes.h \
	src/schemes/schemes.c \
	src/schemes/schemes.h \
	src/schemes/swapping.c \
	src/schemes/swapping_lanes.h \
	src/schemes/tempering.c \
	src/schemes/tempering_lanes.h \
	src/schemes/tracking.h

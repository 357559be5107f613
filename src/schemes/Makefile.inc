libmetastab_a_SOURCES += %D%/pilot.c %D%/scheme_lanes.h %D%/schemes.c \
	%D%/schemes.h %D%/swapping.c %D%/swapping_flow.c %D%/swapping_lanes.h %D%/swapping_matrix.c \
	%D%/tempering.c %D%/tempering_lanes.h %D%/tempering_matrix.c %D%/tracking.h

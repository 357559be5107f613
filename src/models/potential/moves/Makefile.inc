libmetastab_a_SOURCES += %D%/potential_constants.c %D%/potential_constants.h %D%/potential_lanes.h
KERNEL_SOURCES += %D%/potential_census.c %D%/potential_leaps.c %D%/potential_metropolis.c

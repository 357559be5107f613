libmetastab_a_SOURCES += %D%/chi_table.c %D%/density.c %D%/density.h %D%/density_lanes.h

libmetastab_a_SOURCES += %D%/line_mass.c %D%/line_mass.h %D%/lumps.c %D%/lumps.h \
	%D%/plane_column.c %D%/plane_column.h %D%/plane_mass.c %D%/plane_mass.h %D%/plane_panels.c \
	%D%/plane_panels.h %D%/potential_mass.c %D%/potential_mass.h

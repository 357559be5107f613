libmetastab_a_SOURCES += %D%/potential.c %D%/potential.h %D%/potential_formula.c \
	%D%/potential_settings.c %D%/ready_made.c %D%/ready_made.h

include src/models/potential/exact/Makefile.inc
include src/models/potential/mass/Makefile.inc
include src/models/potential/moves/Makefile.inc
include src/models/potential/survey/Makefile.inc

libmetastab_a_SOURCES += %D%/list.h %D%/models.c

include src/models/line/Makefile.inc
include src/models/plane/Makefile.inc
include src/models/density/Makefile.inc
include src/models/spins/Makefile.inc
include src/models/valley/Makefile.inc
include src/models/mixture/Makefile.inc
include src/models/potential/Makefile.inc
include src/models/graph/Makefile.inc

libvisualizer_a_SOURCES += %D%/naming.c %D%/panel.c %D%/registry.c %D%/usual_slots.c

include %D%/law/Makefile.inc
include %D%/measures/Makefile.inc
include %D%/screen/Makefile.inc
include %D%/state/Makefile.inc
include %D%/strip/Makefile.inc
include %D%/theory/Makefile.inc

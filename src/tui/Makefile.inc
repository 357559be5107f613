libvisualizer_a_SOURCES += %D%/display.c %D%/display.h %D%/input.c %D%/loop.c %D%/pacer.c

include %D%/pictures/Makefile.inc
include %D%/terminal/Makefile.inc

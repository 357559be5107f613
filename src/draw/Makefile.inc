libvisualizer_a_SOURCES += %D%/axes.c %D%/box.c %D%/canvas.c %D%/canvas_text.c %D%/colour.c \
	%D%/csv.c %D%/format.c %D%/palette.c %D%/plot.c %D%/theme.c

# $(EMBED) TABLE $(srcdir) FILES >$@ builds files into the program.
EMBED = $(SHELL) $(srcdir)/%D%/embed.sh
EXTRA_DIST += %D%/embed.sh

include %D%/cells/Makefile.inc
include %D%/figure/Makefile.inc

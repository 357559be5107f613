libmetastab_a_SOURCES += \
	src/draw/ascii.c \
	src/draw/axes.c \
	src/draw/box.c \
	src/draw/canvas.c \
	src/draw/canvas_text.c \
	src/draw/colour.c \
	src/draw/colour.h \
	src/draw/format.c \
	src/draw/grid.c \
	src/draw/grid_digits.c \
	src/draw/grid_line.c \
	src/draw/ink.c \
	src/draw/mosaic.c \
	src/draw/mosaic.h \
	src/draw/palette.c \
	src/draw/plot.c \
	src/draw/table.c \
	src/draw/theme.c \
	src/draw/tile.c \
	src/draw/tile.h

# $(EMBED) TABLE $(srcdir) FILES >$@ builds files into the program.
EMBED = $(SHELL) $(srcdir)/src/draw/embed.sh
EXTRA_DIST += src/draw/embed.sh

themesdir = $(pkgdatadir)/themes
dist_themes_DATA = themes/dark.theme themes/light.theme themes/contrast.theme themes/ocean.theme \
	themes/mono.theme themes/terminal.theme

nodist_libmetastab_a_SOURCES = embedded_themes.c
CLEANFILES += embedded_themes.c
embedded_themes.c: $(dist_themes_DATA) src/draw/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) embedded_themes $(srcdir) $(dist_themes_DATA) >$@.tmp && mv $@.tmp $@

check_PROGRAMS += tests/cells_test tests/draw_test tests/theme_test

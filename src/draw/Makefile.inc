# $(EMBED) TABLE $(srcdir) FILES >$@ builds files into the program.
EMBED = $(SHELL) $(srcdir)/src/draw/embed.sh
EXTRA_DIST += src/draw/embed.sh

themesdir = $(pkgdatadir)/themes
dist_themes_DATA = themes/dark.theme

nodist_libmetastab_a_SOURCES = embedded_themes.c
CLEANFILES += embedded_themes.c
embedded_themes.c: $(dist_themes_DATA) src/draw/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) embedded_themes $(srcdir) $(dist_themes_DATA) >$@.tmp && mv $@.tmp $@

themesdir = $(pkgdatadir)/themes
dist_themes_DATA = %D%/dark.theme %D%/light.theme %D%/contrast.theme %D%/ocean.theme \
	%D%/mono.theme %D%/terminal.theme

nodist_libvisualizer_a_SOURCES += embedded_themes.c
CLEANFILES += embedded_themes.c
embedded_themes.c: $(dist_themes_DATA) src/draw/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) embedded_themes $(srcdir) $(dist_themes_DATA) >$@.tmp && mv $@.tmp $@

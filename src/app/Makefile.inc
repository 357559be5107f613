libvisualizer_a_SOURCES += %D%/app.c %D%/app_keys.c %D%/app_mouse.c %D%/app_open.c \
	%D%/app_screen.c %D%/app_state.h %D%/commands_files.c %D%/commands_keys.c \
	%D%/commands_lesson.c %D%/commands_session.c %D%/dialog.c %D%/dialog.h %D%/keymap.c \
	%D%/keymap.h %D%/offers.c %D%/preview.c %D%/preview.h %D%/prompt.c \
	%D%/prompt.h %D%/resume.c

defaultsdir = $(pkgdatadir)/defaults
dist_defaults_DATA = src/app/defaults/keys.conf src/app/defaults/opening.conf

nodist_libvisualizer_a_SOURCES += embedded_defaults.c
CLEANFILES += embedded_defaults.c
embedded_defaults.c: $(dist_defaults_DATA) src/draw/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) embedded_defaults $(srcdir) $(dist_defaults_DATA) >$@.tmp && mv $@.tmp $@

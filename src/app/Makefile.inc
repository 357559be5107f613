libvisualizer_a_SOURCES += \
	src/app/app.c \
	src/app/app_keys.c \
	src/app/app_mouse.c \
	src/app/app_open.c \
	src/app/app_screen.c \
	src/app/app_state.h \
	src/app/commands_files.c \
	src/app/commands_keys.c \
	src/app/commands_lesson.c \
	src/app/commands_session.c \
	src/app/dialog.c \
	src/app/dialog.h \
	src/app/keymap.c \
	src/app/keymap.h \
	src/app/offers.c \
	src/app/prompt.c \
	src/app/prompt.h \
	src/app/resume.c

defaultsdir = $(pkgdatadir)/defaults
dist_defaults_DATA = src/app/defaults/keys.conf src/app/defaults/opening.conf

nodist_libvisualizer_a_SOURCES += embedded_defaults.c
CLEANFILES += embedded_defaults.c
embedded_defaults.c: $(dist_defaults_DATA) src/draw/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) embedded_defaults $(srcdir) $(dist_defaults_DATA) >$@.tmp && mv $@.tmp $@

libvisualizer_a_SOURCES += \
	src/app/app.c \
	src/app/app_keys.c \
	src/app/app_mouse.c \
	src/app/app_open.c \
	src/app/app_screen.c \
	src/app/commands_files.c \
	src/app/commands_lesson.c \
	src/app/commands_script.c \
	src/app/commands_session.c \
	src/app/dialog.c \
	src/app/keymap.c \
	src/app/offers.c \
	src/app/prompt.c \
	src/app/resume.c

defaultsdir = $(pkgdatadir)/defaults
dist_defaults_DATA = src/app/defaults/keys.conf src/app/defaults/opening.conf

nodist_libvisualizer_a_SOURCES += embedded_defaults.c embedded_lessons.c
CLEANFILES += embedded_defaults.c embedded_lessons.c
embedded_defaults.c: $(dist_defaults_DATA) src/draw/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) embedded_defaults $(srcdir) $(dist_defaults_DATA) >$@.tmp && mv $@.tmp $@
embedded_lessons.c: $(dist_lessons_DATA) src/draw/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) embedded_lessons $(srcdir) $(dist_lessons_DATA) >$@.tmp && mv $@.tmp $@

libmetastab_a_SOURCES += \
	src/app/app.c \
	src/app/app_keys.c \
	src/app/app_mouse.c \
	src/app/app_open.c \
	src/app/app_screen.c \
	src/app/claim.c \
	src/app/claim.h \
	src/app/claim_figures.c \
	src/app/command.c \
	src/app/command.h \
	src/app/commands_chains.c \
	src/app/commands_files.c \
	src/app/commands_ladder.c \
	src/app/commands_lesson.c \
	src/app/commands_panels.c \
	src/app/commands_script.c \
	src/app/commands_session.c \
	src/app/commands_settings.c \
	src/app/commands_theory.c \
	src/app/dialog.c \
	src/app/history.c \
	src/app/history.h \
	src/app/keymap.c \
	src/app/keymap.h \
	src/app/lesson.c \
	src/app/lesson.h \
	src/app/lesson_check.c \
	src/app/lesson_handout.c \
	src/app/lesson_parse.c \
	src/app/lesson_play.c \
	src/app/lesson_slips.c \
	src/app/lesson_slips.h \
	src/app/lesson_upgrade.c \
	src/app/markdown.c \
	src/app/markdown.h \
	src/app/markdown_blocks.c \
	src/app/markdown_inline.c \
	src/app/markdown_mask.c \
	src/app/markdown_mask.h \
	src/app/markdown_table.c \
	src/app/notch.c \
	src/app/notch.h \
	src/app/offers.c \
	src/app/prompt.c \
	src/app/prompt.h \
	src/app/resume.c \
	src/app/scene.c \
	src/app/scene.h \
	src/app/scene_change.c \
	src/app/scene_slots.c \
	src/app/scene_step.c \
	src/app/scene_write.c \
	src/app/session.h \
	src/app/source.c \
	src/app/source.h \
	src/app/story.c \
	src/app/story.h \
	src/app/themes.c

defaultsdir = $(pkgdatadir)/defaults
dist_defaults_DATA = src/app/defaults/keys.conf src/app/defaults/opening.conf

nodist_libmetastab_a_SOURCES += embedded_defaults.c embedded_lessons.c
CLEANFILES += embedded_defaults.c embedded_lessons.c
embedded_defaults.c: $(dist_defaults_DATA) src/draw/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) embedded_defaults $(srcdir) $(dist_defaults_DATA) >$@.tmp && mv $@.tmp $@
embedded_lessons.c: $(dist_lessons_DATA) src/draw/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) embedded_lessons $(srcdir) $(dist_lessons_DATA) >$@.tmp && mv $@.tmp $@

libvisualizer_a_SOURCES += \
	src/lesson/claim.c \
	src/lesson/claim_figures.c \
	src/lesson/commands_cues.c \
	src/lesson/lesson.c \
	src/lesson/lesson_check.c \
	src/lesson/lesson_handout.c \
	src/lesson/lesson_parse.c \
	src/lesson/lesson_slips.c \
	src/lesson/lesson_slips.h \
	src/lesson/lesson_upgrade.c \
	src/lesson/player.c

nodist_libvisualizer_a_SOURCES += embedded_lessons.c
CLEANFILES += embedded_lessons.c
embedded_lessons.c: $(dist_lessons_DATA) src/draw/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) embedded_lessons $(srcdir) $(dist_lessons_DATA) >$@.tmp && mv $@.tmp $@

include src/lesson/markdown/Makefile.inc

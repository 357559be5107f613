libvisualizer_a_SOURCES += %D%/claim.c %D%/claim_figures.c %D%/commands_cues.c %D%/lesson.c \
	%D%/lesson_check.c %D%/lesson_handout.c %D%/lesson_parse.c %D%/lesson_slips.c \
	%D%/lesson_slips.h %D%/lesson_upgrade.c %D%/player.c

nodist_libvisualizer_a_SOURCES += embedded_lessons.c
CLEANFILES += embedded_lessons.c
embedded_lessons.c: $(dist_lessons_DATA) src/draw/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) embedded_lessons $(srcdir) $(dist_lessons_DATA) >$@.tmp && mv $@.tmp $@

include src/lesson/markdown/Makefile.inc

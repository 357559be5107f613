libvisualizer_a_SOURCES += \
	src/lesson/claim.c \
	src/lesson/claim_figures.c \
	src/lesson/lesson.c \
	src/lesson/lesson_check.c \
	src/lesson/lesson_handout.c \
	src/lesson/lesson_parse.c \
	src/lesson/lesson_play.c \
	src/lesson/lesson_slips.c \
	src/lesson/lesson_slips.h \
	src/lesson/lesson_upgrade.c

include src/lesson/markdown/Makefile.inc

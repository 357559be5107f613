libvisualizer_a_SOURCES += \
	src/scene/history.c \
	src/scene/scene.c \
	src/scene/scene_change.c \
	src/scene/scene_slots.c \
	src/scene/scene_step.c \
	src/scene/scene_write.c \
	src/scene/session.c \
	src/scene/session_export.c \
	src/scene/session_screen.c \
	src/scene/story.c \
	src/scene/themes.c

include src/scene/commands/Makefile.inc

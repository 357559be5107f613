libvisualizer_a_SOURCES += \
	src/scene/commands/command.c \
	src/scene/commands/commands_chains.c \
	src/scene/commands/commands_ladder.c \
	src/scene/commands/commands_panels.c \
	src/scene/commands/commands_settings.c \
	src/scene/commands/commands_theory.c \
	src/scene/commands/edit.c

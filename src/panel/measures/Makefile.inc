libvisualizer_a_SOURCES += %D%/diagnostics.c %D%/hysteresis.c %D%/ladder.c %D%/pilot.c \
	%D%/scoreboard.c %D%/survival.c

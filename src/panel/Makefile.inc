libmetastab_a_SOURCES += \
	src/panel/bands.c \
	src/panel/diagnostics.c \
	src/panel/free_energy.c \
	src/panel/free_energy.h \
	src/panel/histogram.c \
	src/panel/histogram_density.c \
	src/panel/histogram.h \
	src/panel/histogram_frame.c \
	src/panel/histogram_laws.c \
	src/panel/histogram_walkers.c \
	src/panel/hysteresis.c \
	src/panel/ladder.c \
	src/panel/landscape.c \
	src/panel/law.c \
	src/panel/law.h \
	src/panel/layout.c \
	src/panel/layout.h \
	src/panel/naming.c \
	src/panel/order.c \
	src/panel/overlay.c \
	src/panel/panel.c \
	src/panel/panels.h \
	src/panel/pilot.c \
	src/panel/registry.c \
	src/panel/scoreboard.c \
	src/panel/screen.c \
	src/panel/secrets.c \
	src/panel/side_bar.c \
	src/panel/simplex.c \
	src/panel/simplex.h \
	src/panel/simplex_field.c \
	src/panel/simplex_field.h \
	src/panel/simplex_map.c \
	src/panel/simplex_scale.c \
	src/panel/simplex_view.c \
	src/panel/simplex_walkers.c \
	src/panel/slot.c \
	src/panel/spins.c \
	src/panel/step.c \
	src/panel/strip.c \
	src/panel/strip.h \
	src/panel/survival.c \
	src/panel/temperature.c \
	src/panel/trace.c \
	src/panel/usual_slots.c

# The panel layer and its tests.

check_PROGRAMS += tests/simplex_test tests/landscape_test
EXTRA_DIST += tests/probe.h

check_PROGRAMS += tests/panel_test tests/screen_test tests/strip_test
EXTRA_DIST += tests/stage.h

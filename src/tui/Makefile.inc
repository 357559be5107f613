libmetastab_a_SOURCES += \
	src/base/file.c \
	src/draw/figure.c \
	src/draw/figure_encode.h \
	src/tui/display.c \
	src/tui/display.h \
	src/tui/entries.h \
	src/tui/entry.c \
	src/tui/entry.h \
	src/tui/gallery.h \
	src/tui/guard.c \
	src/tui/guard.h \
	src/tui/input.c \
	src/tui/loop.c \
	src/tui/pacer.c \
	src/tui/ruler.c \
	src/tui/ruler.h \
	src/tui/sixel.c \
	src/tui/survey.c \
	src/tui/survey.h \
	src/tui/terminal.c \
	src/tui/terminal.h
metastab_SOURCES += src/cli/command_live.c

if CAIRO
libmetastab_a_SOURCES += \
	src/draw/figure_canvas.c \
	src/draw/figure_canvas.h \
	src/draw/figure_encode.c \
	src/draw/figure_symbols.c \
	src/draw/figure_symbols.h \
	src/draw/figure_text.c \
	src/draw/figure_text.h \
	src/draw/raster.c \
	src/draw/swatches.c \
	src/draw/swatches.h \
	src/tui/gallery.c \
	src/tui/kitty.c
else
libmetastab_a_SOURCES += src/tui/gallery_none.c
endif

EXTRA_DIST += src/tui/entries.sh src/tui/entries.terminfo
PHONY_TARGETS += entries
entries:
	$(SHELL) $(srcdir)/src/tui/entries.sh >$(srcdir)/src/tui/entries.h

check_PROGRAMS += tests/figure_test tests/file_test tests/input_test tests/pacer_test
EXTRA_DIST += tests/scratch.h
check_PROGRAMS += tests/random_events_test tests/terminal_test
tests_terminal_test_SOURCES = tests/terminal_test.c tests/pty.c tests/pty.h
check_PROGRAMS += tests/clicker_test tests/entry_test tests/ways_out_test
tests_ways_out_test_SOURCES = tests/ways_out_test.c tests/modes.c tests/modes.h tests/pty.c tests/pty.h

EMULATOR = tests/decoders.c tests/decoders.h tests/emulator.c tests/emulator.h tests/pty.c tests/pty.h
if CAIRO
check_PROGRAMS += tests/image_codes_test tests/pixels_test
endif
tests_image_codes_test_SOURCES = tests/image_codes_test.c tests/decoders.c tests/decoders.h
tests_pixels_test_SOURCES = tests/pixels_test.c $(EMULATOR)

EXTRA_PROGRAMS += bench/live
CLEANFILES += bench/live
bench_live_SOURCES = bench/live.c $(EMULATOR)
bench_live_LDADD = $(CORE_LIBS)
THREADED_TESTS += tests/random_events_test tests/terminal_test
dist_check_SCRIPTS += tests/figures_test.sh tests/keys_test.sh tests/limits_test.sh
EXTRA_DIST += tests/tmux.sh

# Best in a build with the sanitizers.
EVENTS = 1000000
PHONY_TARGETS += random-events
random-events: tests/random_events_test$(EXEEXT)
	EVENTS=$(EVENTS) tests/random_events_test

FUZZ_SECONDS = 60
EXTRA_PROGRAMS += tests/fuzz/commands tests/fuzz/lessons
EXTRA_DIST += tests/fuzz/round_trip.h tests/fuzz/run.sh
tests_fuzz_commands_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_lessons_LDFLAGS = -fsanitize=fuzzer
PHONY_TARGETS += fuzz kernels
kernels: $(KERNEL_LIBS) $(KERNEL_SOURCES:.c=.o)
fuzz:
	mkdir -p fuzz && rm -rf fuzz/source && $(MAKE) -s distdir distdir=fuzz/source
	$(SHELL) $(srcdir)/tests/fuzz/run.sh $(FUZZ_SECONDS)

PHONY_TARGETS += pictures
pictures: metastab$(EXEEXT)
	xvfb-run -a -s '-screen 0 1920x1200x24' $(SHELL) $(srcdir)/docs/pictures/make.sh \
		$(abs_builddir)/metastab

# The run layer and its tests.
libmetastab_a_SOURCES += \
	src/run/bench.c \
	src/run/bench.h \
	src/run/bench_apply.c \
	src/run/camera.c \
	src/run/camera.h \
	src/run/correlator.c \
	src/run/correlator.h \
	src/run/diagnostics.c \
	src/run/experiment.c \
	src/run/history.c \
	src/run/lab.c \
	src/run/lab_loop.c \
	src/run/lab_state.h \
	src/run/lab_work.c \
	src/run/ledger.c \
	src/run/ledger.h \
	src/run/ramp.c \
	src/run/recorder.c \
	src/run/recorder.h \
	src/run/rewind.c \
	src/run/rewind.h \
	src/run/search.c \
	src/run/search.h \
	src/run/station.c \
	src/run/station.h \
	src/run/station_publish.c \
	src/run/survival.c \
	src/run/tally.c \
	src/run/tally.h \
	src/run/thinning.c \
	src/run/thinning.h \
	src/run/verdict.c \
	src/run/verdict.h
check_PROGRAMS += tests/clip_test tests/invariance_test tests/lab_test tests/statistics_test
EXTRA_DIST += tests/measured.h
THREADED_TESTS += tests/lab_test

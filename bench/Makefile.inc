# The benchmarks. Run them on a quiet machine.
EXTRA_PROGRAMS += bench/textbook bench/frames bench/live
CLEANFILES += bench/textbook$(EXEEXT) bench/frames$(EXEEXT) bench/live$(EXEEXT)
EXTRA_DIST += bench/exact_scipy.py bench/headless.py
bench_textbook_CFLAGS = $(WARNINGS)
bench_textbook_LDADD = $(DEPS_LIBS) -lm
bench_frames_LDADD = $(CORE_LIBS)
bench_live_LDADD = tests/support/libsupport.a $(CORE_LIBS)
PYTHON = python3
SCIPY_INTERPRETER = /usr/bin/python3
HEADLESS = $(PYTHON) $(srcdir)/bench/headless.py ./metastab bench/textbook

PHONY_TARGETS += bench bench-tails
bench: metastab$(EXEEXT) bench/textbook$(EXEEXT) bench/frames$(EXEEXT) bench/live$(EXEEXT)
	$(HEADLESS)
	bench/frames
	bench/live ./metastab
	$(SCIPY_INTERPRETER) $(srcdir)/bench/exact_scipy.py ./metastab

bench-tails: metastab$(EXEEXT)
	$(HEADLESS) tails

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wwrite-strings -Wformat=2 -Wundef -Wvla $(WERROR)
AM_CPPFLAGS = -include config.h -I$(srcdir)/include -I$(srcdir)/src $(DEPS_CFLAGS) $(VISUALIZER_CFLAGS) \
	$(CAIRO_CFLAGS) $(CMOCKA_CFLAGS)
# Without fused multiply-adds, a seed gives the same walk on every instruction set.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -fno-math-errno $(WARNINGS)

ARFLAGS = cr

bin_PROGRAMS = metastab
# The engine is libmetastab.a with its kernels, and needs no terminal and nothing that draws.
noinst_LIBRARIES = libmetastab.a libvisualizer.a
libmetastab_a_SOURCES =
libvisualizer_a_SOURCES =
nodist_libvisualizer_a_SOURCES =
metastab_SOURCES =
KERNEL_LIBS =
ENGINE_LIBS = libmetastab.a $(KERNEL_LIBS) $(DEPS_LIBS) -lm
CORE_LIBS = libvisualizer.a $(ENGINE_LIBS) $(VISUALIZER_LIBS) $(CAIRO_LIBS)
metastab_LDADD = $(CORE_LIBS)

check_PROGRAMS =
# The scripts that test the program run in every build, and those of the lessons and the source in one.
COMMAND_TESTS =
dist_check_SCRIPTS = $(COMMAND_TESTS)
LDADD = tests/support/libsupport.a $(CORE_LIBS) $(CMOCKA_LIBS)
TESTS = $(check_PROGRAMS) $(dist_check_SCRIPTS)
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
AM_LOG_DRIVER_FLAGS = --comments --diagnostic-string '>'
LOG_COMPILER = $(SHELL) $(srcdir)/tests/support/run_test.sh
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=TAP METASTAB='$(abs_builddir)/metastab' \
	SOURCE='$(abs_srcdir)' ENGINE_ARCHIVES='libmetastab.a $(KERNEL_LIBS)' \
	COMPILER='$(CC) $(DEPS_CFLAGS) $(VISUALIZER_CFLAGS)';

EXTRA_PROGRAMS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = README.md bootstrap docs include
PHONY_TARGETS =
THREADED_TESTS =
# `make distcheck` builds what the usual build does not, and these tests are enough for it.
SMOKE_TESTS =
AM_DISTCHECK_CONFIGURE_FLAGS = --enable-werror --without-cairo CFLAGS=-O0

include src/base/Makefile.inc
include src/expression/Makefile.inc
include src/markov/Makefile.inc
include src/core/Makefile.inc
include src/schemes/Makefile.inc
include src/models/Makefile.inc
include src/exact/Makefile.inc
include src/run/Makefile.inc
include src/measure/Makefile.inc
include src/live/Makefile.inc
include src/draw/Makefile.inc
include src/panel/Makefile.inc
include src/scene/Makefile.inc
include src/lesson/Makefile.inc
include src/app/Makefile.inc
include src/tui/Makefile.inc
include src/cli/Makefile.inc
include lessons/Makefile.inc
include themes/Makefile.inc
include tests/Makefile.inc
include bench/Makefile.inc
include docs/pictures/Makefile.inc

installcheck-local:
	$(DESTDIR)$(bindir)/metastab$(EXEEXT) render tour --steps 10 >/dev/null

dist-hook:
	test ! -f $(srcdir)/configure.generated || \
		{ rm -f $(distdir)/configure && cp -p $(srcdir)/configure.generated $(distdir)/configure; }

.PHONY: $(PHONY_TARGETS)

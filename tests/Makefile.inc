include %D%/support/Makefile.inc
include %D%/base/Makefile.inc
include %D%/expression/Makefile.inc
include %D%/markov/Makefile.inc
include %D%/core/Makefile.inc
include %D%/exact/Makefile.inc
include %D%/run/Makefile.inc
include %D%/draw/Makefile.inc
include %D%/panel/Makefile.inc
include %D%/app/Makefile.inc
include %D%/potential/Makefile.inc
include %D%/graph/Makefile.inc
include %D%/lessons/Makefile.inc
include %D%/tui/Makefile.inc
include %D%/cli/Makefile.inc
include %D%/project/Makefile.inc
include %D%/fuzz/Makefile.inc

# Builds with sanitizers, each from its own copy of the distribution under build/.
PHONY_TARGETS += sanitized check-sanitized check-threads
CONFIGURE_COPY = source/configure --quiet --enable-werror

CLANG = clang
SANITIZED_CFLAGS = -O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all \
	-fsanitize-coverage-allowlist=$(abs_srcdir)/%D%/fuzz/readers.txt
# UBSan checks a vector for overflow a lane at a time, which makes the tests 25 times slower. The
# solo kernels come from the same source, and keep the check. Traps and calls in place of inline
# reports halve the time to compile.
SANITIZED_VECTOR_CFLAGS = -fwrapv -fsanitize-trap=undefined \
	-fsanitize-address-outline-instrumentation
sanitized:
	$(MKDIR_P) build/sanitized && $(MAKE) -s distdir distdir=build/sanitized/source
	cd build/sanitized && { test -f Makefile || $(CONFIGURE_COPY) CC='$(CLANG)' \
		CFLAGS='$(SANITIZED_CFLAGS)' VECTOR_CFLAGS='$(SANITIZED_VECTOR_CFLAGS)'; }
check-sanitized: sanitized
	$(MAKE) -C build/sanitized check TESTS='$$(check_PROGRAMS) $$(COMMAND_TESTS)'

check-threads:
	$(MKDIR_P) build/threads && $(MAKE) -s distdir distdir=build/threads/source
	cd build/threads && \
		{ test -f Makefile || $(CONFIGURE_COPY) CFLAGS='-O1 -g1 -fsanitize=thread'; }
	$(MAKE) -C build/threads check TESTS='$$(THREADED_TESTS)' \
		check_PROGRAMS="$$(printf '%s\n' $(THREADED_TESTS) | grep -v '\.sh$$' | xargs)"

FUZZ_SECONDS = 60
EXTRA_PROGRAMS += %D%/commands %D%/lessons
EXTRA_DIST += %D%/round_trip.h %D%/run.sh
%C%_commands_LDFLAGS = -fsanitize=fuzzer
%C%_lessons_LDFLAGS = -fsanitize=fuzzer
PHONY_TARGETS += fuzz kernels
kernels: $(KERNEL_LIBS) $(KERNEL_SOURCES:.c=.o)
fuzz:
	mkdir -p fuzz && rm -rf fuzz/source && $(MAKE) -s distdir distdir=fuzz/source
	$(SHELL) $(srcdir)/%D%/run.sh $(FUZZ_SECONDS)

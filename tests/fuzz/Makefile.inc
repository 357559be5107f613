EXTRA_PROGRAMS += %D%/commands %D%/lessons
EXTRA_DIST += %D%/readers.txt %D%/round_trip.h %D%/run.sh
%C%_commands_LDFLAGS = -fsanitize=fuzzer
%C%_lessons_LDFLAGS = -fsanitize=fuzzer

FUZZ_SECONDS = 60
PHONY_TARGETS += fuzz fuzz-commands fuzz-lessons
fuzz: sanitized
	$(MAKE) -C build/sanitized fuzz-commands fuzz-lessons
fuzz-commands fuzz-lessons: %D%/commands$(EXEEXT) %D%/lessons$(EXEEXT)
	$(AM_V_at)$(SHELL) $(srcdir)/%D%/run.sh $(srcdir) $$(echo $@ | cut -d- -f2) $(FUZZ_SECONDS)

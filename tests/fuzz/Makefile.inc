EXTRA_PROGRAMS += %D%/commands %D%/formulas %D%/graphs %D%/lessons
EXTRA_DIST += %D%/readers.txt %D%/round_trip.h %D%/run.sh
%C%_commands_LDFLAGS = -fsanitize=fuzzer
%C%_formulas_LDFLAGS = -fsanitize=fuzzer
%C%_graphs_LDFLAGS = -fsanitize=fuzzer
%C%_lessons_LDFLAGS = -fsanitize=fuzzer

# The fuzzers share the time.
FUZZ_SECONDS = 120
FUZZERS = fuzz-commands fuzz-formulas fuzz-graphs fuzz-lessons
PHONY_TARGETS += fuzz $(FUZZERS)
fuzz: sanitized
	$(MAKE) -C build/sanitized $(FUZZERS)
$(FUZZERS): %D%/commands$(EXEEXT) %D%/formulas$(EXEEXT) %D%/graphs$(EXEEXT) %D%/lessons$(EXEEXT)
	$(AM_V_at)set -- $(FUZZERS) && $(SHELL) $(srcdir)/%D%/run.sh $(srcdir) \
		$$(echo $@ | cut -d- -f2) $$(($(FUZZ_SECONDS) > $$# ? $(FUZZ_SECONDS) / $$# : 1))

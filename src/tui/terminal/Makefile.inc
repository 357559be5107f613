libvisualizer_a_SOURCES += %D%/entries.h %D%/entry.c %D%/guard.c %D%/survey.c %D%/terminal.c

EXTRA_DIST += %D%/entries.sh %D%/entries.terminfo
PHONY_TARGETS += entries
entries:
	$(SHELL) $(srcdir)/%D%/entries.sh >$(srcdir)/%D%/entries.h

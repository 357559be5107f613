libvisualizer_a_SOURCES += %D%/entries.h %D%/entry.c %D%/entry.h %D%/guard.c %D%/ruler.c \
	%D%/survey.c %D%/terminal.c

EXTRA_DIST += %D%/entries.sh %D%/entries.terminfo
PHONY_TARGETS += entries
entries:
	$(SHELL) $(srcdir)/%D%/entries.sh >$(srcdir)/%D%/entries.h

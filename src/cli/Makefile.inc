metastab_SOURCES += %D%/command_lessons.c %D%/command_measure.c %D%/command_visualize.c \
	%D%/completion.c %D%/help.c %D%/main.c %D%/option_table.c %D%/option_values.c %D%/options.c \
	%D%/options.h %D%/progress.c %D%/progress.h %D%/report.c %D%/report.h %D%/report_heading.c

man1_MANS = metastab.1
bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
bashcompletion_DATA = completion/metastab
zshcompletion_DATA = completion/_metastab
CLEANFILES += $(man1_MANS) $(bashcompletion_DATA) $(zshcompletion_DATA)

WRITE_HELP = $(AM_V_GEN)$(MKDIR_P) $(@D) && ./metastab$(EXEEXT) >$@.new
metastab.1: metastab$(EXEEXT)
	$(WRITE_HELP) --help=man && mv $@.new $@
completion/metastab: metastab$(EXEEXT)
	$(WRITE_HELP) --help=bash && mv $@.new $@
completion/_metastab: metastab$(EXEEXT)
	$(WRITE_HELP) --help=zsh && mv $@.new $@

metastab_SOURCES += \
	src/cli/command_measure.c \
	src/cli/command_lessons.c \
	src/cli/command_live.c \
	src/cli/command_render.c \
	src/cli/measure_exact.c \
	src/cli/completion.c \
	src/cli/help.c \
	src/cli/help.h \
	src/cli/main.c \
	src/cli/measure_run.c \
	src/cli/option_table.c \
	src/cli/option_table.h \
	src/cli/options.c \
	src/cli/progress.c \
	src/cli/progress.h \
	src/cli/repeat.c \
	src/cli/repeat.h \
	src/cli/report.c \
	src/cli/report.h \
	src/cli/result.c \
	src/cli/run_fields.c \
	src/cli/run_fields.h \
	src/cli/run_tables.c \
	src/cli/run_tables.h \
	src/cli/sweep.c \
	src/cli/sweep.h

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

/* The commands and the options, for the parser, the help and the shell completions. */
#ifndef METASTAB_CLI_OPTION_TABLE_H
#define METASTAB_CLI_OPTION_TABLE_H

#include "metastab/cli/commands.h"

typedef enum {
    COMMAND_LIVE,
    COMMAND_RUN,
    COMMAND_EXACT,
    COMMAND_SWEEP,
    COMMAND_RENDER,
    COMMAND_LESSONS,
    COMMAND_COUNT
} CommandId;

typedef struct {
    const char *name, *usage, *help;
    bool (*run)(const Options *options, Error *error);
} CommandRow;

typedef struct {
    const char *name;
    const char *argument; /* NULL for a flag; in brackets where it may be left out */
    const char *choices;  /* with spaces between, for completion; or NULL */
    unsigned commands;    /* a bit for each CommandId that takes it */
    const char *help;
} OptionRow;

extern const CommandRow command_table[COMMAND_COUNT];
extern const OptionRow option_table[OPTION_COUNT];

bool options_parse(Options *options, CommandId *command, int count, char **words, Error *error);

bool command_run(const Options *options, Error *error);
bool command_exact(const Options *options, Error *error);
bool command_sweep(const Options *options, Error *error);
/* `kind` is "" for the terminal, or man, bash or zsh. */
bool print_help(const char *kind, Error *error);

#endif

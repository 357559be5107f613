/* The manual and the completions, written from the tables. */
#ifndef METASTAB_CLI_HELP_H
#define METASTAB_CLI_HELP_H

#include "options.h"

#include <stdio.h>

/* `kind` is "" for the terminal, or man, bash or zsh. */
bool print_help(const char *kind, Error *error);

/* A setting's choices, with `separator` between them. */
void setting_choices(const Setting *setting, const char *separator, char *out, size_t size);

void write_bash_completion(FILE *out);
void write_zsh_completion(FILE *out);

#endif

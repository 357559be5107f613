/* Printing results, in every format. */
#ifndef METASTAB_CLI_REPORT_H
#define METASTAB_CLI_REPORT_H

#include "options.h"

#include <stdio.h>

/* The command that gives a result again, byte for byte; free it. `spec` is the first point's, and
 * `differs` marks the settings in which a later one differs. Those stay as typed, so that a default
 * or a formula still follows what is swept. */
char *repeat_command(const char *name, const Options *options, const Spec *spec,
                     const bool differs[MAX_SETTINGS]);

/* `results` is a list; `varied` names what differs between a sweep's rows, and is NULL for a single
 * result. Text begins with `command`. */
void report_print(FILE *out, Format format, const char *command, const json_t *results,
                  const json_t *varied);

#endif

/* Results are JSON objects, and are printed from those in every format.
 *
 * Besides "settings" and "notes", a field is a value, a list of values, or a table: an object of
 * equally long lists. */
#ifndef METASTAB_CLI_REPORT_H
#define METASTAB_CLI_REPORT_H

#include "metastab/cli/commands.h"

#include <stdio.h>

/* With the command that makes it and every setting that bears on the chain. */
json_t *result_new(const char *command, const Spec *spec);
/* A number, or null. */
json_t *result_number(double value);
void result_set_count(json_t *result, const char *field, Count count);
/* Says why a field, or an item of its list, is null. */
void result_note(json_t *result, const char *field, const char *reason);
/* Appends to a column of a table; takes the value over. */
void table_add(json_t *table, const char *column, json_t *value);

/* `results` is a list; `varied` names what differs between a sweep's rows, and is NULL for a single
 * result. Text begins with `command`. */
void report_print(FILE *out, Format format, const char *command, const json_t *results,
                  const json_t *varied);

#endif

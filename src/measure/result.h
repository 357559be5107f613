/* Filling in a result. */
#ifndef METASTAB_MEASURE_RESULT_H
#define METASTAB_MEASURE_RESULT_H

#include "metastab/measure/measure.h"
#include "metastab/run/run.h"

/* With the command that makes it and every setting that bears on the chain. */
json_t *result_new(const char *command, const Spec *spec);
/* Sets a field to a number or, if that is not finite, to null with the reason, if there is one. */
void result_set(json_t *result, const char *field, double value, const char *reason);
/* The same for the next item of a list. */
void result_append(json_t *result, const char *field, double value, const char *reason);
/* Says something of a field, unless the note is NULL. */
void result_note(json_t *result, const char *field, const char *note);
void result_set_count(json_t *result, const char *field, Count count);
/* Appends to a column of a table; takes the value over. */
void column_append(json_t *table, const char *column, json_t *value);

void result_summarise_run(json_t *result, const Run *run);
void result_summarise_escapes(json_t *result, const Run *run, bool with_table);

/* Adds a row for each replica of each walker, and returns how many rows there are. */
size_t trajectory_extend(json_t *table, const Run *run);
json_t *histogram_table(const Run *run);
json_t *escapes_table(const Run *run);

#endif

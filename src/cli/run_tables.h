/* The tables that `run` adds on request. */
#ifndef METASTAB_CLI_RUN_TABLES_H
#define METASTAB_CLI_RUN_TABLES_H

#include "metastab/run/survival.h"

#include <jansson.h>

/* Adds a row for each replica of each walker. */
/* Returns how many rows it now has. */
size_t trajectory_extend(json_t *table, const Run *run);
json_t *histogram_table(const Run *run);
json_t *escapes_table(const Lifetime *lifetimes, int walkers);

#endif

/* The fields that summarise a run. */
#ifndef METASTAB_CLI_RUN_FIELDS_H
#define METASTAB_CLI_RUN_FIELDS_H

#include "metastab/run/survival.h"

#include <jansson.h>

void report_run(json_t *result, const Run *run);
void report_escapes(json_t *result, const Run *run, const Survival *survival);

#endif

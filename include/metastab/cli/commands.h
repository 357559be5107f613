/* The program's commands. main prints the error of one that returns false. */
#ifndef METASTAB_CLI_COMMANDS_H
#define METASTAB_CLI_COMMANDS_H

#include "metastab/cli/options.h"
#include "metastab/model/spec.h"

#include <jansson.h>

/* A measurement adds its fields to `result`, which already holds "settings". A field that has no
 * value is null, with the reason under result["notes"][field]. Given a NULL result it only checks
 * its options. Interrupted through `cancel`, it fails. */
typedef bool (*Measurement)(const Spec *spec, const Options *options, const Cancel *cancel,
                            json_t *result, Error *error);

bool measure_run(const Spec *spec, const Options *options, const Cancel *cancel, json_t *result,
                 Error *error);
bool measure_exact(const Spec *spec, const Options *options, const Cancel *cancel, json_t *result,
                   Error *error);

/* Sets a field to a number or, if that is not finite, to null with the reason. */
void result_set(json_t *result, const char *field, double value, const char *reason);

bool command_live(const Options *options, Error *error);
bool command_render(const Options *options, Error *error);
bool command_lessons(const Options *options, Error *error);

#endif

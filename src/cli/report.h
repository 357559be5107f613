/* Printing results, in every format. */
#ifndef METASTAB_CLI_REPORT_H
#define METASTAB_CLI_REPORT_H

#include "options.h"

/* What text begins with: the command that gives it again, byte for byte, and where its numbers come
 * from. `spec` is the first point's, and `differs` marks the settings in which a later one differs.
 * Those stay as typed, so that a default or a formula still follows what is swept. */
void report_heading(FILE *out, bool exact, const Options *options, const Spec *spec,
                    const bool differs[MAX_SETTINGS]);

/* `results` is a list; `varied` names what differs between a sweep's rows, and is NULL for a single
 * result. */
void report_print(FILE *out, Format format, const json_t *results, const json_t *varied);

#endif

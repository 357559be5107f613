/* The command that gives a result again, byte for byte. */
#ifndef METASTAB_CLI_REPEAT_H
#define METASTAB_CLI_REPEAT_H

#include "metastab/cli/options.h"
#include "metastab/model/spec.h"

/* `spec` is the first point's, and `differs` marks the settings in which a later one differs. Those
 * stay as typed, so that a default or a formula still follows what is swept. Free the result. */
char *repeat_command(const char *name, const Options *options, const Spec *spec,
                     const bool differs[SETTING_COUNT]);

#endif

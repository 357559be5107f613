/* The command line. */
#ifndef METASTAB_CLI_OPTIONS_H
#define METASTAB_CLI_OPTIONS_H

#include "metastab/base/settings.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV } Format;

/* The options that are not settings. */
typedef enum {
    OPTION_STEPS,
    OPTION_UNTIL,
    OPTION_TRAJECTORY,
    OPTION_HISTOGRAM,
    OPTION_ESCAPES,
    OPTION_AT,
    OPTION_ONLY,
    OPTION_OVER,
    OPTION_SCENE,
    OPTION_PANEL,
    OPTION_VIEW,
    OPTION_SIZE,
    OPTION_KEYS,
    OPTION_CHECK,
    OPTION_HANDOUT,
    OPTION_ANSWERS,
    OPTION_RESUME,
    OPTION_LOOP,
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_THREADS,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} OptionId;

enum { MAX_SWEEP_AXES = 6 };

typedef struct {
    Settings settings;
    const char *operand;             /* a lesson, a file, or what to sweep; or NULL */
    const char *given[OPTION_COUNT]; /* as typed; "" for a flag; NULL if absent */
    const char *over[MAX_SWEEP_AXES];
    int over_count;
    Format format;
    int threads;
} Options;

/* The value of an option that holds a number, which may be a formula; `value` is left as it is
 * where the option is absent. */
bool options_number(const Options *options, OptionId id, double *value, Error *error);
/* The same for a whole number up to 10^18. */
bool options_count(const Options *options, OptionId id, Count *value, Error *error);

#endif

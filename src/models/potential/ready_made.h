/* Named formulas, each with the settings that show its point. */
#ifndef METASTAB_MODELS_POTENTIAL_READY_MADE_H
#define METASTAB_MODELS_POTENTIAL_READY_MADE_H

#include <stdbool.h>

typedef struct {
    const char *formula;
    double beta, sigma;
    double scale; /* 0 where it is found as for any formula */
} ReadyMade;

enum { READY_MADES = 6 };
extern const char *const ready_made_names[READY_MADES];
/* NULL where the text is no such name. */
const ReadyMade *ready_made_named(const char *text);
const char *ready_made_formula(const char *name);
bool ready_made_brings(const char *name, const char *setting);

#endif

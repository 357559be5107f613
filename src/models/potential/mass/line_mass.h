/* ∫ exp(-tβV) on a line, to about 1e-9 of each incline's own mass on any level. */
#ifndef METASTAB_MODELS_POTENTIAL_MASS_LINE_MASS_H
#define METASTAB_MODELS_POTENTIAL_MASS_LINE_MASS_H

#include "models/potential/survey/refusals.h"

/* A stretch of x along which V rises, in either direction. */
typedef struct {
    double bottom, top;
} Incline;

/* The inclines ascend, and count as far as they are in the range. NULL with a refusal. */
LineMass *line_mass_new(const Ground *ground, const Incline *inclines, int count, Interval range,
                        Error *error);
void line_mass_free(LineMass *mass);
Nats line_mass_within(const LineMass *mass, const Ground *ground, Level level, Interval span);

#endif

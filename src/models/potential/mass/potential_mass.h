/* The members of the potential's ModelType that are integrals. */
#ifndef METASTAB_MODELS_POTENTIAL_MASS_POTENTIAL_MASS_H
#define METASTAB_MODELS_POTENTIAL_MASS_POTENTIAL_MASS_H

#include "models/potential/potential.h"

Nats potential_profile(const Model *model, Level level, double value);
Nats potential_log_mass(const Model *model, Level level, int region);
Nats potential_log_mass_below(const Model *model, double value);
Nats potential_log_mass_within(const Model *model, Level level, Interval span);

#endif

/* The registered models. */
#ifndef METASTAB_MODEL_MODELS_H
#define METASTAB_MODEL_MODELS_H

#include "metastab/model/model.h"

extern const ModelType potts_model, two_colour_model, ising_model, valley_model, mixture_model;

/* A core reaches this far from the peak to the nearest pass. */
#define CORE_REACH 0.3

void spins_find_wells(Model *model);
Nats spins_log_mass_below(const Model *model, double order);
Nats spins_log_mass(const Model *model, Level level, int region);

/* For a model on a line: what a region covers, the restriction applied. */
Interval line_region(const Model *model, int region);
bool line_is_home(const Model *model, const State *state);
double line_order(const Model *model, const State *state);
Nats line_profile(const Model *model, Level level, double order);
/* Sets the wells from their peaks and the passes between them. */
void line_set_wells(Model *model, const double *peaks, const double *passes, int count);

#endif

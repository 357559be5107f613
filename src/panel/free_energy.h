/* The free energy -ln ρ along the order parameter. */
#ifndef METASTAB_PANEL_FREE_ENERGY_H
#define METASTAB_PANEL_FREE_ENERGY_H

#include "metastab/model/model.h"

#include <math.h>

Nats free_energy(const Model *model, Level level, double order);
/* From the lowest peak of a well to the highest. */
Interval wells_span(const Model *model);
/* How far the free energy ranges on the way between the outermost wells of the target. */
Nats wells_depth(const Model *model, Level level);
/* The highest rise out of a well to the pass before a deeper one; NAN with a single well. */
Nats level_barrier(const Model *model, Level level);

#endif

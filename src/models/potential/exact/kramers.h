/* What holds for a potential as β grows. These are members of its ModelExact. */
#ifndef METASTAB_MODELS_POTENTIAL_EXACT_KRAMERS_H
#define METASTAB_MODELS_POTENTIAL_EXACT_KRAMERS_H

#include "models/potential/potential.h"

Answer potential_kramers_time(const Chain *chain);
Nats potential_barrier(const Chain *chain, ScalingMeasure measure);

static inline bool pass_touches(const WellPass *pass, int well)
{
    return pass->well[0] == well || pass->well[1] == well;
}

#endif

/* The parts of spins_exact that have files of their own. */
#ifndef METASTAB_MODELS_SPINS_EXACT_SPINS_EXACT_H
#define METASTAB_MODELS_SPINS_EXACT_SPINS_EXACT_H

#include "metastab/core/model_exact.h"

#include "models/spins/spins.h"

Nats spins_barrier(const Chain *chain, ScalingMeasure measure);
/* For three colours. */
GainList spins_pool(const Model *model, Level hot, const Cancel *cancel);

#endif

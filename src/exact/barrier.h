/* How times grow as a model grows, from its free energy at large n or small σ. */
#ifndef METASTAB_EXACT_BARRIER_H
#define METASTAB_EXACT_BARRIER_H

#include "metastab/core/move.h"
#include "metastab/exact/results.h"

/* The leading term of ln(time), in nats at the chain's own size, for its move on the cold level:
 * of the relaxation time, or of 1/Φ. NAN where it is not known. */
Nats barrier_height(const Chain *chain, ScalingMeasure measure);

#endif

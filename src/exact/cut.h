/* The stationary mass of S, the flow across its rim and the barrier. None needs a matrix. */
#ifndef METASTAB_EXACT_CUT_H
#define METASTAB_EXACT_CUT_H

#include "metastab/core/model_exact.h"
#include "metastab/markov/answer.h"

Answer cut_home_mass(const Chain *chain, const Cancel *cancel);
/* The mass of the rest, with its own digits where that is small. */
Answer cut_away_mass(const Chain *chain, Answer home, const Cancel *cancel);
/* Why the conductance takes more than a share of the most work allowed, or NULL. */
const char *cut_obstacle(const Chain *chain, double share);
Answer cut_conductance(const Chain *chain, Answer home, const Cancel *cancel);

/* As a ModelExact has it. A chain that is kept in S has none. */
Nats chain_barrier(const Chain *chain, ScalingMeasure measure);

#endif

/* The stationary mass of S and the flow across its rim. Neither needs a matrix. */
#ifndef METASTAB_EXACT_CUT_H
#define METASTAB_EXACT_CUT_H

#include "metastab/core/move.h"
#include "metastab/markov/answer.h"

Answer cut_home_mass(const Chain *chain, const Cancel *cancel);
/* The mass of the rest, with its own digits where that is small. */
Answer cut_away_mass(const Chain *chain, Answer home, const Cancel *cancel);
/* Why the conductance takes more than a share of the most work allowed, or NULL. */
const char *cut_obstacle(const Chain *chain, double share);
Answer cut_conductance(const Chain *chain, Answer home, const Cancel *cancel);

/* ln of the stationary chance that the two coldest replicas, once picked, swap a state of S out of
 * the cold level; NAN if out of reach. */
Nats cut_swap_flow(const Chain *chain, const Cancel *cancel);

/* Whether it does so without a list of the states. */
bool cut_swap_pools(const Model *model);

#endif

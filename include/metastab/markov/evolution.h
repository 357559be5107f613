/* The law of a network's chain at any step from its start, worked out as far as it is asked for. */
#ifndef METASTAB_MARKOV_EVOLUTION_H
#define METASTAB_MARKOV_EVOLUTION_H

#include "metastab/markov/answer.h"
#include "metastab/markov/network.h"

typedef struct Evolution Evolution;

/* The network need not be reversible. The gap, where it is known, tells which tiny distances can be
 * trusted and which stretches are too long to step through. */
Evolution *evolution_new(const Network *network, Answer gap);
void evolution_free(Evolution *evolution);

/* The law less the stationary law, until the next call; NULL if out of reach or cancelled. */
const double *evolution_excess(Evolution *evolution, double step, const Cancel *cancel);
Answer evolution_distance(Evolution *evolution, double step, const Cancel *cancel);
/* When the distance falls to `level`, on the straight line between the two steps around it. */
Answer evolution_time_to(Evolution *evolution, Probability level, const Cancel *cancel);

#endif

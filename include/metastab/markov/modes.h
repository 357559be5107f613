/* The slow modes of a reversible network; any other has none. A rate is 1 - λ. */
#ifndef METASTAB_MARKOV_MODES_H
#define METASTAB_MARKOV_MODES_H

#include "metastab/markov/answer.h"
#include "metastab/markov/network.h"

enum { MOST_MODES = 10 };

Answer modes_gap(const Network *network, const Cancel *cancel);
/* The smallest rates, ascending and repeated where they are equal, to about six digits. Returns
 * how many it found. */
int modes_rates(const Network *network, double *rates, int wanted, const Cancel *cancel);
/* A new vector: the slowest eigenfunction, within [-1, 1] wherever it has any weight. Among equals
 * it is the one along the first axis. NULL if out of reach. */
double *modes_slowest(const Network *network, const Cancel *cancel);

#endif

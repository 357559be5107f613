/* First passages. The network need not be reversible. */
#ifndef METASTAB_MARKOV_PASSAGE_H
#define METASTAB_MARKOV_PASSAGE_H

#include "metastab/markov/answer.h"
#include "metastab/markov/network.h"

/* The mean number of steps from the start until the chain is first not `inside`. */
Answer passage_time(const Network *network, const bool *inside, const Cancel *cancel);

/* Fills in the unknown values so that P f = (1 - rate) f holds at them. With a rate of 0, f is the
 * mean value at the first known state that the chain reaches. False if out of reach. */
bool passage_fill(const Network *network, const bool *unknown, double rate, double *values,
                  const Cancel *cancel);

/* Sets the stationary masses of an irreducible network, each to a small relative error, from the
 * visits between two to its first state. False if they do not fit a double. */
bool passage_find_masses(Network *network);

#endif

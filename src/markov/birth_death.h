/* Networks whose links join only neighbours in a line have answers in closed form, at any size. */
#ifndef METASTAB_MARKOV_BIRTH_DEATH_H
#define METASTAB_MARKOV_BIRTH_DEATH_H

#include "metastab/markov/network.h"

bool birth_death_applies(const Network *network);
/* ln of the rank-th smallest 1 - λ, the gap being the first. Past the range of a double only the
 * gap is known, and only while there are at most two wells. */
Nats birth_death_log_rate(const Network *network, int rank);
/* ln of the mean time from the start until it leaks, which only the last state may. The masses must
 * be in detailed balance, as those of a part of a chain with no reversal are not. */
Nats birth_death_log_escape(const Network *network, double last_leak);

#endif

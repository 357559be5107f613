/* First exits from S. */
#ifndef METASTAB_RUN_SURVIVAL_H
#define METASTAB_RUN_SURVIVAL_H

#include "metastab/run/run.h"

typedef struct {
    Steps steps; /* 0 for a walker that did not begin in S */
    bool censored;
} Lifetime;

Lifetime lifetime_of(const Ensemble *ensemble, int walker);
void survival_summarise(Survival *survival, const Lifetime *lifetimes, int count);

/* For a run with `identity`: drops the walkers that have left S, or `all`, and notes their
 * lifetimes. Returns the steps until it is worth doing again, which the clock has no part in. */
Steps run_drop_escaped(Run *run, Lifetime *lifetimes, bool all);

#endif

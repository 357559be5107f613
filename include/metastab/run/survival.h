/* First exits from S. */
#ifndef METASTAB_RUN_SURVIVAL_H
#define METASTAB_RUN_SURVIVAL_H

#include "metastab/run/experiment.h"

typedef struct {
    Steps steps; /* 0 for a walker that did not begin in S */
    bool censored;
} Lifetime;

Lifetime lifetime_of(const Ensemble *ensemble, int walker);
void survival_summarise(Survival *survival, const Lifetime *lifetimes, int count);

/* Says how far a long job has come, from 0 to 1. */
typedef void (*Progress)(double done);

/* Runs until every walker has left S or `cut_off` is reached, dropping the walkers that have left.
 * Fills one lifetime for each walker; false when cancelled. */
bool experiment_run_to_escape(Experiment *experiment, Steps cut_off, Lifetime *lifetimes,
                              Pool *pool, const Cancel *cancel, Progress progress);

#endif

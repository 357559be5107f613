/* An ensemble with a clock and counts. Counts are integers, and visits are sampled at steps that
 * depend on nothing but the settings, so threads and pace never change a result. */
#ifndef METASTAB_RUN_EXPERIMENT_H
#define METASTAB_RUN_EXPERIMENT_H

#include "metastab/base/pool.h"
#include "metastab/chain/ensemble.h"
#include "metastab/run/snapshot.h"

typedef struct Tally Tally;
typedef struct Recorder Recorder;

typedef struct {
    Ensemble *ensemble;
    Steps step;    /* since the restart */
    Steps since;   /* the step at which the counts began */
    Chart chart;   /* no bins without histograms */
    bool detailed; /* visits are frequent enough for a picture */
    Tally *tally[MAX_THREADS];
    Recorder *recorder;    /* follows the first walkers; may be NULL, and is not owned */
    StepRecord *last_step; /* likewise */
} Experiment;

/* Takes over the ensemble, whose counts begin at `step`. */
void experiment_init(Experiment *experiment, Ensemble *ensemble, Steps step, bool histograms);
void experiment_copy(Experiment *copy, const Experiment *experiment);
void experiment_release(Experiment *experiment);
size_t experiment_bytes(const Experiment *experiment);

/* Adds steps[i] steps to each experiment, sharing the threads. `abandon` ends a call that has
 * already taken long, and leaves the remaining walkers behind their clock. */
void experiments_advance(Experiment *const *experiments, const Steps *steps, int count, Pool *pool,
                         const Cancel *abandon);

void experiment_totals(const Experiment *experiment, Totals *totals);
/* The share of the cold visits, or of the others, in each bin. */
void experiment_histogram(const Experiment *experiment, bool cold, float *share);
Sighting experiment_sight(const Experiment *experiment, int walker, int replica);

/* The size for the next batch, given how long the last one took. */
Steps batch_resize(Steps size, Seconds took, Seconds wanted, double walkers);

#endif

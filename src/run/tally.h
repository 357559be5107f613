/* One thread's counts for an experiment. */
#ifndef METASTAB_RUN_TALLY_H
#define METASTAB_RUN_TALLY_H

#include "metastab/run/experiment.h"

struct Tally {
    Totals totals;
    Count bin[]; /* the hot histogram, and then the cold one */
};

size_t tally_bytes(const Experiment *experiment);
void tally_add(const Experiment *experiment, Tally *sum, const Tally *part);
/* Counts where a walker is, for the `weight` steps that this visit stands for. */
void tally_visit(Tally *tally, const Experiment *experiment, int walker, Count weight);

#endif

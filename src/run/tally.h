/* One thread's counts for a run. */
#ifndef METASTAB_RUN_TALLY_H
#define METASTAB_RUN_TALLY_H

#include "ledger.h"

/* Every count of visits is in steps, but for the ledger's postings. free() releases it. */
struct Tally {
    Events events;
    Count hot_visits;
    Count pair_visits[MAX_LEVELS], pair_passes[MAX_LEVELS];
    Count batch_visits[LEAST_BATCHES];
    Posting *postings; /* a sheet of the ledger, which lies after the bins */
    /* The cold visits by bin of the order parameter; the hot and the cold histogram; and the cold
     * one of each batch. */
    Count bins[];
};

Tally *tally_new(const Run *run);
size_t tally_bytes(const Run *run);
/* One for all the threads'. The ledger's postings must have been taken. */
Tally *tally_merge(const Run *run);
/* Likewise, but only to be read, and with just the bins from `begin` to `end`. */
Tally *tally_sum(const Run *run, size_t begin, size_t end);

/* Counts where a block's walkers are at an age. */
void tally_visit(Tally *tally, const Run *run, int block, Steps age);
/* Counts their chances of passing to the next levels, for the `gap` steps from that age on. */
void tally_pairs(Tally *tally, const Run *run, int block, Steps age, Steps gap);

#endif

/* A lab's chains and their common clock: all that undo restores. */
#ifndef METASTAB_LIVE_LINEUP_H
#define METASTAB_LIVE_LINEUP_H

#include "live_chain.h"

typedef struct {
    Revision revision;
    unsigned restarts, placements;
    Steps work;
    int count;
    Station *station[MAX_CHAINS];
} Bench;

Bench bench_copy(const Bench *bench);
void bench_release(Bench *bench);
size_t bench_bytes(const Bench *bench);

/* Changed chains are left unfinished. */
void bench_apply(Bench *bench, const Plan *plan);

/* Does `work`, or less where a ramp stops first, and returns how much. All must be finished. */
Steps bench_advance(Bench *bench, Steps work, Pool *pool, const Cancel *abandon);
/* The work that a chain's step takes on average. */
double bench_step_price(const Bench *bench, int chain);
/* The work that takes a chain one step further. */
Steps bench_work_for_step(const Bench *bench, int chain);
/* Ends the timelines' columns; the next will span about `work`. */
void bench_close_columns(Bench *bench, Steps work);
/* What one unit of work costs, in local steps of all the walkers, and in their own steps. */
double bench_load(const Bench *bench);
double bench_steps_per_work(const Bench *bench);

/* Earlier benches by revision. */
enum { HISTORY_LENGTH = 512 };
typedef struct {
    int count;
    Bench kept[HISTORY_LENGTH]; /* oldest first */
} History;

/* Keeps a copy, if `bench` is given and fits, and forgets the oldest until all fit in `room`. */
void history_keep(History *history, const Bench *bench, double room);
const Bench *history_find(const History *history, Revision revision);
void history_release(History *history);

#endif

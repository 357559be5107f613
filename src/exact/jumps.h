/* The stationary flow of a Metropolis chain with Gaussian proposals, between parts of the line. */
#ifndef METASTAB_EXACT_JUMPS_H
#define METASTAB_EXACT_JUMPS_H

#include "metastab/core/move.h"
#include "models/mixture/mixture.h"

enum { CELL_NODES = 3, MAX_TURNS = 4 + 2 * MAX_WELLS + MIXTURE_MAX_JUMPS };

#define NEGLIGIBLE_FLOW 25.0 /* nats below another way across */

/* One level of the chain. */
typedef struct {
    const Model *model;
    Level level;
    double width; /* of a proposal */
} LineWalk;

/* A stretch on which the level's density is smooth and monotone, with its Gauss nodes. */
typedef struct {
    Interval span;
    Nats at_low, at_high, log_mass;
    double x[CELL_NODES];
    Probability share[CELL_NODES]; /* of the mass */
} LineCell;

LineWalk walk_on(const Chain *chain, int level);
Nats walk_log_density(const LineWalk *walk, double x);
/* The places that cut a range into such stretches, with the rim of S and the range's own ends:
 * ascending and distinct. Returns how many. */
int walk_turns(const Model *model, Interval range, double turns[MAX_TURNS]);

LineCell cell_on(const LineWalk *walk, Interval span);
/* ln ∫∫ φ(y - x) min(ρ(x), ρ(y)) over two cells, which must be narrow beside the proposal and the
 * density's slope. */
Nats cell_flow(const LineWalk *walk, const LineCell *a, const LineCell *b);

/* The same integral from all of S to all the rest, added to `so_far`, however deep the wells; NAN
 * if it takes too long. */
Nats walk_flow_from_home(const LineWalk *walk, Nats so_far, const Cancel *cancel);

#endif

/* What moves, charts and solvers need of the spin models beyond their ModelType. */
#ifndef METASTAB_MODEL_SPINS_H
#define METASTAB_MODEL_SPINS_H

#include "metastab/model/model.h"

/* Sums over sorted counts of four or more colours take n² terms, and stop here. */
enum { SORTED_SUM_SPINS = 1000 };
bool spins_can_sum_sorted(const ModelSpec *spec);

/* ln c! for c = 0 … MAX_SPINS. */
const Nats *log_factorials(void);
/* Stirling's series, which is within 1e-7 from x = 7 on. */
Nats log_factorial_between(double x);

/* model_log_weight is spins_common_term plus a term for each colour: with
 * factor = spins_factor(model, level, k), spin_factor_at(&factor, c_k). */
typedef struct {
    double square, linear, sharpness;
    const Nats *log_factorial;
} SpinFactor;

SpinFactor spins_factor(const Model *model, Level level, int colour);
Nats spins_common_term(const Model *model, Level level);

static inline Nats spin_factor_at(const SpinFactor *factor, int count)
{
    return (factor->square * count + factor->linear) * count -
           factor->sharpness * factor->log_factorial[count];
}

/* The log weight of shares that need not lie on the lattice. */
Nats spins_smooth_log_weight(const Model *model, Level level, const double share[MAX_COLOURS]);
/* The counts nearest to shares that sum to 1. */
State spins_nearest(int n, int q, const double share[MAX_COLOURS]);
int spins_largest(const Model *model, const State *state);
/* Whether S is "colour 1 has a majority" rather than "no colour has". */
bool spins_home_is_ordered(const Model *model);

#endif

/* How often a run looks at its walkers. Nothing but the settings and the walk decides it. */
#include "metastab/base/numbers.h"

#include "correlator.h"

/* As powers of two. */
enum {
    ALL_VISITED = 13,     /* the steps of all walkers up to which every one is visited */
    SOLO_DISCOUNT = 4,    /* a walker that runs solo shares the cost of a stop with no other */
    LONGEST_GAP = 11,     /* where a look's cost is lost in that of the steps */
    LOOKS_IN_OCTAVE = 15, /* the correlator's, over all its walkers */
    PAIR_DISCOUNT = 7,
    LONGEST_PAIR_GAP = 15,
    RARE_SHARE_GAP = 5, /* the shortest that a rare share may ask for */
};
enum { REVIEWS = 4 }; /* in the slices that a ledger holds, so two while the age doubles */
#define RARE_SHARE 1e-3

static int floor_log2(double value)
{
    return value < 1 ? 0 : ilogb(fmin(value, 0x1p62));
}

/* It grows as the steps to the power 1/2, then 3/4 and at last 1, so that a picture fills in while
 * the cost of the visits fades. Costly steps are all visited. */
static int picture_gap(const Ensemble *ensemble, Steps age, int discount, int longest)
{
    const int steps = floor_log2((double)age * ensemble->walkers) - ALL_VISITED + discount +
                      (ensemble->width == 1 ? SOLO_DISCOUNT : 0);
    const int gap = int_min(int_max(int_max(steps / 2, (3 * steps - 9) / 4), steps - 5), longest);
    return int_max(gap - floor_log2((double)ensemble->chain.cost), 0);
}

/* Visits a gap apart add at most that gap to a share's autocorrelation time. If it is a third of
 * the sum, they add under a quarter to the share's error. */
static int share_gap(const Ledger *ledger, int column)
{
    const Estimate share = ledger_share(ledger, column, CENSUS_COLD);
    if (isnan(share.mean_variance))
        return LONGEST_GAP;
    return int_max(floor_log2(estimate_time(share) / 3),
                   share.variance < RARE_SHARE ? RARE_SHARE_GAP : 0);
}

/* Scales far below every coordinate's time add little to it, and need only some hundred looks. */
static int correlator_stride(const Run *run, Steps age)
{
    enum { LOOKS_IN_A_TIME = 256, OF_EACH_WALKER = 16, MOST_LEVELS_ALLOWED_FOR = 4 };
    const int looks = int_max(LOOKS_IN_A_TIME / run->correlator->walkers, OF_EACH_WALKER);
    const Ledger *ledger = run->ledger;
    double fastest = NAN;
    for (int i = 0; i < ledger->coordinates; i++)
        fastest = fmin(fastest, estimate_time(ledger_coordinate(ledger, i)));
    const double cold_steps = (double)age * run->correlator->walkers /
                              int_clamp(ledger->levels, 1, MOST_LEVELS_ALLOWED_FOR);
    return int_max(int_min(floor_log2(cold_steps) - LOOKS_IN_OCTAVE, LONGEST_GAP),
                   isnan(fastest) ? 0 : floor_log2(fastest / looks));
}

void thinning_review(Run *run, Steps age)
{
    const Ensemble *ensemble = run->ensemble;
    Ledger *ledger = run->ledger;
    const int slice = floor_log2((double)ledger->slice_steps);
    if (slice == 0 || age % (ledger->slice_steps * (Steps)ledger->most_slices / REVIEWS))
        return;
    int gap = int_min(picture_gap(ensemble, age, 0, LONGEST_GAP), slice);
    if (gap > 0 && !run->identity)
        for (int column = CENSUS_HOME; column < ledger->first_sum; column++)
            gap = int_min(gap, share_gap(ledger, column));
    ledger->gap = (Steps)1 << gap;
    run->pair_gap =
        (Steps)1 << int_min(picture_gap(ensemble, age, PAIR_DISCOUNT, LONGEST_PAIR_GAP), slice);
    int *stride = &run->correlator->stride_bits;
    *stride = int_clamp(correlator_stride(run, age), *stride, slice);
}

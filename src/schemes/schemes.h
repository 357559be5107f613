/* The schemes, and what their kernels and matrices share. */
#ifndef METASTAB_SCHEMES_SCHEMES_H
#define METASTAB_SCHEMES_SCHEMES_H

#include "metastab/core/scheme.h"

extern const SchemeType single_scheme, tempering_scheme, swapping_scheme;

void tempering_link(Mesh *mesh, const Cancel *cancel);
void swapping_link(Mesh *mesh, const Cancel *cancel);
Nats swapping_flow(const Chain *chain, const Cancel *cancel);
bool swapping_can_sum(const Chain *chain, double share);

/* Tunes the ladder and learns the weights, as far as the Spec asks for either. */
void pilot_run(Chain *chain, const BuildWatch *watch);

/* Levels that share the total rejection equally; the ends stay. `rejection` has one a pair. */
void pilot_respace(const double *t, const Probability *rejection, int levels, double *respaced);

/* The choices of `swaps`. */
typedef enum { SWAPS_RANDOM, SWAPS_EVEN_ODD } Swaps;

/* A random walk there and back over the levels takes so many tries. */
static inline int random_trip_tries(int levels)
{
    return 2 * levels * levels;
}

/* Even–odd swaps go round: every move, the even pairs, every move, the odd pairs. */
static inline int even_odd_phases(int levels)
{
    return 3 * levels - 1;
}

typedef struct {
    bool is_move;
    int level; /* that moves, or the hotter of the pair */
} SwapTurn;

static inline SwapTurn even_odd_turn(int levels, int phase)
{
    const int half = levels + levels / 2, odd = phase >= half, place = odd ? phase - half : phase;
    if (place < levels)
        return (SwapTurn){true, place};
    return (SwapTurn){false, 2 * (place - levels) + odd};
}

#endif

/* Small pieces of arithmetic. */
#ifndef METASTAB_BASE_NUMBERS_H
#define METASTAB_BASE_NUMBERS_H

#include "metastab/base/types.h"

#include <math.h>

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int least, int most)
{
    return int_max(least, int_min(value, most));
}

static inline int divide_up(int a, int b)
{
    return (a + b - 1) / b;
}

static inline Steps steps_min(Steps a, Steps b)
{
    return a < b ? a : b;
}

static inline bool all_equal(const double *values, int count)
{
    while (count > 1 && values[count - 1] == values[0])
        count--;
    return count <= 1;
}

/* ln(e^a + e^b) */
static inline Nats log_add(Nats a, Nats b)
{
    const Nats top = a > b ? a : b, other = a > b ? b : a;
    return other == -INFINITY ? top : top + log1p(exp(other - top));
}

/* min(1, ratio) */
static inline Probability metropolis_chance(Nats log_ratio)
{
    return log_ratio < 0 ? exp(log_ratio) : 1;
}

/* Where a function stops or starts being positive between two points. Only signs are used, so
 * jumps, infinities and stretches of zeros are safe, as they are not in GSL's solvers. */
static inline double root_between(double (*function)(double, void *), void *context, double from,
                                  double to)
{
    const int positive_at_from = function(from, context) > 0;
    for (int halving = 0; halving < 60; halving++) {
        const double middle = (from + to) / 2;
        if ((function(middle, context) > 0) == positive_at_from)
            from = middle;
        else
            to = middle;
    }
    return (from + to) / 2;
}

/* SplitMix64 (Steele, Lea and Flood): any 64 bits are a good state, so it seeds other streams. */
static inline uint64_t splitmix(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

#endif

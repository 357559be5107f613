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

#endif

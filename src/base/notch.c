#include "metastab/base/notch.h"

#include <math.h>

const double decade_coarse[] = {1, 3, 0};
const double decade_medium[] = {1, 2, 5, 0};
const double decade_fine[] = {1, 1.5, 2, 3, 4, 6, 8, 0};

#define ROUNDING 1e-9

bool notch_is_past(double value, double from, int direction)
{
    return direction * (value - from) > ROUNDING * fmin(fabs(value), fabs(from));
}

double notch_even(double from, double stride, int direction)
{
    return direction * (floor(direction * from / stride + ROUNDING) + 1) * stride + 0.0;
}

double notch_round(double from, Decade decade, int direction)
{
    double best = direction > 0 ? INFINITY : 0;
    const double power = floor(log10(from));
    for (int shift = -1; shift <= 1; shift++)
        for (const double *digit = decade; *digit > 0; digit++) {
            const double value = *digit * pow(10, power + shift);
            if (notch_is_past(value, from, direction) && direction * value < direction * best)
                best = value;
        }
    return best;
}

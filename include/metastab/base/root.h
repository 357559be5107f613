#ifndef METASTAB_BASE_ROOT_H
#define METASTAB_BASE_ROOT_H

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

#endif

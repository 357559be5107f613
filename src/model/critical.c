/* The mean-field transition and the spinodal at which the ordered wells appear. */
#include "metastab/model/spec.h"

#include "root.h"

#include <math.h>

double spec_critical_beta(const ModelSpec *model)
{
    const int q = model->q;
    if (model->id != MODEL_POTTS)
        return model->id == MODEL_ISING ? 1 : NAN;
    return q == 2 ? 2 : 2 * (q - 1) * log(q - 1) / (q - 2);
}

/* The β at which (x, y, …, y) is stationary. */
static double stationary_beta(double x, int q)
{
    const double y = (1 - x) / (q - 1);
    return log(x / y) / (x - y);
}

/* The spinodal is the least such β, where β q x (1 - x) = q - 1. */
static double spinodal_gap(double x, void *context)
{
    const int q = *(const int *)context;
    return stationary_beta(x, q) * q * x * (1 - x) - (q - 1);
}

double spec_spinodal_beta(const ModelSpec *model)
{
    int q = model->q;
    if (model->id != MODEL_POTTS || q == 2)
        return spec_critical_beta(model);
    return stationary_beta(root_between(spinodal_gap, &q, 0.5, 0.999), q);
}

#include "metastab/core/ladder.h"

#include "metastab/expression/formula.h"

#include <math.h>

void ladder_lay_out(LadderSpec *spec)
{
    if (spec->shape == LADDER_LIST) {
        spec->hottest = spec->t[0];
        return;
    }
    const double hottest = spec->hottest;
    /* Tuning begins from the spacing that suits a Gaussian, where there is one. */
    const bool geometric =
        spec->shape == LADDER_GEOMETRIC || (spec->shape == LADDER_TUNED && hottest > 0);
    for (int i = 0; i < spec->levels - 1; i++) {
        const double u = (double)i / (spec->levels - 1);
        const double rise = spec->shape == LADDER_QUADRATIC ? u * u : u;
        spec->t[i] = geometric ? pow(hottest, 1 - u) : hottest + (1 - hottest) * rise;
    }
    spec->t[spec->levels - 1] = 1;
}

int ladder_same_height(int level, int levels, int new_levels)
{
    return levels == 1 ? new_levels - 1
                       : (level * (new_levels - 1) + (levels - 1) / 2) / (levels - 1);
}

bool ladder_dampening(const LadderSpec *spec, double t, double *d, Error *error)
{
    const double s = spec->strength;
    if (spec->dampening != DAMPENING_FORMULA) {
        const double named[] = {
            [DAMPENING_NONE] = 0,
            [DAMPENING_ENTROPY] = 1 - t,
            [DAMPENING_PARTIAL] = s * (1 - t),
            [DAMPENING_POWER] = 1 - pow(t, s),
        };
        *d = named[spec->dampening];
        return true;
    }
    const Variable variables[] = {{"t", t}, {"s", s}};
    if (!formula_value(spec->formula, (Scope){variables, LENGTH(variables)}, d, error))
        return false;
    const double most = setting_row(SETTING_DAMPENING)->most;
    return fabs(*d) <= most || error_refuse(error, "%g is past the limit of ±%g", *d, most);
}

#include "metastab/run/verdict.h"

#include <math.h>

enum { FEWEST_STEPS = 100 };

void well_masses(const Model *model, Probability mass[MAX_WELLS])
{
    const Nats total = model->type->log_mass(model, COLD_LEVEL, REGION_ALL);
    for (int well = 0; well < model->well_count; well++)
        mass[well] = exp(model->type->log_mass(model, COLD_LEVEL, REGION_WELL + well) - total);
}

double well_error(const Model *model, const Totals *totals, const Probability *well_mass)
{
    double error = 0;
    for (int well = 0; well < model->well_count; well++)
        error +=
            fabs((double)totals->well_visits[well] / (double)totals->cold_visits - well_mass[well]);
    return totals->cold_visits ? error / 2 : NAN;
}

Verdict verdict_of(const Model *model, const Totals *totals, const Probability *well_mass,
                   int walkers, Steps counted)
{
    const double close = 0.05, heavy = 0.01, error = well_error(model, totals, well_mass);
    if (counted * (Steps)walkers < FEWEST_STEPS || counted < FEWEST_STEPS / 10)
        return VERDICT_TOO_EARLY;
    if (totals->changes == 0 || totals->cold_visits == 0)
        return VERDICT_STUCK;
    int heavy_wells = 0;
    for (int well = 0; well < model->well_count; well++)
        heavy_wells += !(well_mass[well] < heavy);
    if (heavy_wells < 2 && error < close)
        return VERDICT_MIXED;
    if (totals->switches * 10 < (Count)walkers)
        return VERDICT_STUCK;
    const bool often = totals->switches >= 2 * (Count)walkers && totals->switches >= 20;
    return often && error < close ? VERDICT_MIXED : VERDICT_MIXING;
}

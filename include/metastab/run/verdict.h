/* A run held against the exact masses of the wells. */
#ifndef METASTAB_RUN_VERDICT_H
#define METASTAB_RUN_VERDICT_H

#include "metastab/run/snapshot.h"

/* Of each basin on the cold level; NAN where that is out of reach. */
void well_masses(const Model *model, Probability mass[MAX_WELLS]);
/* Total variation; NAN before the first cold visit. */
double well_error(const Model *model, const Totals *totals, const Probability *well_mass);
/* Stuck: nothing moved, or more than one well matters and under a tenth of the walkers have
 * switched. Mixed: the error is under 5%, after two switches a walker and twenty in all. */
Verdict verdict_of(const Model *model, const Totals *totals, const Probability *well_mass,
                   int walkers, Steps counted);

#endif

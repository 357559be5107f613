/* What a run says of itself, and how it stands against the exact law. */
#ifndef METASTAB_RUN_DIAGNOSTICS_H
#define METASTAB_RUN_DIAGNOSTICS_H

#include "metastab/run/run.h"

/* Without `law`, the verdict is that it is too early. */
void experiment_diagnose(const Experiment *experiment, const Probability *well_mass,
                         const OrderLaw *law, Diagnostics *diagnostics);
/* The standard error of a level's share of the visits, under tempering. */
Probability experiment_level_stderr(const Experiment *experiment, int level);

#endif

/* What a run says of itself, and how it stands against the exact law. */
#ifndef METASTAB_RUN_DIAGNOSTICS_H
#define METASTAB_RUN_DIAGNOSTICS_H

#include "metastab/run/run.h"

/* Without `law`, the verdict is that it is too early. */
void run_diagnose(const Run *run, const Probability *well_mass, const OrderLaw *law,
                  Diagnostics *diagnostics);
/* The standard error of a level's share of the visits, under tempering. */
Probability run_level_stderr(const Run *run, int level);

#endif

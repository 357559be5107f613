/* A run held against the exact law. */
#ifndef METASTAB_RUN_VERDICT_H
#define METASTAB_RUN_VERDICT_H

#include "metastab/run/diagnostics.h"

/* Fills in the two errors and the verdict. */
void verdict_reach(Diagnostics *diagnostics, const Run *run, const Probability *well_mass,
                   const OrderLaw *law);

#endif

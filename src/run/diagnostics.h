#ifndef METASTAB_RUN_DIAGNOSTICS_H
#define METASTAB_RUN_DIAGNOSTICS_H

#include "recorder.h"

/* The autocorrelation, the effective sample size and split R-hat. */
void diagnostics_measure(Diagnostics *diagnostics, const Series *series, int walkers);

#endif

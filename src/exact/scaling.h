/* A chain's time scale as one of its settings grows. */
#ifndef METASTAB_EXACT_SCALING_H
#define METASTAB_EXACT_SCALING_H

#include "metastab/exact/results.h"

/* Adds the next point to a plot, which begins zeroed, or else ends it. */
void scaling_extend(Scaling *scaling, const Spec *spec, ScalingAxis axis, ScalingMeasure measure,
                    const Cancel *cancel);

#endif

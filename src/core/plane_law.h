/* The mass in each bin of a plane's chart. */
#ifndef METASTAB_CORE_PLANE_LAW_H
#define METASTAB_CORE_PLANE_LAW_H

#include "metastab/core/chart.h"

/* ln of the weight in a unit of the chart's area. */
typedef Nats (*AreaWeight)(const Model *model, Level level, const State *state);

Provenance plane_law(const Chart *chart, const Model *model, Level level, AreaWeight weight,
                     float *mass);

#endif

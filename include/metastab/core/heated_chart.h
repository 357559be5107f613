/* A chart for the hotter levels. */
#ifndef METASTAB_CORE_HEATED_CHART_H
#define METASTAB_CORE_HEATED_CHART_H

#include "metastab/core/chart.h"

/* The model's own chart, unless its y is a radius. That grows without end with the heat, so this
 * chart has log10 of it, and holds the bulk of every level from `hottest` to `coldest`. */
void chart_init_heated(Chart *chart, const Model *model, Level hottest, Level coldest);

#endif

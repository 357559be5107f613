/* The chart of three or more colours: a polygon with a corner for each. */
#ifndef METASTAB_MODELS_SPINS_CHART_SIMPLEX_CHART_H
#define METASTAB_MODELS_SPINS_CHART_SIMPLEX_CHART_H

#include "metastab/core/chart.h"

extern const ChartType simplex_chart;

/* A triangle's bins are blocks of the second and third counts. */
static inline int triangle_bin(const Chart *chart, int second, int third)
{
    return second / chart->grain * chart->side + third / chart->grain;
}

/* The shares at a point in which only the two nearest corners stand out. Returns how far out the
 * point is, with 1 at the edge; past that, the shares are those of the edge. */
double chart_shares(const Chart *chart, Point point, double share[MAX_COLOURS]);

void triangle_law(const Chart *chart, const Model *model, Level level, float *mass);
void polygon_law(const Chart *chart, const Model *model, Level level, float *mass);

#endif

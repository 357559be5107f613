/* The bins of a line's chart, pooled into bars that the canvas has room for. */
#ifndef METASTAB_PANEL_HISTOGRAM_BARS_H
#define METASTAB_PANEL_HISTOGRAM_BARS_H

#include "law.h"

typedef struct {
    int count;
    Spot top[PLOT_MOST_BARS];
    double highest;
} Bars;

/* `count` equal bars across the chart. Masses become densities. */
void pool_bars(Bars *bars, const ChainSnapshot *chain, const Law *law, int count);
void take_logs(Bars *bars, double floor_decade);
/* One scale for all rivals. It moves in steps from the exact peak, so it does not breathe. */
double top_density(const Panel *panel, const Law *law, int count);

Law exact_law(const ChainSnapshot *chain, const float *bins, const char *name);
int basin_at(const ChainSnapshot *chain, double x);

#endif

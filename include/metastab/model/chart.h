/* Where states lie in a picture, and the bins that histograms count them in. */
#ifndef METASTAB_MODEL_CHART_H
#define METASTAB_MODEL_CHART_H

#include "metastab/model/model.h"

enum { CHART_SIDE = 160, CHART_BINS = CHART_SIDE * CHART_SIDE, CHART_LINE_BINS = 960, NO_BIN = -1 };

typedef struct {
    double x, y;
} Point;

/* Plain data. With three or more colours it is a polygon whose corners lie on the unit circle,
 * the first at the top (y = 1) and the rest anticlockwise. Otherwise it is a line along the order
 * parameter, in equal bins, and y is 0. */
typedef struct {
    int corners; /* 0 for a line */
    Point corner[MAX_COLOURS];
    int bins;
    Interval span; /* a line's outer bin edges */
    int n;
    int side, grain; /* bins along an axis; lattice points along a bin */
} Chart;

void chart_init(Chart *chart, const Model *model);
Point chart_place(const Chart *chart, const Model *model, const State *state);
/* NO_BIN off the chart. */
int chart_bin_of(const Chart *chart, const Model *model, const State *state);
int chart_bin_at(const Chart *chart, Point point);
Point chart_bin_centre(const Chart *chart, int bin);
/* Of a line. */
static inline double chart_bin_width(const Chart *chart)
{
    return (chart->span.high - chart->span.low) / chart->bins;
}
/* A state at or next to a point, for a click. False off the chart. */
bool chart_state_at(const Chart *chart, const Model *model, Point point, State *state);
/* The share of a full bin that a bin covers: under 1 where the edge of the state space cuts it.
 * Mass over coverage is the density to draw. */
double chart_coverage(const Chart *chart, const Model *model, int bin);

/* The distance between neighbouring bins of a polygon. */
double chart_bin_spacing(const Chart *chart);

/* A convex polygon, anticlockwise. */
typedef struct {
    int count;
    Point vertex[MAX_COLOURS];
} Polygon;

/* The part of a polygon that holds the states which the restriction admits. */
Polygon chart_reach(const Chart *chart, const Model *model);
/* Where a colour gains the majority: from one side of its corner to the other, or to the edge of
 * the sorted part. Returns how many points, and 0 where that is no rim between S and the rest. */
enum { RIM_POINTS = 3 };
int chart_rim(const Chart *chart, const Model *model, int colour, Point rim[RIM_POINTS]);

/* A level's law: the mass of each bin. For a polygon with too many states to list, it is the
 * large-n law on the slice where only two neighbouring colours stand out, and ASYMPTOTIC. */
Provenance chart_law(const Chart *chart, const Model *model, Level level, float *mass);

#endif

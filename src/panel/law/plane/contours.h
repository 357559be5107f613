/* The outlines of sets on a plane's chart, by marching squares. */
#ifndef METASTAB_PANEL_CONTOURS_H
#define METASTAB_PANEL_CONTOURS_H

#include "metastab/core/chart.h"

/* Lines in the chart's coordinates, each ended by a NAN. The owner frees `point`. */
typedef struct {
    int count;
    Point *point;
} Contours;

/* Adds the lines on which a function has a level, from its values at the centres of the bins. They
 * stop where it is not finite. */
void contours_add_level(Contours *contours, const Chart *chart, const float *values, double level);

/* Adds the outline of the set on which a function is positive, given where it is at the centres of
 * the bins. Between those it is found by bisection. */
typedef double (*PlaneFunction)(Point point, const void *context);
void contours_add_outline(Contours *contours, const Chart *chart, const float *values,
                          PlaneFunction function, const void *context);

#endif

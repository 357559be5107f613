/* Heights on a grid, and the way that water runs down them. */
#ifndef METASTAB_MODELS_POTENTIAL_SURVEY_WATERSHED_H
#define METASTAB_MODELS_POTENTIAL_SURVEY_WATERSHED_H

#include "ponds.h"

/* Cells count in rows from the bottom left. */
typedef struct {
    int side;
    double low[MAX_REALS], pitch[MAX_REALS];
    double *height;
    int *order, *rank; /* the cells from the lowest up, and each one's place among them */
    int *label;
} Watershed;

Watershed watershed_new(int side, const double low[MAX_REALS], const double pitch[MAX_REALS]);
void watershed_free(Watershed *shed);
State watershed_centre(const Watershed *shed, int cell);
/* The nearest, for a point outside. */
int watershed_cell(const Watershed *shed, const State *at);

/* Orders the cells. Where they are level, those nearer to a well come first. */
void watershed_sort(Watershed *shed, const Landmark *wells, int count);
/* A pond begins at each cell that is lower than all around it, or whose label is not negative; in
 * `bottom`, which the caller frees, it has that cell. A col's place is a cell too. */
Ponds watershed_ponds(const Watershed *shed, int **bottom);
/* Gives each cell whose label is negative the one that most of its water runs to. */
void watershed_drain(Watershed *shed);
/* Each height becomes minus the distance to the nearest cell that is 0, or to the edge. */
void watershed_clearance(Watershed *shed);

#endif

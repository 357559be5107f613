/* The integral along one column of a plane. */
#ifndef METASTAB_MODELS_POTENTIAL_MASS_PLANE_COLUMN_H
#define METASTAB_MODELS_POTENTIAL_MASS_PLANE_COLUMN_H

#include "lumps.h"
#include "plane_mass.h"

/* Boole's rule on five even points of a unit interval. */
enum { BOOLE_POINTS = 5 };
static const double boole_weight[BOOLE_POINTS] = {7 / 90., 32 / 90., 12 / 90., 32 / 90., 7 / 90.};

static inline double fourth_difference(const double value[BOOLE_POINTS])
{
    return value[0] + value[4] - 4 * (value[1] + value[3]) + 6 * value[2];
}

typedef struct {
    const Ground *ground;
    const Survey *survey;
    const PlaneParts *parts;
    int even_panels;          /* across the frame */
    int most_values;          /* of V, after which a column's panels are not halved */
    double finest;            /* nor is one that is narrower */
    int taken;                /* values of V, in all columns */
    Lumps lumps[PLANE_PARTS]; /* of the last column; the owner frees them */
    Nats log_doubt;           /* the cold mass of its panels that stayed too steep, */
    State doubtful;           /* where most of that is, */
    bool is_pole;             /* and whether the finest panel was too steep there */
} ColumnRule;

void column_integrate(ColumnRule *rule, double order);

/* Places that no panel on an axis may span: even ones over the frame, ever wider ones out to the
 * box, and those that are given. Ascending; returns how many. */
enum { MOST_CUTS = 512 };
int plane_cuts(const Survey *survey, int axis, int even_panels, double cuts[MOST_CUTS], int given);

#endif

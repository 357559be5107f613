/* What lies beyond the outermost wells: where the mass ends, if it does. */
#ifndef METASTAB_MODELS_POTENTIAL_SURVEY_OUTSKIRTS_H
#define METASTAB_MODELS_POTENTIAL_SURVEY_OUTSKIRTS_H

#include "refusals.h"

/* The states that have one value of a coordinate: a point of a line, or a line of a plane. */
typedef struct {
    double distance; /* from the outermost well */
    State lowest;
    double least;     /* V there */
    double thickness; /* about ∫ exp(-β(V - least)) along it */
} Transect;

enum { MOST_TRANSECTS = 64 };

/* Transects at growing distances, as far as the box goes. */
typedef struct {
    int axis, sign;
    Landmark well; /* the outermost */
    int count;
    Transect transect[MOST_TRANSECTS];
} Flank;

typedef struct {
    const Ground *ground;
    Interval busy[MAX_REALS]; /* where a transect is searched closely, */
    int soundings;            /* at so many points */
    Flank flank[MAX_REALS][2];
    Nats log_mass; /* of the whole, roughly */
} Outskirts;

/* The wells must have their widths. `frame` is a picture's, or NULL. Refuses an infinite mass. */
bool outskirts_explore(Outskirts *outskirts, const Ground *ground, const Landmark *wells, int count,
                       const Interval *frame, Error *error);
/* The side of a box that holds the wells and all that lies no higher than a ceiling. */
Interval outskirts_below(const Outskirts *outskirts, int axis, double ceiling);
/* The same for all but 1e-12 of the mass. */
Interval outskirts_of_mass(const Outskirts *outskirts, int axis);
/* The least t at which the mass stays near the wells: above 0 where tails fall as a power. */
double outskirts_least_t(const Outskirts *outskirts);

#endif

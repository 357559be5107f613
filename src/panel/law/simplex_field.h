/* A law's bins, smoothed on a small grid over the view, and the colour scale that suits them. */
#ifndef METASTAB_PANEL_SIMPLEX_FIELD_H
#define METASTAB_PANEL_SIMPLEX_FIELD_H

#include "simplex.h"

typedef struct {
    const Projection *projection;
    Spot corner, pitch; /* of the nodes, which lie on squares and go beyond the view */
    int columns, rows;
    float *value;   /* the mean of the bins about each node; NAN where there are none */
    float faintest; /* of a sample: no visited place has less */
    Nats noise;     /* of a sample: roughly how far chance moves the value in a well */
} ReliefGrid;

/* The caller frees `value`. */
ReliefGrid relief_of(const Panel *panel, const Projection *projection, const Law *law);

/* In nodes from the corner. */
static inline Spot relief_place(const ReliefGrid *relief, Spot spot)
{
    return (Spot){(spot.x - relief->corner.x) / relief->pitch.x,
                  (spot.y - relief->corner.y) / relief->pitch.y};
}

/* Turns masses into shades, in place. */
ColourScale relief_shade_masses(ReliefGrid *relief, const ChainSnapshot *chain);

#endif

/* The parts of the simplex: its view, its map and its walkers. */
#ifndef METASTAB_PANEL_SIMPLEX_H
#define METASTAB_PANEL_SIMPLEX_H

#include "law.h"

/* Where a polygon's chart lies on the canvas. It depends on the settings, never on the visits. */
typedef struct {
    Polygon outline; /* the part that is shown */
    double zoom;     /* above 1 where that is only the middle of the chain's reach */
    bool sideways;   /* the first corner points right, and not up */
    Spot origin;
    double scale;  /* columns to a unit of the chart */
    double aspect; /* the canvas's */
    Box box;       /* round the outline */
} Projection;

Projection projection_fit(const Panel *panel, Box box);
Spot projection_spot(const Projection *projection, Point point);
Point projection_point(const Projection *projection, Spot spot);
/* The columns that the outline covers between two heights; low > high if there are none. */
Interval projection_span(const Projection *projection, double top, double bottom);

/* A rising map from a density to a shade from 0 to 1. */
enum { SCALE_STEPS = 1024 };
typedef struct {
    bool blank; /* there is no mass to show */
    float shade[SCALE_STEPS + 1];
} ColourScale;

/* The density that has a shade, as a share of the peak. */
double colour_scale_density(const ColourScale *scale, double shade);

/* Shades the outline. Returns the scale, if the law is of masses. */
ColourScale simplex_shade(const Panel *panel, const Projection *projection, const Law *law);
void simplex_draw_walkers(const Panel *panel, const Projection *projection);

/* A law's bins, smoothed on a small grid over the view. */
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

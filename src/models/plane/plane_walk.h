/* One level of a chain on a plane, point by point. */
#ifndef METASTAB_MODELS_PLANE_PLANE_WALK_H
#define METASTAB_MODELS_PLANE_PLANE_WALK_H

#include "metastab/core/chart.h"

#include "plane_cells.h"

#define JUMP_REACH 4.3 /* proposal widths; longer jumps add a thousandth to the diffusion */

typedef struct {
    const Chain *chain;
    Level level;
    Nats weight;  /* of the level */
    double width; /* of a proposal */
} PlaneWalk;

typedef struct {
    Point at, mean; /* `mean` is the proposal's, before any radius is taken */
    Nats height;
} Foothold;

/* A part of the plane that no rim of S, of a basin or of a volume runs through, and no jump. */
typedef struct {
    bool has_mass, home;
    int basin;
    Nats log_volume;
    uint64_t branch;
} PlaneZone;

static inline State state_at_point(Point point)
{
    return (State){.real = {point.x, point.y}};
}

static inline Point point_along(Point from, Point to, double fraction)
{
    return (Point){from.x + fraction * (to.x - from.x), from.y + fraction * (to.y - from.y)};
}

static inline double point_separation(Point a, Point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline bool same_zone(PlaneZone a, PlaneZone b)
{
    return a.has_mass == b.has_mass && a.home == b.home && a.basin == b.basin &&
           a.log_volume == b.log_volume && a.branch == b.branch;
}

PlaneWalk plane_walk(const Chain *chain, int level);
/* The log density, with the level's weight; -infinity where the chain may not go. */
Nats plane_height(const PlaneWalk *walk, Point at);
/* The same, without the jumps of the volume. */
Nats plane_smooth_height(const PlaneWalk *walk, Point at);
PlaneZone plane_zone(const PlaneWalk *walk, Point at);
/* The slope of tβH, over a short distance; 0 along an axis that meets a wall. */
Point plane_slope(const PlaneWalk *walk, Point at, double nudge);
Foothold plane_foothold(const PlaneWalk *walk, Point at);
/* Where a proposal typically lands, less the point itself. */
Point plane_shift(const PlaneWalk *walk, const Foothold *from);

/* ln min(e^a, e^b), for a sum over a lattice along which a - b changes by `stride` from point to
 * point. Near the kink it is bent, so that the sum equals the integral to fourth order. */
Nats lattice_min(Nats a, Nats b, Nats stride);
/* That of the kink in a move's flow. With a drift the kink is too slight to need it. */
Nats plane_stride(const PlaneWalk *walk, Point slope, double spacing);
/* The log density of the stationary flow between two points, with `stride` as above. */
Nats plane_flow(const PlaneWalk *walk, const Foothold *a, const Foothold *b, Nats stride);
/* As Sites has it. */
void plane_row(const Sites *sites, const State *from, double fineness, RowSink sink, void *context);
/* A radius of 0 has no mass, so the start stands a hair's breadth off it. */
Point plane_start(const Chain *chain);

#endif

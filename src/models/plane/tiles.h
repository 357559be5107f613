/* The plane as a tree of square tiles for each level, split where the answers depend on it. */
#ifndef METASTAB_MODELS_PLANE_TILES_H
#define METASTAB_MODELS_PLANE_TILES_H

#include "plane_walk.h"

enum { MOST_TILES = 13000, MOST_ZONES = 200, MOST_PATH_POINTS = 400, NO_ZONE = -1 };

#define RESOLVED 1.1 /* proposal widths: on a lattice up to this wide, a Gaussian sums true */
#define FINER 0.7    /* from one coarseness to the next */
#define STEEP 2.0    /* nats over a proposal's width, past which Metropolis cuts most of it short */
#define NEGLIGIBLE_COST 12 /* nats */

typedef struct PlaneTile {
    struct PlaneTile *quarter; /* the first of four, if it is split */
    int level;
    Point centre;
    double side;

    /* From nine samples. A zone is an index into the tiling's. */
    int zone, other_zone; /* of the highest sample, and of the highest outside that one's zone */
    Nats top, other_top;  /* about the greatest heights in those zones */
    Point shift;
    double slope;
    Nats bend;        /* the second difference of the height over a side, cusps included */
    Nats smooth_bend; /* the part of it that is curvature */
    Nats crest;       /* the same, along lines on which the height turns back */
    Nats seam;        /* the same, along lines that pass from one branch of the energy to another */
    bool meets_wall;
    /* The width of the proposal that stands in for the true one, unless the tile resolves that. */
    double width;

    /* A cost is in nats: about e^-cost of an answer, or less, comes from the tile's surroundings.
     */
    Nats cost, crossing_cost, path_cost;
    Nats least_flow; /* the log density below which a jump to another zone is of no account */
    struct PlaneTile *across; /* on a rim, the nearest tile that has another zone; otherwise NULL */
    bool kept, near_wall, between_walls, splits;
    int first_patch, patch_count;
} PlaneTile;

/* A zone on one level. */
typedef struct {
    PlaneZone zone;
    int level;
    Nats peak, floor; /* the greatest height, and the least that a kept tile has */
    Nats summit;      /* the greatest peak to which that is open, with no pass between */
    double area;      /* its mass over the density at its peak */
    bool holds_well;
} LevelZone;

/* On the way from the start down to a well. */
typedef struct {
    int level;
    Point at;
    double spread, slope;
    Nats height;
} PathPoint;

typedef struct {
    const Chain *chain;
    PlaneBox box;
    double coarseness; /* a tile's side, in widths of a well or of a proposal */
    double resolved;   /* up to so many widths, a tile keeps the true proposal */
    PatchOmissions omits;
    /* With `rim_only`, all that matters is the flow out of S on the first level, and only where its
     * log density nears `least_flow`. */
    int first_level, end_level;
    bool rim_only;
    Nats least_flow;

    PlaneWalk walk[MAX_LEVELS];
    int count, leaf_count, zone_count, path_count;
    PlaneTile *tile;  /* the roots come first, by level */
    PlaneTile **leaf; /* the unsplit tiles that have mass, by level */
    LevelZone zone[MOST_ZONES];
    PathPoint path[MOST_PATH_POINTS];
    Point path_end;  /* on the cold level */
    Nats bottleneck; /* the log density of the least flow that the answers hinge on */
    long pairs;      /* of tiles, weighed so far as crossings */
    bool starts_steep, overflows;
} Tiling;

/* Splits tiles until they are small enough. The plan gives the members down to `least_flow`. NULL
 * if that takes too many, or if cancelled. */
Tiling *tiling_new(const Tiling *plan, const Cancel *cancel);
void tiling_free(Tiling *tiling);

/* tile_budget.c: for all the levels. NULL if none can be afforded, or if cancelled. */
Tiling *tiling_choose(const Chain *chain, PlaneBox box, const Cancel *cancel);

/* tiles.c */
void tiling_plant(Tiling *tiling);
void tiling_split(Tiling *tiling, PlaneTile *tile);
void tiling_list_leaves(Tiling *tiling);
/* The unsplit tile at a point; NULL outside the box. */
PlaneTile *tile_at(const Tiling *tiling, int level, Point point);
/* The one so many sides away, in the direction of one of the eight neighbours. */
enum { DIRECTIONS = 8 };
PlaneTile *tile_beside(const Tiling *tiling, const PlaneTile *tile, int direction, double sides);
/* The part of a square that lies in the box. */
PlaneBox tiling_clip(const Tiling *tiling, Point centre, double side);
/* NO_ZONE where there is no mass. */
int tiling_zone_at(Tiling *tiling, int level, Point point);

/* tile_crossings.c: sets the bottleneck, the zones' floors, and the tiles' crossing costs. */
void tiling_find_crossings(Tiling *tiling);
/* tile_costs.c */
void tiling_trace_paths(Tiling *tiling);
void tiling_find_costs(Tiling *tiling);

/* Its `width` once it is cut in so many pieces each way. */
double tile_kernel_width(const Tiling *tiling, const PlaneTile *tile, int pieces);
/* The slope that Metropolis meets, which in many dimensions is steep even in a well. */
double tile_refusing_slope(const Tiling *tiling, const PlaneTile *tile);

static inline bool is_rough(const Tiling *tiling)
{
    return tiling->coarseness > RESOLVED;
}

static inline Point box_point(PlaneBox box, double across, double up)
{
    return (Point){box.axis[0].low + across * (box.axis[0].high - box.axis[0].low),
                   box.axis[1].low + up * (box.axis[1].high - box.axis[1].low)};
}

/* The square of the distance from a point to a square. */
static inline double square_separation(Point point, Point centre, double side)
{
    const double x = fabs(point.x - centre.x) - side / 2, y = fabs(point.y - centre.y) - side / 2;
    return (x > 0 ? x * x : 0) + (y > 0 ? y * y : 0);
}

#endif

/* How little each tile matters. Those that do lie in a well, about a crossing between zones, or on
 * the way from the start. */
#include "tiles.h"

#define SETTLED_DEPTH 4.0   /* nats that a path must still descend, to be worth following */
#define PATH_COST 3.0       /* the rest of an answer is mostly spent in the well */
#define WELL_COST_SHARE 0.6 /* the faster modes of a well reach further out than its mass */
#define RIM_TILE_COST 2.0   /* where only the rim matters, each tile further from it adds this */
enum { SWEEPS = 4 };

static Point height_slope(const PlaneWalk *walk, Point at, double nudge)
{
    const Nats here = plane_smooth_height(walk, at);
    const Nats across = plane_smooth_height(walk, (Point){at.x + nudge, at.y}) - here;
    const Nats up = plane_smooth_height(walk, (Point){at.x, at.y + nudge}) - here;
    return (Point){isfinite(across) ? across / nudge : 0, isfinite(up) ? up / nudge : 0};
}

/* Follows the steepest way to more mass, with the spread that walkers gather along it. */
static Point trace_path(Tiling *tiling, int level, Point at)
{
    const PlaneWalk *walk = &tiling->walk[level];
    const int first = tiling->path_count;
    double spread = walk->width;
    /* From a small radius, the first move is a long one outwards. */
    const Foothold start = plane_foothold(walk, at);
    at.y += walk->chain->model.spec.folded_axes ? fmax(plane_shift(walk, &start).y, 0) : 0;
    while (tiling->path_count < MOST_PATH_POINTS) {
        const Foothold here = plane_foothold(walk, at);
        const Point uphill = height_slope(walk, at, 1e-4 * walk->width);
        const Point shift = plane_shift(walk, &here);
        const double slope = hypot(uphill.x, uphill.y);
        tiling->path[tiling->path_count++] = (PathPoint){level, at, spread, slope, here.height};
        Point next = at;
        double step = spread;
        for (; slope > 0 && step > 1e-3 * spread; step /= 2) {
            next = (Point){at.x + step * uphill.x / slope, at.y + step * uphill.y / slope};
            if (plane_height(walk, next) > here.height + fmin(0.1 * step * slope, 1))
                break;
        }
        if (!(plane_height(walk, next) > here.height + 0.01) || !tile_at(tiling, level, next))
            break;
        const double speed = fmax(walk->width, hypot(shift.x, shift.y));
        spread = sqrt(spread * spread + step * fmax(2 / slope, walk->width * walk->width / speed));
        at = next;
    }
    const Nats bottom = tiling->path[tiling->path_count - 1].height;
    while (tiling->path_count > first + 1 &&
           tiling->path[tiling->path_count - 1].height > bottom - SETTLED_DEPTH)
        tiling->path_count--;
    return at;
}

/* On the cold level, and on those that the start is likely to be lifted to where it stands. */
void tiling_trace_paths(Tiling *tiling)
{
    const Point start = plane_start(tiling->chain);
    const int cold = tiling->end_level - 1;
    const double width = tiling->walk[cold].width;
    const Point slope = height_slope(&tiling->walk[cold], start, 1e-4 * width);
    tiling->starts_steep = hypot(slope.x, slope.y) * width > 1;
    tiling->path_end = trace_path(tiling, cold, start);
    const Nats least = plane_height(&tiling->walk[cold], start) - NEGLIGIBLE_COST;
    for (int level = cold - 1; level >= 0 && tiling->path_count < MOST_PATH_POINTS &&
                               plane_height(&tiling->walk[level], start) > least;
         level--)
        trace_path(tiling, level, start);
}

static Nats path_cost(const Tiling *tiling, const PlaneTile *tile)
{
    Nats least = INFINITY;
    for (const PathPoint *on = tiling->path; on < tiling->path + tiling->path_count; on++) {
        if (on->level != tile->level)
            continue;
        const double apart = square_separation(on->at, tile->centre, tile->side);
        const Nats aside = apart / (2 * on->spread * on->spread);
        /* Walkers spread along a valley, and not up its sides. */
        if (aside < least)
            least = fmin(least, fmax(aside, on->height - tile->top - on->slope * sqrt(apart)));
    }
    return least;
}

/* A slow mode fades from a crossing as e^-∫|slope| (Agmon), and that is added up tile by tile. */
static void spread_costs(const Tiling *tiling)
{
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int i = 0; i < tiling->leaf_count; i++) {
            PlaneTile *tile = tiling->leaf[sweep % 2 ? tiling->leaf_count - 1 - i : i];
            const Nats toll = tiling->rim_only ? RIM_TILE_COST : tile->slope * tile->side;
            for (int way = 0; way < DIRECTIONS; way++) {
                PlaneTile *other = tile_beside(tiling, tile, way, 0.6);
                if (!other || other->zone == NO_ZONE)
                    continue;
                const Nats other_toll =
                    tiling->rim_only ? RIM_TILE_COST : other->slope * other->side;
                other->cost = fmin(other->cost, tile->cost + toll);
                tile->cost = fmin(tile->cost, other->cost + other_toll);
            }
        }
}

void tiling_find_costs(Tiling *tiling)
{
    tiling_find_crossings(tiling);
    for (int i = 0; i < tiling->leaf_count; i++)
        tiling->leaf[i]->cost = tiling->leaf[i]->crossing_cost;
    spread_costs(tiling);
    /* A lone well's slowest mode may lie in its tails, so finer tiles also reach further out. */
    const double share =
        WELL_COST_SHARE *
        (tiling->chain->model.well_count > 1 ? 1 : pow(tiling->coarseness / RESOLVED, 2));
    for (int i = 0; i < tiling->leaf_count; i++) {
        PlaneTile *tile = tiling->leaf[i];
        const LevelZone *zone = &tiling->zone[tile->zone];
        tile->path_cost = path_cost(tiling, tile);
        if (tiling->rim_only) {
            if (tile->across && tile->width > tiling->walk[tile->level].width)
                tile->cost = fmin(tile->cost, tile->across->crossing_cost + RIM_TILE_COST);
            tile->kept = tile->cost < NEGLIGIBLE_COST + RIM_TILE_COST;
            continue;
        }
        /* A heavy tail has more mass than its height says. */
        const Nats top = tile->top + fmax(log(tile->side * tile->side / zone->area), 0);
        const Nats depth = zone->summit - top;
        tile->cost = fmin(tile->cost, fmin(share * depth, PATH_COST + tile->path_cost));
        tile->kept =
            top > zone->floor || tile->path_cost < NEGLIGIBLE_COST ||
            (tile->other_zone != NO_ZONE && tile->other_top > tiling->zone[tile->other_zone].floor);
    }
}

#include "patches.h"

#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include <gsl/gsl_sort.h>
#include <stdlib.h>

enum { MOST_CUTS = 3, MOST_CORNERS = 4 + MOST_CUTS, HALVINGS = 12 };
#define INSET 1e-7       /* of a square's corners, so that a rim along its edge does not cut it */
#define LEAST_AREA 1e-4  /* of a square's, for a part of it to count */
#define START_AREA 1e-12 /* likewise, of the start's own patch */

/* Convex and anticlockwise. */
typedef struct {
    int count;
    Point corner[MOST_CORNERS];
    int zone[MOST_CORNERS];
} ZonedShape;

typedef struct {
    Tiling *tiling;
    Patchwork made;
    PlaneTile *tile;
    double side, width;
} PatchCutter;

static void add_patch(PatchCutter *cutter, Point at, double area)
{
    const int level = cutter->tile->level, zone = tiling_zone_at(cutter->tiling, level, at);
    const PlaneWalk *walk = &cutter->tiling->walk[level];
    if (zone == NO_ZONE)
        return;
    TilePatch *patch = &cutter->made.patch[cutter->made.count++];
    *patch = (TilePatch){.centre = plane_foothold(walk, at),
                         .tile = cutter->tile,
                         .zone = zone,
                         .log_area = log(area),
                         .side = cutter->side,
                         .width = cutter->width,
                         .slope = plane_slope(walk, at, 1e-3 * fmin(cutter->side, walk->width))};
    patch->shift = plane_shift(walk, &patch->centre);
}

static void add_shape(PatchCutter *cutter, const ZonedShape *shape)
{
    const Point first = shape->corner[0];
    Point centroid = first;
    double area = 0;
    for (int i = 2; i < shape->count; i++) {
        const Point a = shape->corner[i - 1], b = shape->corner[i];
        const double part =
            ((a.x - first.x) * (b.y - first.y) - (b.x - first.x) * (a.y - first.y)) / 2;
        area += part;
        if (part > 0)
            centroid = point_along(centroid, point_along(first, point_along(a, b, 0.5), 2.0 / 3),
                                   part / area);
    }
    if (area > LEAST_AREA * cutter->side * cutter->side)
        add_patch(cutter, centroid, area);
}

static void add_corner(ZonedShape *shape, Point corner, int zone)
{
    shape->corner[shape->count] = corner;
    shape->zone[shape->count++] = zone;
}

/* Moves `outside` to just past the end of the zone that `inside` is in. Returns the zone there. */
static int find_rim(PatchCutter *cutter, Point inside, int zone, Point *outside, int beyond)
{
    for (int i = 0; i < HALVINGS; i++) {
        const Point middle = point_along(inside, *outside, 0.5);
        const int found = tiling_zone_at(cutter->tiling, cutter->tile->level, middle);
        *(found == zone ? &inside : outside) = middle;
        beyond = found == zone ? beyond : found;
    }
    return beyond;
}

/* Cuts off the first corner's zone along a chord, which keeps the error at a curved rim to the
 * second order, and goes on with the rest. */
static void cut_shape(PatchCutter *cutter, const ZonedShape *shape, int cuts_left)
{
    const int zone = shape->zone[0];
    int crossings = 0;
    for (int i = 0; i < shape->count; i++)
        crossings += (shape->zone[i] == zone) != (shape->zone[(i + 1) % shape->count] == zone);
    if (crossings != 2 || cuts_left == 0) {
        add_shape(cutter, shape);
        return;
    }
    ZonedShape own = {0}, rest = {0};
    for (int i = 0; i < shape->count; i++) {
        const int next = (i + 1) % shape->count;
        const bool inside = shape->zone[i] == zone;
        add_corner(inside ? &own : &rest, shape->corner[i], shape->zone[i]);
        if (inside == (shape->zone[next] == zone))
            continue;
        const int in = inside ? i : next, out = inside ? next : i;
        Point rim = shape->corner[out];
        const int beyond = find_rim(cutter, shape->corner[in], zone, &rim, shape->zone[out]);
        add_corner(&own, rim, zone);
        add_corner(&rest, rim, beyond);
    }
    add_shape(cutter, &own);
    cut_shape(cutter, &rest, cuts_left - 1);
}

static void cut_square(PatchCutter *cutter, Point centre)
{
    const PlaneBox part = tiling_clip(cutter->tiling, centre, cutter->side);
    if (part.axis[0].low >= part.axis[0].high || part.axis[1].low >= part.axis[1].high)
        return;
    ZonedShape square = {0};
    for (int i = 0; i < 4; i++) {
        const Point corner =
            box_point(part, i == 1 || i == 2 ? 1 - INSET : INSET, i >= 2 ? 1 - INSET : INSET);
        add_corner(&square, corner, tiling_zone_at(cutter->tiling, cutter->tile->level, corner));
    }
    cut_shape(cutter, &square, MOST_CUTS);
}

/* It takes the proposal of the tile on which it lands. */
static void add_start(PatchCutter *cutter, Point start, int kernel_pieces)
{
    const Tiling *tiling = cutter->tiling;
    const int count = cutter->made.count;
    add_patch(cutter, start,
              START_AREA * pow(fmin(cutter->side, tiling->walk[cutter->tile->level].width), 2));
    if (cutter->made.count == count)
        return;
    TilePatch *patch = &cutter->made.patch[cutter->made.start = count];
    const PlaneTile *landing = tile_at(tiling, cutter->tile->level,
                                       (Point){start.x + patch->shift.x, start.y + patch->shift.y});
    patch->is_start = true;
    if (landing && landing->kept)
        patch->width = tile_kernel_width(tiling, landing, kernel_pieces);
}

Patchwork patches_cut(Tiling *tiling, int pieces, int kernel_pieces)
{
    const size_t most = (size_t)tiling->leaf_count * pieces * pieces * (MOST_CUTS + 1) + MAX_LEVELS;
    PatchCutter cutter = {.tiling = tiling,
                          .made = {.tiling = tiling,
                                   .pieces = pieces,
                                   .start = -1,
                                   .patch = allocate(most, sizeof(TilePatch))}};
    const Point start = plane_start(tiling->chain);
    for (int i = 0; i < tiling->leaf_count; i++) {
        PlaneTile *tile = cutter.tile = tiling->leaf[i];
        cutter.side = tile->side / pieces;
        cutter.width = tile_kernel_width(tiling, tile, kernel_pieces);
        tile->first_patch = cutter.made.count;
        for (int row = 0; tile->kept && row < pieces; row++)
            for (int column = 0; column < pieces; column++)
                cut_square(&cutter,
                           (Point){tile->centre.x + (column - (pieces - 1) / 2.0) * cutter.side,
                                   tile->centre.y + (row - (pieces - 1) / 2.0) * cutter.side});
        if (!tiling->rim_only && tile == tile_at(tiling, tile->level, start))
            add_start(&cutter, start, kernel_pieces);
        tile->patch_count = cutter.made.count - tile->first_patch;
    }
    return cutter.made;
}

/* Ranks along each axis, for the elimination to cut by. */
static void rank_states(State *state, int count)
{
    size_t *order = allocate((size_t)count, sizeof *order);
    double *place = vector_new(count);
    for (int axis = 0; axis < MAX_REALS; axis++) {
        for (int i = 0; i < count; i++)
            place[i] = state[i].real[axis];
        gsl_sort_index(order, place, 1, (size_t)count);
        for (int i = 0; i < count; i++)
            state[order[i]].count[axis] = i;
    }
    free(order);
    free(place);
}

State *patches_states(const Patchwork *patches)
{
    State *state = allocate((size_t)patches->count, sizeof *state);
    for (int i = 0; i < patches->count; i++)
        state[i] = state_at_point(patches->patch[i].centre.at);
    rank_states(state, patches->count);
    return state;
}

/* The trees of tiles, and what a few samples tell of each. */
#include "tiles.h"

#include "metastab/base/system.h"

enum { SAMPLES = 3 };
static const double sample_place[SAMPLES] = {0.02, 0.5, 0.98};

PlaneBox tiling_clip(const Tiling *tiling, Point centre, double side)
{
    const Interval *axis = tiling->box.axis;
    return (PlaneBox){
        {{fmax(centre.x - side / 2, axis[0].low), fmin(centre.x + side / 2, axis[0].high)},
         {fmax(centre.y - side / 2, axis[1].low), fmin(centre.y + side / 2, axis[1].high)}}};
}

int tiling_zone_at(Tiling *tiling, int level, Point point)
{
    const PlaneZone zone = plane_zone(&tiling->walk[level], point);
    if (!zone.has_mass)
        return NO_ZONE;
    for (int i = 0; i < tiling->zone_count; i++)
        if (tiling->zone[i].level == level && same_zone(tiling->zone[i].zone, zone))
            return i;
    if (tiling->zone_count == MOST_ZONES) {
        tiling->overflows = true;
        return NO_ZONE;
    }
    tiling->zone[tiling->zone_count] = (LevelZone){.zone = zone, .level = level};
    return tiling->zone_count++;
}

typedef struct {
    Nats height;
    uint64_t branch;
} TileSample;

/* Three samples across a tile. Returns how far above them a crest may rise. */
static Nats read_line(PlaneTile *tile, TileSample a, TileSample b, TileSample c)
{
    const Nats first = a.height, middle = b.height, last = c.height;
    const Nats bend = 4 * (first - 2 * middle + last);
    /* A jump is cut along, and is no bend. A strip between two is like a thin wall. */
    if (isfinite(bend) && (a.branch != b.branch || b.branch != c.branch)) {
        tile->seam = fmax(tile->seam, fabs(bend));
        tile->crest = a.branch != b.branch && b.branch != c.branch ? INFINITY : tile->crest;
        return 0;
    }
    const bool turns = (middle > first && middle > last) || (middle < first && middle < last);
    /* A wall at one end alone makes no crest. */
    if (turns && isinf(first) == isinf(last))
        tile->crest = fmax(tile->crest, isfinite(bend) ? fabs(bend) : INFINITY);
    if (!isfinite(bend))
        return 0;
    tile->bend = fmax(tile->bend, fabs(bend));
    return turns ? fmax(-bend, 0) / 32 : 0;
}

/* At a point that no cusp is likely to run through. */
static void read_shape(const PlaneWalk *walk, PlaneTile *tile, PlaneBox part)
{
    const double share = 1.0 / 256, nudge = share * tile->side;
    const Point at = box_point(part, 0.47, 0.54);
    const Nats here = plane_smooth_height(walk, at);
    for (int axis = 0; axis < MAX_REALS; axis++) {
        const Point step = {axis ? 0 : nudge, axis ? nudge : 0};
        const Nats ahead = plane_smooth_height(walk, (Point){at.x + step.x, at.y + step.y});
        const Nats behind = plane_smooth_height(walk, (Point){at.x - step.x, at.y - step.y});
        if (!isfinite(ahead + here + behind))
            continue;
        tile->slope = hypot(tile->slope, (ahead - behind) / (2 * nudge));
        tile->smooth_bend =
            fmax(tile->smooth_bend, fabs(ahead - 2 * here + behind) / (share * share));
    }
    tile->smooth_bend = fmin(tile->smooth_bend, tile->bend);
    const Foothold foothold = plane_foothold(walk, at);
    tile->shift = plane_shift(walk, &foothold);
}

static void note_sample(PlaneTile *tile, int zone, Nats height)
{
    if (height > tile->top) {
        if (zone != tile->zone) {
            tile->other_zone = tile->zone;
            tile->other_top = tile->top;
        }
        tile->zone = zone;
        tile->top = height;
    } else if (zone != tile->zone && height > tile->other_top) {
        tile->other_zone = zone;
        tile->other_top = height;
    }
}

double tile_refusing_slope(const Tiling *tiling, const PlaneTile *tile)
{
    if (tiling->chain->move->proposal_mean)
        return 0;
    const Point slope = plane_slope(&tiling->walk[tile->level], tile->centre, 1e-3 * tile->side);
    return hypot(slope.x, slope.y);
}

/* The lattice must resolve the jumps that are accepted, which about a shell are the shorter ones.
 */
static double stand_in_width(const Tiling *tiling, const PlaneTile *tile)
{
    const double width = tiling->walk[tile->level].width;
    if (tile->side <= 1.001 * tiling->resolved * width)
        return width;
    const int folded = tiling->chain->model.spec.folded_axes;
    const double slope =
        folded > 1 ? fmin(tile_refusing_slope(tiling, tile), (folded - 1) / tile->centre.y) : 0;
    return tile->side * fmin(fmax(1 / tiling->resolved, slope * width / (1.25 * STEEP)), 2.5);
}

static void add_tile(Tiling *tiling, int level, Point centre, double side)
{
    PlaneTile *tile = &tiling->tile[tiling->count++];
    *tile = (PlaneTile){.level = level,
                        .centre = centre,
                        .side = side,
                        .zone = NO_ZONE,
                        .other_zone = NO_ZONE,
                        .top = -INFINITY,
                        .other_top = -INFINITY};
    tile->width = stand_in_width(tiling, tile);
    const PlaneWalk *walk = &tiling->walk[level];
    const PlaneBox part = tiling_clip(tiling, centre, side);
    if (part.axis[0].low >= part.axis[0].high || part.axis[1].low >= part.axis[1].high)
        return;
    TileSample sample[SAMPLES][SAMPLES];
    Nats overshoot = 0;
    for (int i = 0; i < SAMPLES; i++)
        for (int j = 0; j < SAMPLES; j++) {
            const Point at = box_point(part, sample_place[i], sample_place[j]);
            const Nats height = plane_smooth_height(walk, at);
            const int zone = tiling_zone_at(tiling, level, at);
            sample[i][j] =
                (TileSample){height, zone == NO_ZONE ? 0 : tiling->zone[zone].zone.branch};
            tile->meets_wall |= height == -INFINITY;
            note_sample(tile, zone, walk->level.d == 0 ? height : plane_height(walk, at));
        }
    for (int i = 0; i < SAMPLES; i++) {
        overshoot = fmax(overshoot, read_line(tile, sample[i][0], sample[i][1], sample[i][2]));
        overshoot = fmax(overshoot, read_line(tile, sample[0][i], sample[1][i], sample[2][i]));
    }
    read_shape(walk, tile, part);
    tile->top += overshoot;
    tile->other_top = fmin(tile->top, tile->other_top + overshoot + tile->slope * side / 2);
}

/* All sides are the same powers of two of the cold proposal's width. */
void tiling_plant(Tiling *tiling)
{
    const Interval *axis = tiling->box.axis;
    const double unit =
        fmin(tiling->coarseness, tiling->resolved) * tiling->walk[tiling->end_level - 1].width;
    const double extent = fmax(axis[0].high - axis[0].low, axis[1].high - axis[1].low);
    const double side = unit * exp2(ceil(log2(extent / unit)));
    tiling->bottleneck = -INFINITY;
    tiling->tile = allocate(MOST_TILES, sizeof(PlaneTile));
    tiling->leaf = (PlaneTile **)allocate(MOST_TILES, sizeof(PlaneTile *));
    for (int level = tiling->first_level; level < tiling->end_level; level++)
        add_tile(tiling, level, (Point){axis[0].low + side / 2, axis[1].low + side / 2}, side);
}

void tiling_split(Tiling *tiling, PlaneTile *tile)
{
    tiling->overflows |= tiling->count + 4 > MOST_TILES;
    if (tiling->overflows)
        return;
    tile->quarter = &tiling->tile[tiling->count];
    for (int i = 0; i < 4; i++)
        add_tile(tiling, tile->level,
                 (Point){tile->centre.x + (i & 1 ? 0.25 : -0.25) * tile->side,
                         tile->centre.y + (i & 2 ? 0.25 : -0.25) * tile->side},
                 tile->side / 2);
}

static void list_under(Tiling *tiling, PlaneTile *tile)
{
    for (int i = 0; tile->quarter && i < 4; i++)
        list_under(tiling, &tile->quarter[i]);
    if (!tile->quarter && tile->zone != NO_ZONE)
        tiling->leaf[tiling->leaf_count++] = tile;
}

void tiling_list_leaves(Tiling *tiling)
{
    tiling->leaf_count = 0;
    for (int root = 0; root < tiling->end_level - tiling->first_level; root++)
        list_under(tiling, &tiling->tile[root]);
}

PlaneTile *tile_at(const Tiling *tiling, int level, Point point)
{
    const Interval *axis = tiling->box.axis;
    if (level < tiling->first_level || level >= tiling->end_level ||
        !(point.x >= axis[0].low && point.x <= axis[0].high && point.y >= axis[1].low &&
          point.y <= axis[1].high))
        return NULL;
    PlaneTile *tile = &tiling->tile[level - tiling->first_level];
    while (tile->quarter)
        tile = &tile->quarter[(point.x > tile->centre.x) + 2 * (point.y > tile->centre.y)];
    return tile;
}

PlaneTile *tile_beside(const Tiling *tiling, const PlaneTile *tile, int direction, double sides)
{
    static const Point way[DIRECTIONS] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                          {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    return tile_at(tiling, tile->level,
                   (Point){tile->centre.x + sides * tile->side * way[direction].x,
                           tile->centre.y + sides * tile->side * way[direction].y});
}

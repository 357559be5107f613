/* Where the chain passes from zone to zone, by a jump or by a change of level. All flows here are
 * upper bounds on the log density, which tighten as the tiles that set them are split. */
#include "tiles.h"

#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include <stdlib.h>

#define RIM_TILES 2.5 /* the rim takes in the tiles within so many sides of another zone's */
/* Below its peak, a level keeps its tails down to here. They can hold the slowest mode, unless heat
 * empties them. */
#define TAIL_DEPTH 32.0
#define HEATED_TAIL_DEPTH 12.0

typedef struct {
    Tiling *tiling;
    /* By pairs of zones: the best direct flow, and that of the best route. */
    Nats *direct, *route;
} Crossings;

typedef void (*CrossingSink)(Crossings *crossings, Tile *a, Tile *b, int other_zone, Nats flow);

static Nats jump_bound(const Tile *from, const Tile *to, double per_variance)
{
    const Point mean = {from->centre.x + from->shift.x, from->centre.y + from->shift.y};
    const Nats cost = per_variance / 2 * square_separation(mean, to->centre, from->side + to->side);
    return from->top - cost;
}

static void visit_jumps(Crossings *crossings, int first, CrossingSink sink)
{
    const Tiling *tiling = crossings->tiling;
    Tile *a = tiling->leaf[first];
    const double width = tiling->walk[a->level].width, per_variance = 1 / (width * width);
    for (int i = first + 1; i < tiling->leaf_count && tiling->leaf[i]->level == a->level; i++) {
        Tile *b = tiling->leaf[i];
        if (b->zone == a->zone)
            continue;
        const double apart = square_separation(a->centre, b->centre, a->side + b->side);
        const double side = a->side < b->side ? a->side : b->side;
        if (apart < RIM_TILES * RIM_TILES * side * side)
            a->on_rim = b->on_rim = true;
        /* Tiles that touch are joined by the shortest jumps, which no drift rules out. */
        const bool touch = apart < 1e-6 * side * side;
        const Nats out = touch ? a->top : jump_bound(a, b, per_variance);
        const Nats back = touch ? b->top : jump_bound(b, a, per_variance);
        sink(crossings, a, b, b->zone, out < back ? out : back);
    }
}

static void visit_crossings(Crossings *crossings, CrossingSink sink)
{
    const Tiling *tiling = crossings->tiling;
    for (int i = 0; i < tiling->leaf_count; i++) {
        Tile *tile = tiling->leaf[i];
        visit_jumps(crossings, i, sink);
        if (tile->other_zone != NO_ZONE) {
            tile->on_rim = true;
            sink(crossings, tile, tile, tile->other_zone, tile->other_top);
        }
        for (int level = tile->level - 1; level <= tile->level + 1; level += 2) {
            Tile *other = tile_at(tiling, level, tile->centre);
            if (other && other->zone != NO_ZONE &&
                same_zone(tiling->zone[tile->zone].zone, tiling->zone[other->zone].zone))
                sink(crossings, tile, other, other->zone, fmin(tile->top, other->top));
        }
    }
}

static void note_flow(Crossings *crossings, Tile *a, Tile *b, int other_zone, Nats flow)
{
    (void)b;
    const int count = crossings->tiling->zone_count;
    if (flow > crossings->direct[a->zone * count + other_zone])
        crossings->direct[a->zone * count + other_zone] =
            crossings->direct[other_zone * count + a->zone] = flow;
}

static bool leaves_home(const Tiling *tiling, int zone, int other)
{
    return tiling->zone[zone].zone.home != tiling->zone[other].zone.home;
}

/* The flow beside which a crossing between two zones counts. */
static Nats yardstick(const Crossings *crossings, int zone, int other)
{
    const Tiling *tiling = crossings->tiling;
    const Nats route = crossings->route[zone * tiling->zone_count + other];
    if (tiling->rim_only)
        return leaves_home(tiling, zone, other) ? tiling->bottleneck : INFINITY;
    return route > tiling->bottleneck ? route : tiling->bottleneck;
}

static void note_cost(Crossings *crossings, Tile *a, Tile *b, int other_zone, Nats flow)
{
    const Nats best = yardstick(crossings, a->zone, other_zone);
    if (best - flow > 2 * NEGLIGIBLE_COST)
        return;
    Tile *ends[] = {a, b};
    for (int i = 0; i < LENGTH(ends); i++) {
        ends[i]->crossing_cost = fmin(ends[i]->crossing_cost, best - flow);
        if (a->level == b->level && best - flow < NEGLIGIBLE_COST)
            ends[i]->least_flow = fmin(ends[i]->least_flow, best - NEGLIGIBLE_COST);
    }
}

/* A route is as good as its worst crossing (Floyd and Warshall). */
static void find_routes(Nats *route, int count)
{
    for (int via = 0; via < count; via++)
        for (int from = 0; from < count; from++)
            for (int to = 0; to < count; to++) {
                const Nats first = route[from * count + via], second = route[via * count + to];
                if (first > route[from * count + to] && second > route[from * count + to])
                    route[from * count + to] = first < second ? first : second;
            }
}

/* The start must reach every well, and some place outside S. */
static Nats find_bottleneck(const Crossings *crossings)
{
    const Tiling *tiling = crossings->tiling;
    const Model *model = &tiling->chain->model;
    const int count = tiling->zone_count, cold = tiling->end_level - 1;
    Nats least = INFINITY, way_out = -INFINITY;
    if (tiling->rim_only) {
        for (int pair = 0; pair < count * count; pair++)
            if (leaves_home(tiling, pair / count, pair % count))
                way_out = fmax(way_out, crossings->direct[pair]);
        return fmax(way_out, tiling->least_flow);
    }
    const int own = tile_at(tiling, cold, tiling->path_end)->zone;
    if (own == NO_ZONE)
        return -INFINITY;
    const Nats *route = crossings->route + own * count;
    for (int i = 0; i < model->well_count; i++) {
        const State *peak = &model->wells[i].peak;
        const Tile *tile = tile_at(tiling, cold, (Point){peak->real[0], peak->real[1]});
        if (tile && tile->zone != NO_ZONE && model_allows(model, peak))
            least = fmin(least, route[tile->zone]);
    }
    for (int zone = 0; zone < count; zone++)
        if (leaves_home(tiling, own, zone))
            way_out = fmax(way_out, route[zone]);
    return fmin(fmin(least, route[own]), way_out > -INFINITY ? way_out : INFINITY);
}

static void measure_zones(Tiling *tiling)
{
    for (LevelZone *zone = tiling->zone; zone < tiling->zone + tiling->zone_count; zone++) {
        zone->peak = -INFINITY;
        zone->area = 0;
    }
    for (int i = 0; i < tiling->leaf_count; i++) {
        const Tile *tile = tiling->leaf[i];
        LevelZone *zone = &tiling->zone[tile->zone];
        const Nats peak = fmax(zone->peak, tile->top);
        zone->area =
            zone->area * exp(zone->peak - peak) + tile->side * tile->side * exp(tile->top - peak);
        zone->peak = peak;
    }
}

static void find_floors(const Crossings *crossings)
{
    Tiling *tiling = crossings->tiling;
    const int count = tiling->zone_count;
    const Nats depth = tiling->end_level > 1 ? HEATED_TAIL_DEPTH : TAIL_DEPTH;
    for (int zone = 0; zone < count; zone++) {
        Nats peak = -INFINITY, least = INFINITY;
        for (int other = 0; other < count; other++) {
            const Nats flow = crossings->direct[zone * count + other];
            if (tiling->zone[other].level == tiling->zone[zone].level)
                peak = fmax(peak, tiling->zone[other].peak);
            if (flow > yardstick(crossings, zone, other) - NEGLIGIBLE_COST)
                least = fmin(least, yardstick(crossings, zone, other));
        }
        tiling->zone[zone].floor = fmin(peak - depth, least - NEGLIGIBLE_COST);
    }
}

void tiling_find_crossings(Tiling *tiling)
{
    const int count = tiling->zone_count;
    Crossings crossings = {.tiling = tiling, .direct = vector_new(count * count)};
    for (int pair = 0; pair < count * count; pair++)
        crossings.direct[pair] = -INFINITY;
    for (int i = 0; i < tiling->leaf_count; i++) {
        tiling->leaf[i]->crossing_cost = tiling->leaf[i]->least_flow = INFINITY;
        tiling->leaf[i]->on_rim = false;
    }
    measure_zones(tiling);
    visit_crossings(&crossings, note_flow);
    crossings.route = vector_copy(crossings.direct, count * count);
    for (int zone = 0; zone < count; zone++)
        crossings.route[zone * count + zone] = tiling->zone[zone].peak;
    find_routes(crossings.route, count);
    tiling->bottleneck = find_bottleneck(&crossings);
    visit_crossings(&crossings, note_cost);
    find_floors(&crossings);
    free(crossings.direct);
    free(crossings.route);
}

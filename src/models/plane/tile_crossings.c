/* Where the chain passes from zone to zone, by a jump or by a change of level. All flows here are
 * upper bounds on the log density, which tighten as the tiles that set them are split. */
#include "tiles.h"

#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include <gsl/gsl_statistics.h>
#include <stdlib.h>

#define MOST_PAIRS 5e7 /* about a second's worth; long leaps join every tile to every other */
#define RIM_WIDTHS 2.7 /* a rim takes in the tiles within so many proposals of another zone */
/* Nats below its peak to which a level keeps its tails. The hottest level's can hold the slowest
 * mode, and heat empties the others. */
#define TAIL_DEPTH 32.0
#define HEATED_TAIL_DEPTH 12.0
#define TRIMMED_TAIL_DEPTH 7.0

typedef struct {
    Tiling *tiling;
    /* By pairs of zones: the best direct flow, and that of the best route. */
    Nats *direct, *route;
    Nats *surcharge; /* likewise: the cost of their best crossing */
} Crossings;

typedef void (*CrossingSink)(Crossings *crossings, PlaneTile *a, PlaneTile *b, int other_zone,
                             Nats flow);

static bool leaves_home(const Tiling *tiling, int zone, int other)
{
    return tiling->zone[zone].zone.home != tiling->zone[other].zone.home;
}

static bool are_apart(const Tiling *tiling, int zone, int other)
{
    return other != zone && other != NO_ZONE &&
           (!tiling->rim_only || leaves_home(tiling, zone, other));
}

static Nats jump_bound(const PlaneTile *from, const PlaneTile *to, double per_variance)
{
    const Point mean = {from->centre.x + from->shift.x, from->centre.y + from->shift.y};
    const Nats cost = per_variance / 2 * square_separation(mean, to->centre, from->side + to->side);
    return from->top - cost;
}

static void note_across(PlaneTile *tile, PlaneTile *other)
{
    const PlaneTile *known = tile->across;
    if (!known || square_separation(tile->centre, other->centre, other->side) <
                      square_separation(tile->centre, known->centre, known->side))
        tile->across = other;
}

static void visit_pair(Crossings *crossings, PlaneTile *a, PlaneTile *b, double apart,
                       CrossingSink sink)
{
    Tiling *tiling = crossings->tiling;
    tiling->overflows |= ++tiling->pairs > MOST_PAIRS;
    const bool differ = are_apart(tiling, a->zone, b->zone);
    const double rim = RIM_WIDTHS * (a->width < b->width ? a->width : b->width);
    if (apart < rim * rim && (differ || are_apart(tiling, b->zone, b->other_zone)))
        note_across(a, b);
    if (apart < rim * rim && (differ || are_apart(tiling, a->zone, a->other_zone)))
        note_across(b, a);
    if (!differ)
        return;
    /* Tiles that touch are joined by the shortest jumps, which no drift rules out. */
    const bool touch = apart < 1e-6 * rim * rim;
    const double width = tiling->walk[a->level].width, per_variance = 1 / (width * width);
    const Nats out = touch ? a->top : jump_bound(a, b, per_variance);
    const Nats back = touch ? b->top : jump_bound(b, a, per_variance);
    sink(crossings, a, b, b->zone, out < back ? out : back);
}

/* The later tiles under `part` that lie within a reach. */
static void visit_near(Crossings *crossings, PlaneTile *tile, PlaneTile *part, double reach,
                       CrossingSink sink)
{
    if (!part->quarter && (part <= tile || part->zone == NO_ZONE))
        return;
    const double apart = square_separation(tile->centre, part->centre, tile->side + part->side);
    if (apart > reach * reach)
        return;
    for (int i = 0; part->quarter && i < 4; i++)
        visit_near(crossings, tile, &part->quarter[i], reach, sink);
    if (!part->quarter)
        visit_pair(crossings, tile, part, apart, sink);
}

/* A jump is left out if it is far below the bottleneck, as that was last found. */
static void visit_jumps(Crossings *crossings, PlaneTile *tile, CrossingSink sink)
{
    const Tiling *tiling = crossings->tiling;
    const Nats spare = fmax(tile->top - tiling->bottleneck + 1.5 * NEGLIGIBLE_COST, 0);
    const double leap =
        tiling->walk[tile->level].width * sqrt(2 * spare) + hypot(tile->shift.x, tile->shift.y);
    visit_near(crossings, tile, &tiling->tile[tile->level - tiling->first_level],
               fmax(leap, RIM_WIDTHS * tile->width), sink);
}

static void visit_crossings(Crossings *crossings, CrossingSink sink)
{
    const Tiling *tiling = crossings->tiling;
    for (int i = 0; i < tiling->leaf_count && !tiling->overflows; i++) {
        PlaneTile *tile = tiling->leaf[i];
        visit_jumps(crossings, tile, sink);
        if (are_apart(tiling, tile->zone, tile->other_zone)) {
            tile->across = tile;
            sink(crossings, tile, tile, tile->other_zone, tile->other_top);
        }
        for (int level = tile->level - 1; level <= tile->level + 1; level += 2) {
            PlaneTile *other = tile_at(tiling, level, tile->centre);
            if (other && other->zone != NO_ZONE &&
                same_zone(tiling->zone[tile->zone].zone, tiling->zone[other->zone].zone))
                sink(crossings, tile, other, other->zone, fmin(tile->top, other->top));
        }
    }
}

static void note_flow(Crossings *crossings, PlaneTile *a, PlaneTile *b, int other_zone, Nats flow)
{
    (void)b;
    const int count = crossings->tiling->zone_count;
    if (flow > crossings->direct[a->zone * count + other_zone])
        crossings->direct[a->zone * count + other_zone] =
            crossings->direct[other_zone * count + a->zone] = flow;
}

/* The flow beside which a crossing between two zones is a way worth keeping. */
static Nats yardstick(const Crossings *crossings, int zone, int other)
{
    const Tiling *tiling = crossings->tiling;
    const Nats route = crossings->route[zone * tiling->zone_count + other];
    return route > tiling->bottleneck && !tiling->rim_only ? route : tiling->bottleneck;
}

static void note_cost(Crossings *crossings, PlaneTile *a, PlaneTile *b, int other_zone, Nats flow)
{
    const Nats best = yardstick(crossings, a->zone, other_zone);
    if (best - flow > 2 * NEGLIGIBLE_COST)
        return;
    const Nats cost =
        best - flow + crossings->surcharge[a->zone * crossings->tiling->zone_count + other_zone];
    PlaneTile *ends[] = {a, b};
    for (int i = 0; i < LENGTH(ends); i++) {
        ends[i]->crossing_cost = fmin(ends[i]->crossing_cost, cost);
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

/* Those of the start, once it has settled, and of the wells. Returns how many. */
static int list_well_zones(const Tiling *tiling, int zones[MAX_WELLS + 1])
{
    const Model *model = &tiling->chain->model;
    int count = 0;
    for (int i = -1; i < model->well_count; i++) {
        const State at = i < 0 ? state_at_point(tiling->path_end) : model->wells[i].peak;
        const PlaneTile *tile =
            tile_at(tiling, tiling->end_level - 1, (Point){at.real[0], at.real[1]});
        if (tile && tile->zone != NO_ZONE && model_allows(model, &at))
            zones[count++] = tile->zone;
    }
    return count;
}

/* The best flow between the basins of two zones. */
static Nats basin_flow(const Crossings *crossings, int zone, int other)
{
    const Tiling *tiling = crossings->tiling;
    const LevelZone *all = tiling->zone;
    const int count = tiling->zone_count;
    Nats best = -INFINITY;
    for (int from = 0; from < count; from++)
        for (int to = 0; all[from].zone.basin == all[zone].zone.basin && to < count; to++)
            if (all[to].zone.basin == all[other].zone.basin)
                best = fmax(best, crossings->direct[from * count + to]);
    return best;
}

/* The start must reach every well, and some place outside S. A crossing matters if it is about as
 * hard as one of those routes, or if it is among the best over the rim of S or of a basin. */
static void weigh_routes(const Crossings *crossings)
{
    Tiling *tiling = crossings->tiling;
    const int count = tiling->zone_count;
    int well[MAX_WELLS + 1];
    const int wells = list_well_zones(tiling, well);
    Nats way_out = -INFINITY;
    tiling->bottleneck = wells ? INFINITY : -INFINITY;
    for (int i = 0; i < wells; i++) {
        tiling->bottleneck = fmin(tiling->bottleneck, crossings->route[well[0] * count + well[i]]);
        tiling->zone[well[i]].holds_well = true;
    }
    for (int zone = 0; wells && zone < count; zone++)
        if (leaves_home(tiling, well[0], zone))
            way_out = fmax(way_out, crossings->route[well[0] * count + zone]);
    if (way_out > -INFINITY)
        tiling->bottleneck = fmin(tiling->bottleneck, way_out);
    for (int pair = 0; pair < count * count; pair++) {
        const int zone = pair / count, other = pair % count;
        const Nats flow = yardstick(crossings, zone, other);
        if (crossings->direct[pair] < flow - 2 * NEGLIGIBLE_COST)
            continue;
        Nats least = leaves_home(tiling, zone, other) ? way_out - flow : fabs(way_out - flow);
        if (!tiling->omits.basin_rims &&
            tiling->zone[zone].zone.basin != tiling->zone[other].zone.basin)
            least = fmin(least, basin_flow(crossings, zone, other) - flow);
        for (int i = 0; i < wells * wells && least > 0; i++)
            least = fmin(least,
                         fabs(crossings->route[well[i / wells] * count + well[i % wells]] - flow));
        crossings->surcharge[pair] = fmax(least, 0);
    }
}

static void measure_zones(Tiling *tiling)
{
    for (LevelZone *zone = tiling->zone; zone < tiling->zone + tiling->zone_count; zone++) {
        zone->peak = -INFINITY;
        zone->area = 0;
        zone->holds_well = false;
    }
    for (int i = 0; i < tiling->leaf_count; i++) {
        const PlaneTile *tile = tiling->leaf[i];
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
    for (int zone = 0; zone < count; zone++) {
        Nats peak = -INFINITY, least = INFINITY;
        LevelZone *own = &tiling->zone[zone];
        own->summit = fmax(own->peak, tiling->bottleneck);
        for (int other = 0; other < count; other++) {
            const Nats flow = crossings->direct[zone * count + other];
            const Nats rival =
                tiling->zone[other].level == own->level ? tiling->zone[other].peak : -INFINITY;
            peak = fmax(peak, rival);
            if (crossings->route[zone * count + other] > own->peak - 1 && !own->holds_well)
                own->summit = fmax(own->summit, rival);
            if (flow > yardstick(crossings, zone, other) - NEGLIGIBLE_COST)
                least = fmin(least, yardstick(crossings, zone, other));
        }
        const Nats depth = tiling->omits.tails ? TRIMMED_TAIL_DEPTH
                           : own->level        ? HEATED_TAIL_DEPTH
                                               : TAIL_DEPTH;
        own->floor = fmin(peak - depth, least - NEGLIGIBLE_COST);
    }
}

void tiling_find_crossings(Tiling *tiling)
{
    const int count = tiling->zone_count;
    Crossings crossings = {.tiling = tiling,
                           .direct = vector_new(count * count),
                           .surcharge = vector_new(count * count)};
    for (int pair = 0; pair < count * count; pair++)
        crossings.direct[pair] = -INFINITY;
    for (int i = 0; i < tiling->leaf_count; i++) {
        tiling->leaf[i]->crossing_cost = tiling->leaf[i]->least_flow = INFINITY;
        tiling->leaf[i]->across = NULL;
    }
    measure_zones(tiling);
    visit_crossings(&crossings, note_flow);
    crossings.route = vector_copy(crossings.direct, count * count);
    for (int zone = 0; zone < count; zone++)
        crossings.route[zone * count + zone] = tiling->zone[zone].peak;
    find_routes(crossings.route, count);
    if (tiling->rim_only)
        tiling->bottleneck =
            fmax(tiling->least_flow,
                 count ? gsl_stats_max(crossings.direct, 1, (size_t)count * count) : -INFINITY);
    else
        weigh_routes(&crossings);
    visit_crossings(&crossings, note_cost);
    find_floors(&crossings);
    free(crossings.direct);
    free(crossings.route);
    free(crossings.surcharge);
}

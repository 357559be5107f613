/* The finest tiles that can be afforded. */
#include "patches.h"

#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

/* About the seconds of one elimination with its solves, by its work and for each whole tile. */
#define SECONDS_OF_WORK 7e-11
#define SECONDS_OF_PATCH 8e-5
/* For each link between whole tiles: to find those of their quarters, and to iterate on them. */
#define SECONDS_OF_LINK 5e-6
#define SECONDS_OF_ITERATING 1.4e-5
/* Nats of bottleneck, up to which the chain is quick enough for that. */
#define ITERATED_DEPTH 10.0
#define MOST_SECONDS 4.7
#define CHEAP_SECONDS 0.9 /* up to it, the tiles are made finer */
/* Four patches for one make the separators four times as wide. */
#define WORK_OF_HALVING 64

#define FINEST_TILES 0.3
#define ROUGH_TILES 1.4
#define ROUGHEST_TILES 1.8
#define ROUGH_STRIDE 3.6 /* nats from tile to tile */

typedef struct {
    Seconds all, least; /* for the usual answers, and for the gap and the escape time alone */
} SolvingTime;

static Nats bottleneck_depth(const Tiling *tiling)
{
    Nats depth = 0;
    for (const LevelZone *zone = tiling->zone; zone < tiling->zone + tiling->zone_count; zone++)
        depth = fmax(depth, zone->peak - tiling->bottleneck);
    return depth;
}

/* Judged from whole tiles, linked as their quarters will be. The deeper the bottleneck, the more
 * eliminations the mixing time takes. */
static SolvingTime solving_time(Tiling *tiling, const Cancel *cancel)
{
    const Patchwork patches = patches_cut(tiling, 1, 2);
    Network *flows = patches_flows(&patches, cancel);
    const double links = flows ? (double)network_links(flows) : INFINITY;
    double work = INFINITY;
    if (flows) {
        State *state = patches_states(&patches);
        free(flows->place);
        flows->axes = MAX_REALS + 1;
        flows->place = allocate((size_t)patches.count * flows->axes, sizeof(int));
        for (int i = 0; i < patches.count; i++) {
            memcpy(flows->place + i * flows->axes, state[i].count, MAX_REALS * sizeof(int));
            flows->place[i * flows->axes + MAX_REALS] = patches.patch[i].tile->level;
        }
        work = WORK_OF_HALVING * network_elimination_work(flows);
        free(state);
    }
    network_free(flows);
    free(patches.patch);
    const Nats depth = bottleneck_depth(tiling);
    const Seconds once = SECONDS_OF_WORK * work + SECONDS_OF_PATCH * patches.count;
    const Seconds iterating = depth < ITERATED_DEPTH ? SECONDS_OF_ITERATING * links : INFINITY;
    return (SolvingTime){SECONDS_OF_LINK * links + once * fmin(3 + depth / 7, 8),
                         SECONDS_OF_LINK * links + fmin(1.2 * once, iterating)};
}

/* In many dimensions the energy is steep about a well's shell, where rough tiles would miss the
 * kink of the acceptance. Its slope there is √(dimensions · curvature). */
static double roughest_tiles(const Chain *chain)
{
    const Model *model = &chain->model;
    const PlaneWalk walk = plane_walk(chain, chain->ladder.count - 1);
    double coarseness = ROUGHEST_TILES;
    for (int i = 0; model->spec.folded_axes && i < model->well_count; i++) {
        const Point beside = {model->wells[i].peak.real[0], walk.width};
        const Nats bend = walk.width * fabs(plane_slope(&walk, beside, 1e-3 * walk.width).y);
        coarseness = fmin(coarseness, ROUGH_STRIDE / sqrt(model->spec.folded_axes * bend));
    }
    return fmax(coarseness, RESOLVED);
}

/* NULL unless it is affordable, or as the last resort, unless its gap and escape time are. `time`
 * receives what all the answers would take. */
static Tiling *try_tiling(const Tiling *plan, Seconds *time, const Cancel *cancel)
{
    Tiling *tiling = tiling_new(plan, cancel);
    const SolvingTime taken =
        tiling ? solving_time(tiling, cancel) : (SolvingTime){INFINITY, INFINITY};
    *time = taken.all;
    const bool last_resort =
        plan->omits.basin_rims && plan->coarseness == roughest_tiles(plan->chain);
    if ((last_resort ? taken.least : taken.all) <= MOST_SECONDS)
        return tiling;
    tiling_free(tiling);
    return NULL;
}

/* Replaces the tiling with the plan's, if that is affordable. */
static bool improve(Tiling **tiling, const Tiling *plan, Seconds *time, const Cancel *cancel)
{
    Tiling *finer = try_tiling(plan, time, cancel);
    if (finer) {
        tiling_free(*tiling);
        *tiling = finer;
    }
    return finer;
}

/* The roughest comes first, as it tells soonest what is out of reach. */
Tiling *tiling_choose(const Chain *chain, PlaneBox box, const Cancel *cancel)
{
    static const struct {
        double coarseness;
        bool omits_rims;
    } ways[] = {{RESOLVED, false}, {RESOLVED, true}, {ROUGH_TILES, true}};
    Tiling plan = {.chain = chain,
                   .box = box,
                   .coarseness = roughest_tiles(chain),
                   .omits.basin_rims = true,
                   .end_level = chain->ladder.count};
    Seconds roughest, time = INFINITY;
    Tiling *tiling = try_tiling(&plan, &roughest, cancel);
    /* Heat leaves a ladder few tails to give up. */
    plan.omits.tails = !tiling && chain->ladder.count <= 2;
    if (plan.omits.tails)
        tiling = try_tiling(&plan, &roughest, cancel);
    for (int i = 0; i < LENGTH(ways); i++) {
        plan.coarseness = ways[i].coarseness;
        plan.omits.basin_rims = ways[i].omits_rims;
        const double growth = pow(roughest_tiles(chain) / plan.coarseness, 2.5);
        if (growth >= 1 && growth * roughest < MOST_SECONDS &&
            improve(&tiling, &plan, &time, cancel))
            break;
    }
    while (time < CHEAP_SECONDS && (plan.coarseness *= FINER) > FINEST_TILES)
        improve(&tiling, &plan, &time, cancel);
    return tiling;
}

/* Which tiles are split. Each rule holds one source of error to the square of the coarseness, and
 * eases as a tile's cost grows. */
#include "tiles.h"

#include "metastab/base/system.h"

#include <stdlib.h>

enum { MOST_ROUNDS = 80 };
#define FULL_COST 2.0        /* up to it, no rule eases */
#define ROUGH_LEVEL_COST 4.0 /* up to it, rough tiles are matched from level to level */
#define RIM_COST 5.0         /* up to it, sizes do not change across a rim */
/* In nats; points on a sharper one would make wells and gaps of their own. */
#define WIDEST_CREST 5.0
#define SMOOTH_SEAM 0.1    /* nats of bend, below which two branches meet without a jump */
#define CUSP_BENDS 5.0     /* a cusp does as much harm as a curve with this much less bend */
#define STAND_IN_BENDS 2.5 /* and a stand-in proposal as much as one with this much more */
#define RIM_SHARE 0.25     /* of the usual side, where a stand-in proposal meets a rim or a wall */

/* Up to it, sizes change only every other tile. */
static Nats graded_cost(const Tiling *tiling)
{
    return is_rough(tiling) ? 6 : 8;
}

static double true_width(const Tiling *tiling, const PlaneTile *tile)
{
    return tiling->walk[tile->level].width;
}

static bool is_resolved(const Tiling *tiling, const PlaneTile *tile)
{
    return tile->width == true_width(tiling, tile);
}

/* What is added to the variance falls with the square of the side, as all other errors do. On a rim
 * it stays, so that extrapolation takes out the lattice's own error in the flow across. */
double tile_kernel_width(const Tiling *tiling, const PlaneTile *tile, int pieces)
{
    const double width = true_width(tiling, tile);
    const int shrink = tile->across && tile->cost < graded_cost(tiling) ? 1 : pieces * pieces;
    return sqrt(width * width + (tile->width * tile->width - width * width) / shrink);
}

/* About the width of the zone's mass, or of the whole basin's if the zone is a mere strip of it. */
static double mass_extent(const Tiling *tiling, const PlaneTile *tile)
{
    const LevelZone *own = &tiling->zone[tile->zone];
    double area = own->area;
    for (const LevelZone *zone = tiling->zone; zone < tiling->zone + tiling->zone_count; zone++)
        if (zone->level == own->level && zone->zone.basin == own->zone.basin)
            area = fmax(area, zone->area);
    return sqrt(area);
}

/* Whether the rim of S runs through the tile, and S is too small to be drawn with its chords. */
static bool blurs_home(const Tiling *tiling, const PlaneTile *tile, double allowed)
{
    if (tile->other_zone == NO_ZONE ||
        tiling->zone[tile->zone].zone.home == tiling->zone[tile->other_zone].zone.home)
        return false;
    double area = 0;
    for (const LevelZone *zone = tiling->zone; zone < tiling->zone + tiling->zone_count; zone++)
        if (zone->level == tile->level && zone->zone.home)
            area = fmax(area, zone->area);
    return tile->side > 0.55 * allowed * sqrt(area);
}

static bool meets_jump(const Tiling *tiling, const PlaneTile *tile)
{
    return tile->seam > SMOOTH_SEAM ||
           (tiling->walk[tile->level].level.d != 0 && tile->other_zone != NO_ZONE &&
            tiling->zone[tile->zone].zone.log_volume !=
                tiling->zone[tile->other_zone].zone.log_volume);
}

static bool is_too_coarse(const Tiling *tiling, const PlaneTile *tile)
{
    /* An endless one is a thin wall or a thin way, or merely a corner. */
    if (isinf(tile->crest) ? tile->cost < graded_cost(tiling) : tile->crest > WIDEST_CREST)
        return true;
    /* From a steep place, no stand-in makes the first move as the chain does. */
    if (tiling->starts_steep && !is_resolved(tiling, tile) &&
        square_separation(tiling->path[0].at, tile->centre, tile->side) <
            pow(JUMP_REACH * true_width(tiling, tile), 2))
        return true;
    const double allowed = tiling->coarseness * exp(fmax(tile->cost - FULL_COST, 0) / 4);
    const double bend = pow(1.35 * allowed, 2), width = true_width(tiling, tile);
    const double extent = mass_extent(tiling, tile);
    const bool resolved = is_resolved(tiling, tile);
    const double swell = resolved ? 1 : tiling->resolved * tile->width / tile->side;
    const int folded = tiling->chain->model.spec.folded_axes;
    const bool on_path = folded && tile->path_cost < graded_cost(tiling) &&
                         tile->centre.y > 0.7 * sqrt(folded) * width;
    /* A density that vanishes at a wall has no end of bend there, but little mass. */
    const double ease = tile->near_wall && !on_path ? 1 + pow(0.2 * extent / tile->side, 2) : 1;
    const double care =
        !resolved && tile->cost < FULL_COST && !tiling->omits.basin_rims ? STAND_IN_BENDS : 1;
    if (fmax(care * tile->smooth_bend, tile->bend / CUSP_BENDS) * swell * swell > ease * bend &&
        tile->cost < graded_cost(tiling))
        return true;
    if (tile->side > 0.55 * allowed * extent ||
        (tile->cost < FULL_COST && blurs_home(tiling, tile, 0.6 * allowed)))
        return true;
    const double crossing = tiling->coarseness * exp(fmax(tile->crossing_cost - FULL_COST, 0) / 4);
    if (tile->slope * tile->side > 2 * ease * crossing)
        return true;
    if (tile->side <= 1.001 * allowed * width)
        return false;
    /* In a narrow way, or where the chain may leap a wall, no stand-in will do. */
    if (tile->meets_wall && tile->cost < RIM_COST &&
        (tile->between_walls || (tile->across && tile->crossing_cost < FULL_COST)) &&
        tile->slope * tile->side < 1)
        return true;
    if (tile->across || (tile->meets_wall && tile->slope * tile->side < 1)) {
        const double share = RIM_SHARE * allowed / swell;
        if (resolved || meets_jump(tiling, tile) || tile->side > 0.55 * share * extent ||
            (tile->across && (tile->bend > share * share || tile->slope * tile->side > 2 * share)))
            return tile->cost < graded_cost(tiling);
    }
    return !resolved && tile->path_cost < FULL_COST && !folded &&
           tile_refusing_slope(tiling, tile) * width > STEEP;
}

/* Samples can miss a narrow well or pass, or a small S round the start. */
static void find_point(Tiling *tiling, int level, Point point, bool with_zone)
{
    PlaneTile *tile = tile_at(tiling, level, point);
    const int zone = tile ? tiling_zone_at(tiling, level, point) : NO_ZONE;
    if (zone == NO_ZONE)
        return;
    const bool unseen = with_zone && zone != tile->zone && zone != tile->other_zone;
    tile->splits |= plane_height(&tiling->walk[level], point) > tile->top + 1 ||
                    (unseen && tile->side > 1e-4 * true_width(tiling, tile));
}

/* Neighbours differ by a factor of two at most, or a stand-in proposal would not fit both. A change
 * of level loses the place within a tile, so that must not outrun the moves either. */
static void grade(const Tiling *tiling, PlaneTile *tile)
{
    tile->near_wall = tile->meets_wall;
    bool walled[DIRECTIONS] = {0};
    for (int i = 0; i < 2 * DIRECTIONS; i++) {
        const bool far = i >= DIRECTIONS;
        PlaneTile *other = tile_beside(tiling, tile, i % DIRECTIONS, far ? 2.6 : 0.6);
        const bool wall = !other || other->meets_wall;
        tile->near_wall |= wall;
        walled[i % DIRECTIONS] |= !other || other->zone == NO_ZONE;
        tile->meets_wall |= !far && (!other || (wall && other->zone == NO_ZONE));
        if (other && (!far || tile->cost < graded_cost(tiling)))
            other->splits |= other->side > 2.5 * tile->side;
    }
    tile->between_walls = (walled[0] && walled[2]) || (walled[1] && walled[3]) ||
                          (walled[4] && walled[6]) || (walled[5] && walled[7]);
    /* Across a rim they are equal, as the flow through it is right only for jumps of one width. */
    if (tile->across && tile->across->crossing_cost < RIM_COST) {
        PlaneTile *larger = tile->side > tile->across->side ? tile : tile->across;
        larger->splits |= tile->side != tile->across->side && !is_resolved(tiling, larger);
    }
    const Nats level_cost = is_rough(tiling) ? ROUGH_LEVEL_COST : graded_cost(tiling);
    for (int level = tile->level - 1; level <= tile->level + 1; level += 2) {
        PlaneTile *other = tile_at(tiling, level, tile->centre);
        if (other && other->kept && tile->crossing_cost < level_cost)
            other->splits |= other->side > 1.5 * tile->side && !is_resolved(tiling, other);
    }
}

/* Returns whether any tile was split. */
static bool refine(Tiling *tiling)
{
    const Model *model = &tiling->chain->model;
    tiling_list_leaves(tiling);
    tiling_find_costs(tiling);
    for (int i = 0; i < tiling->leaf_count; i++)
        if (tiling->leaf[i]->kept) {
            grade(tiling, tiling->leaf[i]);
            tiling->leaf[i]->splits |= is_too_coarse(tiling, tiling->leaf[i]);
        }
    for (int level = tiling->first_level; level < tiling->end_level; level++) {
        find_point(tiling, level, plane_start(tiling->chain), true);
        for (const Well *well = model->wells; well < model->wells + model->well_count; well++)
            find_point(tiling, level, (Point){well->peak.real[0], well->peak.real[1]}, true);
        for (const WellPass *pass = model->passes; pass < model->passes + model->pass_count; pass++)
            find_point(tiling, level, (Point){pass->at.real[0], pass->at.real[1]}, false);
    }
    const int count = tiling->count;
    for (int i = 0; i < count; i++)
        if (tiling->tile[i].splits && !tiling->tile[i].quarter)
            tiling_split(tiling, &tiling->tile[i]);
    return tiling->count > count;
}

Tiling *tiling_new(const Tiling *plan, const Cancel *cancel)
{
    Tiling *tiling = allocate_copy(plan, sizeof *plan);
    tiling->resolved = fmax(tiling->coarseness, RESOLVED);
    for (int level = tiling->first_level; level < tiling->end_level; level++)
        tiling->walk[level] = plane_walk(tiling->chain, level);
    tiling_plant(tiling);
    if (!tiling->rim_only)
        tiling_trace_paths(tiling);
    /* A first look all over the box. */
    for (int i = 0, first_look = 21 * tiling->count; i < first_look && i < tiling->count; i++)
        tiling_split(tiling, &tiling->tile[i]);
    for (int round = 0; round < MOST_ROUNDS && !tiling->overflows && !cancelled(cancel); round++)
        if (!refine(tiling) && !tiling->overflows)
            return tiling;
    tiling_free(tiling);
    return NULL;
}

void tiling_free(Tiling *tiling)
{
    if (!tiling)
        return;
    free(tiling->tile);
    free((void *)tiling->leaf);
    free(tiling);
}

/* The stationary flows between patches.
 *
 * Where tiles are wider than the proposal, a jump κ times as long, made κ² times less often, stands
 * in for it. It is accepted as the true jump about the same midpoint is, so that the diffusion is
 * the chain's own in every direction. */
#include "patches.h"

#include "metastab/markov/vector.h"

#include <stdlib.h>

#define MOST_FLOWS 3.5e5 /* among whole tiles; quarters have sixteen times as many */
#define FAINT_RATE (JUMP_REACH * JUMP_REACH / 2) /* nats below the likeliest proposal */

typedef struct {
    const Patchwork *patches;
    Network *flows;
    double *cover; /* by patch near a wall: the share of its proposal that lands on patches */
} FlowMaker;

/* ln(sinh(z/2) / (z/2)) */
static Nats log_sinhc(Nats z)
{
    z = fabs(z);
    return z < 0.3 ? z * z / 24 : z / 2 + log(-expm1(-z) / z);
}

static Nats kink_stride(const PlaneWalk *walk, const TilePatch *a, const TilePatch *b)
{
    return fmax(plane_stride(walk, a->slope, a->side), plane_stride(walk, b->slope, b->side));
}

/* Down a slope, the long jump is given the true drift (Scharfetter and Gummel). Where the slope is
 * great, the lower end sets the flow, and not the midpoint. */
static Nats stretched_flow(const PlaneWalk *walk, const TilePatch *a, const TilePatch *b,
                           double stretch)
{
    const Point from = a->centre.at, to = b->centre.at;
    const Foothold near = plane_foothold(walk, point_along(from, to, 0.5 - 0.5 / stretch));
    const Foothold far = plane_foothold(walk, point_along(from, to, 0.5 + 0.5 / stretch));
    const Nats flow = plane_flow(walk, &near, &far, kink_stride(walk, a, b) / stretch);
    if (flow == -INFINITY)
        return flow;
    const Nats rise = b->centre.height - a->centre.height;
    const Nats bulge = (near.height + far.height - a->centre.height - b->centre.height) / 2;
    const Nats counted = bulge < 0 ? bulge : fmin(bulge / (1 + rise * rise / 64), 2);
    return flow + counted - bulge + log_sinhc(far.height - near.height) - log_sinhc(rise) -
           4 * log(stretch);
}

/* A stretched jump has the drift of its midpoint, which may be a good deal less. */
static bool reaches(const TilePatch *from, const TilePatch *to, double stretch, double reach)
{
    const Point mean = {from->centre.at.x + stretch * from->shift.x,
                        from->centre.at.y + stretch * from->shift.y};
    const Point lesser = point_along(from->centre.at, mean, 0.5 + 0.5 / stretch);
    return point_separation(mean, to->centre.at) < reach * reach ||
           point_separation(lesser, to->centre.at) < reach * reach;
}

/* Whether a long jump between two zones may be one by which the chain crosses. */
static bool may_leap(const TilePatch *from, const TilePatch *to, double width)
{
    const Nats spare = from->centre.height - fmax(from->tile->least_flow, to->tile->least_flow);
    return spare > 0 && reaches(from, to, 1, width * sqrt(2 * spare));
}

/* A stretched jump must not pass over a wall, nor over a ridge that takes smaller tiles. */
static bool is_barred(const Tiling *tiling, const TilePatch *a, const TilePatch *b)
{
    const int level = a->tile->level;
    const double length = sqrt(point_separation(a->centre.at, b->centre.at));
    const double least = a->zone == b->zone ? 0 : fmin(a->tile->side, b->tile->side) / 2.5;
    for (double gone = a->side / 2; gone < length;) {
        const Point at = point_along(a->centre.at, b->centre.at, gone / length);
        const PlaneTile *tile = tile_at(tiling, level, at);
        if (!tile || tile->side < least ||
            (tile->meets_wall && plane_height(&tiling->walk[level], at) == -INFINITY))
            return true;
        gone += fmin(tile->side, a->side) / 2;
    }
    return false;
}

static void link_move(FlowMaker *maker, int i, int j)
{
    const Tiling *tiling = maker->patches->tiling;
    const TilePatch *a = &maker->patches->patch[i], *b = &maker->patches->patch[j];
    const PlaneWalk *walk = &tiling->walk[a->tile->level];
    const bool crosses = a->zone != b->zone;
    /* The mean keeps the diffusion even where the sides change. */
    const double width = a->is_start   ? a->width
                         : b->is_start ? b->width
                         : crosses     ? fmin(a->width, b->width)
                                       : (a->width + b->width) / 2;
    const double stretch = width / walk->width, reach = JUMP_REACH * width;
    const bool walled = (a->tile->near_wall || b->tile->near_wall) && stretch > 1;
    if ((walled || (crosses && stretch > 1)) && is_barred(tiling, a, b))
        return;
    if (walled) {
        const Nats spread = -point_separation(a->centre.at, b->centre.at) / (2 * width * width);
        maker->cover[i] += exp(b->log_area + spread) / (2 * M_PI * width * width);
        maker->cover[j] += exp(a->log_area + spread) / (2 * M_PI * width * width);
    }
    if (tiling->rim_only && !crosses)
        return;
    const bool leaps = crosses && may_leap(a, b, width) && may_leap(b, a, width);
    if (!leaps && !reaches(a, b, stretch, reach) && !reaches(b, a, stretch, reach))
        return;
    const Nats flow = stretch > 1 + 1e-9
                          ? stretched_flow(walk, a, b, stretch)
                          : plane_flow(walk, &a->centre, &b->centre, kink_stride(walk, a, b));
    const Nats lower = fmin(a->centre.height, b->centre.height);
    if (flow + log(2 * M_PI * width * width * stretch * stretch) > lower - FAINT_RATE - 3 ||
        (leaps && flow > -INFINITY))
        network_link(maker->flows, i, j, flow + a->log_area + b->log_area);
}

/* From the smaller of two patches that overlap, to the larger. */
static void link_change(FlowMaker *maker, int i, int level)
{
    const Tiling *tiling = maker->patches->tiling;
    const TilePatch *patches = maker->patches->patch, *own = &patches[i], *nearest = NULL;
    const Point at = own->centre.at;
    const PlaneTile *tile = tile_at(tiling, level, at);
    if (!tile)
        return;
    const double larger = own->is_start ? 0 : tile->side - own->tile->side;
    if (larger < 0 || (larger == 0 && level < own->tile->level))
        return;
    for (const TilePatch *other = patches + tile->first_patch;
         other < patches + tile->first_patch + tile->patch_count; other++)
        if (other->is_start == own->is_start &&
            same_zone(tiling->zone[other->zone].zone, tiling->zone[own->zone].zone) &&
            (!nearest ||
             point_separation(other->centre.at, at) < point_separation(nearest->centre.at, at)))
            nearest = other;
    if (!nearest)
        return;
    const PlaneWalk *walk = &tiling->walk[level];
    const Nats there = fmin(plane_height(walk, at), nearest->centre.height + 1);
    const double share = fabs(walk->level.t / tiling->walk[own->tile->level].level.t - 1);
    const Nats stride = share * own->side * fmax(fabs(own->slope.x), fabs(own->slope.y));
    network_link(maker->flows, i, (int)(nearest - patches),
                 lattice_min(own->centre.height, there, own->is_start ? 0 : stride) +
                     (own->is_start ? fmin(own->log_area, nearest->log_area) : own->log_area));
}

/* A long jump runs into a wall more often than the true one, so those that miss it make up for it.
 */
static void mend_walls(const FlowMaker *maker)
{
    const Patchwork *patches = maker->patches;
    Network *flows = maker->flows;
    for (int i = 0; i < patches->count; i++) {
        const TilePatch *patch = &patches->patch[i];
        const double own = exp(patch->log_area) / (2 * M_PI * patch->width * patch->width);
        const double truth = 1 / patch_stretch(patches->tiling, patch);
        maker->cover[i] = patch->tile->near_wall
                              ? log(truth + (1 - truth) / fmin(fmax(maker->cover[i] + own, 0.2), 1))
                              : 0;
    }
    for (int i = 0; i < patches->count; i++)
        for (size_t link = flows->first[i]; link < flows->first[i + 1]; link++)
            if (patches->patch[i].tile->level == patches->patch[flows->to[link]].tile->level)
                flows->rate[link] += (maker->cover[i] + maker->cover[flows->to[link]]) / 2;
}

/* How far from a patch the other end of a link can be, if it is the one with the longer reach. */
static double longest_link(const Tiling *tiling, const TilePatch *patch)
{
    const double shift = hypot(patch->shift.x, patch->shift.y);
    const Nats spare = fmax(patch->centre.height - patch->tile->least_flow, 0);
    return fmax(JUMP_REACH, sqrt(2 * spare)) * patch->width +
           2 * shift * patch_stretch(tiling, patch);
}

Network *patches_flows(const Patchwork *patches, const Cancel *cancel)
{
    const TilePatch *patch = patches->patch;
    const int count = patches->count;
    FlowMaker maker = {patches, network_new(count, 0), vector_new(count)};
    double *x = vector_new(3 * count), *y = x + count, *reach = y + count;
    for (int i = 0; i < count; i++) {
        x[i] = patch[i].centre.at.x;
        y[i] = patch[i].centre.at.y;
        reach[i] = pow(longest_link(patches->tiling, &patch[i]), 2);
    }
    const double most = MOST_FLOWS * pow(patches->pieces, 4);
    int i = 0;
    for (int end = 0; i < count && maker.flows->first[i] < most && !cancelled(cancel); i++) {
        const int level = patch[i].tile->level;
        while (end < count && patch[end].tile->level == level)
            end++;
        network_begin_row(maker.flows, i);
        for (int j = i + 1; j < end; j++) {
            const double apart = (x[j] - x[i]) * (x[j] - x[i]) + (y[j] - y[i]) * (y[j] - y[i]);
            if (apart < reach[i] || apart < reach[j])
                link_move(&maker, i, j);
        }
        link_change(&maker, i, level - 1);
        link_change(&maker, i, level + 1);
    }
    if (i == count)
        mend_walls(&maker);
    else
        network_free(maker.flows);
    free(maker.cover);
    free(x);
    return i == count ? maker.flows : NULL;
}

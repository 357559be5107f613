#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include "patches.h"

#include <stdlib.h>

#define MASS_TOLERANCE 0.02

/* Each flow both ways, over the mass that it leaves. */
static Network *flows_to_rates(const Patchwork *patches, const Network *forward)
{
    Network *backward = network_reversed(forward), *rates = network_new(patches->count, 0);
    const Network *flows[] = {backward, forward};
    for (int i = 0; i < patches->count; i++) {
        network_begin_row(rates, i);
        const Nats mass = patch_log_mass(&patches->patch[i]);
        for (int way = 0; way < LENGTH(flows); way++)
            for (size_t link = flows[way]->first[i]; link < flows[way]->first[i + 1]; link++)
                network_link(rates, i, flows[way]->to[link], exp(flows[way]->rate[link] - mass));
    }
    network_free(backward);
    return rates;
}

/* Where the quadrature has a patch left more than surely, its links are slowed both ways. */
static void cap_rates(const Patchwork *patches, Network *rates)
{
    const Chain *chain = patches->tiling->chain;
    double *total = vector_new(rates->size);
    for (int i = 0; i < rates->size; i++)
        for (size_t link = rates->first[i]; link < rates->first[i + 1]; link++) {
            const bool moves =
                patches->patch[i].tile->level == patches->patch[rates->to[link]].tile->level;
            total[i] += rates->rate[link] * (moves ? chain->schedule.move_share : 0.25);
        }
    for (int i = 0; i < rates->size; i++)
        for (size_t link = rates->first[i]; link < rates->first[i + 1]; link++)
            if (total[i] > 1 || total[rates->to[link]] > 1)
                rates->rate[link] /= fmax(total[i], total[rates->to[link]]);
    free(total);
}

/* Only the patches that the start can reach get a weight. */
static void weigh_reachable(Sites *sites, const Patchwork *patches)
{
    const Ladder *ladder = &sites->chain->ladder;
    const Network *rates = sites->rates;
    for (int i = 0; i < ladder->count * sites->count; i++)
        sites->log_weight[i] = -INFINITY;
    int *queue = allocate((size_t)sites->count, sizeof *queue), count = 0;
    bool *seen = allocate((size_t)sites->count, sizeof *seen);
    seen[queue[count++] = sites->start] = true;
    for (int done = 0; done < count; done++) {
        const int site = queue[done], level = patches->patch[site].tile->level;
        sites->log_weight[level * sites->count + site] =
            patch_log_mass(&patches->patch[site]) - ladder->log_weight[level];
        for (size_t link = rates->first[site]; link < rates->first[site + 1]; link++)
            if (!seen[rates->to[link]])
                seen[queue[count++] = rates->to[link]] = true;
    }
    free(queue);
    free(seen);
}

/* False where the tiles have missed some of the mass, or the way to it. */
static bool holds_the_mass(const Sites *sites)
{
    const Model *model = &sites->chain->model;
    const Ladder *ladder = &sites->chain->ladder;
    for (int level = 0; level < ladder->count; level++) {
        Nats mass = -INFINITY;
        for (int site = 0; site < sites->count; site++)
            mass = log_add(mass, sites_log_weight(sites, level, site));
        if (fabs(mass - model->type->log_mass(model, ladder->level[level], REGION_ALL)) >
            MASS_TOLERANCE)
            return false;
    }
    return true;
}

static Network *level_moves(const Sites *sites, int level, const Cancel *cancel)
{
    (void)cancel;
    const Network *rates = sites->rates;
    Network *moves = network_new(sites->count, 0);
    for (int site = 0; site < sites->count; site++) {
        network_begin_row(moves, site);
        if (!sites_leads(sites, level, site))
            continue;
        for (size_t link = rates->first[site]; link < rates->first[site + 1]; link++)
            if (sites_leads(sites, level, rates->to[link]))
                network_link(moves, site, rates->to[link], rates->rate[link]);
    }
    return moves;
}

static Sites *make_sites(const Patchwork *patches, const Network *flows)
{
    const Tiling *tiling = patches->tiling;
    const int count = patches->count;
    Sites *sites = allocate(1, sizeof *sites);
    *sites = (Sites){.chain = tiling->chain,
                     .count = count,
                     .start = patches->start,
                     .pieces = patches->pieces,
                     .state = patches_states(patches),
                     .log_weight = vector_new(tiling->end_level * count),
                     .axes = MAX_REALS,
                     .moves = level_moves,
                     .row = plane_row,
                     .is_rough = is_rough(tiling),
                     .omits = tiling->omits,
                     .patch = allocate((size_t)count, sizeof(SitePatch)),
                     .rates = flows_to_rates(patches, flows)};
    for (int i = 0; i < count; i++) {
        const TilePatch *patch = &patches->patch[i];
        sites->patch[i] = (SitePatch){patch->is_start ? 0 : patch->side, exp(patch->log_area),
                                      patch_stretch(tiling, patch)};
    }
    cap_rates(patches, sites->rates);
    weigh_reachable(sites, patches);
    return sites;
}

static Sites *sites_on(Tiling *tiling, int pieces, const Cancel *cancel)
{
    const Patchwork patches = patches_cut(tiling, pieces, pieces);
    const bool starts =
        patches.start >= 0 && patches.patch[patches.start].tile->level == tiling->end_level - 1;
    Network *flows = starts ? patches_flows(&patches, cancel) : NULL;
    Sites *sites = flows ? make_sites(&patches, flows) : NULL;
    network_free(flows);
    free(patches.patch);
    if (sites && pieces > 1 && !holds_the_mass(sites)) {
        sites_free(sites);
        return NULL;
    }
    return sites;
}

Sites *plane_cells(const Chain *chain, PlaneBox box, int pieces, const Cancel *cancel)
{
    Tiling *tiling = tiling_choose(chain, box, cancel);
    Sites *sites = tiling ? sites_on(tiling, pieces, cancel) : NULL;
    if (sites && pieces > 1)
        sites->coarser = sites_on(tiling, 1, cancel);
    tiling_free(tiling);
    return sites;
}

/* A stand-in jump crosses a rim as many times less often as it is longer. */
static Nats flow_across_rim(Tiling *tiling, int pieces, Nats so_far, const Cancel *cancel)
{
    const Patchwork patches = patches_cut(tiling, pieces, pieces);
    Network *flows = patches_flows(&patches, cancel);
    Nats total = flows ? so_far : NAN;
    for (int i = 0; flows && i < patches.count; i++)
        for (size_t link = flows->first[i]; link < flows->first[i + 1]; link++) {
            const TilePatch *a = &patches.patch[i], *b = &patches.patch[flows->to[link]];
            if (tiling->zone[a->zone].zone.home != tiling->zone[b->zone].zone.home)
                total = log_add(total, flows->rate[link] + log(fmin(patch_stretch(tiling, a),
                                                                    patch_stretch(tiling, b))));
        }
    network_free(flows);
    free(patches.patch);
    /* Over a wide gap, the jumps between centres fall too far short of those between edges. */
    return total == -INFINITY && tiling->bottleneck > -INFINITY ? NAN : total;
}

Nats plane_flow_from_home(const Chain *chain, PlaneBox box, int level, Nats so_far,
                          const Cancel *cancel)
{
    const PlaneWalk walk = plane_walk(chain, level);
    so_far += walk.weight;
    /* A rim is seldom longer than a thousand proposals. */
    Tiling plan = {.chain = chain,
                   .box = box,
                   .first_level = level,
                   .end_level = level + 1,
                   .rim_only = true,
                   .least_flow = so_far - log(1e3 * walk.width * walk.width)};
    Nats flow = NAN, discord = INFINITY;
    const double tries[] = {RESOLVED, FINER * RESOLVED};
    for (int i = 0; i < LENGTH(tries) && discord > MOST_RIM_DISCORD / 2; i++) {
        plan.coarseness = tries[i];
        Tiling *tiling = tiling_new(&plan, cancel);
        if (!tiling)
            break;
        const Nats coarse = flow_across_rim(tiling, 1, so_far, cancel);
        const Nats fine = isnan(coarse) ? NAN : flow_across_rim(tiling, 2, so_far, cancel);
        tiling_free(tiling);
        discord = fine == coarse ? 0 : fabs(fine - coarse);
        if (discord <= MOST_RIM_DISCORD)
            flow = fine == coarse ? fine : fine + (fine - coarse) / 3;
    }
    return flow - walk.weight;
}

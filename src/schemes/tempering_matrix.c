/* Tempering, or a single level: a node is a level and a site. */
#include "metastab/base/system.h"
#include "metastab/core/sites.h"

#include "schemes.h"

#include <stdlib.h>

/* `node_of` is the level's own row of the table by level and site. */
static void link_to_level(Mesh *mesh, int level, int site, int other, const int *node_of)
{
    const Sites *sites = mesh->sites;
    const Network *rates = sites->rates;
    if (rates) {
        for (size_t link = rates->first[site]; link < rates->first[site + 1]; link++) {
            const int to = node_of[(other - level) * sites->count + rates->to[link]];
            if (to >= 0)
                network_link(mesh->network, node_of[site], to, rates->rate[link] / 4);
        }
        return;
    }
    const Nats weight = sites_joint_weight(sites, level, site);
    for (int part = sites_after(sites, level, site) - 1; part >= site; part--) {
        const int to = node_of[(other - level) * sites->count + part];
        if (to >= 0)
            network_link(mesh->network, node_of[site], to,
                         exp(sites_log_weight(sites, level, part) - weight) *
                             sites->level_chance(sites, part, level, other) / 4);
    }
}

static void link_level(Mesh *mesh, int level, const Network *moves, const int *node_of)
{
    const Sites *sites = mesh->sites;
    const Ladder *ladder = &sites->chain->ladder;
    Network *network = mesh->network;
    const double share = sites->chain->schedule.move_share;
    for (int site = 0; site < sites->count; site++) {
        const int node = node_of[site];
        if (!sites_leads(sites, level, site))
            continue;
        mesh->site_of[node] = site;
        network->log_mass[node] =
            sites_joint_weight(sites, level, site) + ladder->log_weight[level];
        int *place = network->place + node * network->axes;
        sites_place(sites, site, place);
        if (network->axes > sites->axes)
            place[sites->axes] = level;
        network_begin_row(network, node);
        for (size_t link = moves->first[site]; link < moves->first[site + 1]; link++)
            network_link(network, node, node_of[moves->to[link]], share * moves->rate[link]);
        for (int other = level - 1; other <= level + 1; other += 2)
            if (other >= 0 && other < ladder->count)
                link_to_level(mesh, level, site, other, node_of);
    }
}

void tempering_link(Mesh *mesh, const Cancel *cancel)
{
    const Sites *sites = mesh->sites;
    const int levels = sites->chain->ladder.count, cold = (levels - 1) * sites->count;
    int *node_of = allocate((size_t)levels * sites->count, sizeof *node_of), size = 0;
    for (int i = 0; i < levels * sites->count; i++) {
        if (i == cold)
            mesh->first_cold = size;
        size += sites_leads(sites, i / sites->count, i % sites->count);
        node_of[i] = sites->log_weight[i] > -INFINITY ? size - 1 : -1;
    }
    mesh->network = network_new(size, sites->axes + (sites->axes && levels > 1));
    mesh->network->start = node_of[cold + sites->start];
    mesh->site_of = allocate((size_t)size, sizeof(int));
    for (int level = 0; level < levels && !cancelled(cancel); level++) {
        Network *moves = sites->moves(sites, level, cancel);
        link_level(mesh, level, moves, node_of + level * sites->count);
        network_free(moves);
    }
    free(node_of);
}

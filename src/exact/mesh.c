#include "mesh.h"
#include "models_for_now.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

#define MOST_NODES 1e6
#define MOST_LINKS 3e7
#define MOST_ROW_WORK 2e10

double mesh_state_count(const Chain *chain)
{
    const double sites = sites_allowed(&chain->model);
    return chain->spec.scheme->replicated ? pow(sites, chain->ladder.count)
                                          : sites * chain->ladder.count;
}

const char *mesh_obstacle(const Chain *chain)
{
    const Model *model = &chain->model;
    const bool swapping = chain->spec.scheme->replicated;
    if (model->type == &mixture_model)
        return !chain->move->proposal_width ? "this move's kernel has no closed form"
               : swapping                   ? "swapping on the real line has too many dimensions"
                                            : NULL;
    const double nodes =
        sites_can_list(model) ? mesh_state_count(chain) * chain->schedule.phases : NAN;
    if (!(nodes <= MOST_NODES))
        return chain->ladder.count > 1 ? "too many states: lower the size or the levels"
                                       : "too many states: lower the size";
    const double neighbours = !chain->move->local ? sites_allowed(model)
                              : model->type == &valley_model
                                  ? 2
                                  : int_min(model->spec.q, model->spec.n) * (model->spec.q - 1);
    const int moved = swapping && chain->schedule.phases == 1 ? chain->ladder.count : 1;
    if (nodes * moved * (neighbours + 1) > MOST_LINKS ||
        (!chain->move->local && chain->move->row_work(model) * chain->ladder.count > MOST_ROW_WORK))
        return "the transition matrix has too many entries";
    return NULL;
}

bool mesh_is_quick(const Chain *chain)
{
    const Model *model = &chain->model;
    if (mesh_obstacle(chain) || model->type == &mixture_model)
        return !mesh_obstacle(chain);
    if (!chain->move->local &&
        chain->move->row_work(model) * chain->ladder.count > MOST_ROW_WORK / 10)
        return false;
    const int axes = model->spec.q ? model->spec.q - 1 : 1;
    const int dimensions = chain->spec.scheme->replicated ? axes * chain->ladder.count
                                                          : axes + (chain->ladder.count > 1);
    return mesh_state_count(chain) * chain->schedule.phases <= (dimensions <= 2   ? 2.1e5
                                                                : dimensions == 3 ? 6e4
                                                                                  : 2e4);
}

/* `node_of` is the level's own row of the table by level and site. */
static void link_to_level(Mesh *mesh, int level, int site, int other, const int *node_of)
{
    const Sites *sites = mesh->sites;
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
    const double share = ladder->count > 1 ? 0.5 : 1;
    for (int site = 0; site < sites->count; site++) {
        const int node = node_of[site];
        if (!sites_leads(sites, level, site))
            continue;
        mesh->site_of[node] = site;
        network->log_mass[node] =
            sites_joint_weight(sites, level, site) + ladder->log_weight[level];
        int *place = network->place + node * network->axes;
        memcpy(place, sites->place + site * sites->axes, (size_t)sites->axes * sizeof *place);
        if (ladder->count > 1)
            place[sites->axes] = level;
        network_begin_row(network, node);
        for (size_t link = moves->first[site]; link < moves->first[site + 1]; link++)
            network_link(network, node, node_of[moves->to[link]], share * moves->rate[link]);
        for (int other = level - 1; other <= level + 1; other += 2)
            if (other >= 0 && other < ladder->count)
                link_to_level(mesh, level, site, other, node_of);
    }
}

/* Tempering, or a single level. */
static bool link_levels(Mesh *mesh, const Cancel *cancel)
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
    mesh->network = network_new(size, sites->axes + (levels > 1));
    mesh->network->start = node_of[cold + sites->start];
    mesh->site_of = allocate((size_t)size, sizeof(int));
    bool whole = true;
    for (int level = 0; whole && level < levels; level++) {
        Network *moves = sites->moves(sites, level, cancel);
        whole = moves;
        if (whole)
            link_level(mesh, level, moves, node_of + level * sites->count);
        network_free(moves);
    }
    free(node_of);
    return whole;
}

Mesh *mesh_new(const Chain *chain, int pieces, const Cancel *cancel)
{
    Mesh *mesh = allocate(1, sizeof *mesh);
    mesh->sites =
        chain->model.type == &mixture_model ? sites_cut(chain, pieces) : sites_list(chain);
    if (mesh->sites && (chain->spec.scheme->replicated ? mesh_link_swapping(mesh, cancel)
                                                       : link_levels(mesh, cancel))) {
        mesh->network->reversible = mesh->network->period == 1;
        network_normalise(mesh->network);
        return mesh;
    }
    mesh_free(mesh);
    return NULL;
}

void mesh_free(Mesh *mesh)
{
    if (!mesh)
        return;
    sites_free(mesh->sites);
    network_free(mesh->network);
    free(mesh->site_of);
    free(mesh);
}

bool *mesh_home(const Mesh *mesh)
{
    const Model *model = &mesh->sites->chain->model;
    bool *home = allocate((size_t)mesh->network->size, sizeof *home);
    for (int node = 0; node < mesh->network->size; node++)
        home[node] = model->type->is_home(model, mesh_state(mesh, node));
    return home;
}

#include "conditions.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/markov/evolution.h"
#include "metastab/markov/modes.h"
#include "metastab/markov/vector.h"

#include <stdlib.h>

enum { MOST_PARTS = 256 };
#define ONE_WELL "there is only one well"

Answer conditions_well_mixing(const Mesh *mesh, const Cancel *cancel)
{
    bool *home = mesh_home(mesh);
    Network *part = network_part(mesh->network, home, NULL);
    const ModelSpec *model = &mesh->sites->chain->model.spec;
    const bool in_pieces = model->home && model->type->first_state && !network_is_whole(part);
    Evolution *evolution = in_pieces ? NULL : evolution_new(part, modes_gap(part, cancel));
    const Answer time =
        in_pieces ? answer_none(IN_PIECES) : evolution_time_to(evolution, 0.25, cancel);
    evolution_free(evolution);
    network_free(part);
    free(home);
    return time;
}

int conditions_well_of(const Model *model, const State *state)
{
    const ModelExact *exact = model_exact(model->type);
    const int well = model->type->basin(model, state);
    return well != NO_WELL ? well : exact->nearest_well ? exact->nearest_well(model, state) : 0;
}

/* A new vector: each site's distance from the peak, in root-mean-square distances; NAN outside S.
 */
static double *distances_in_widths(const Sites *sites, const State *peak)
{
    const Model *model = &sites->chain->model;
    const int cold = sites->chain->ladder.count - 1;
    double *distance = vector_new(sites->count);
    Nats mass = -INFINITY, moment = -INFINITY;
    for (int site = 0; site < sites->count; site++) {
        const Nats weight = sites_log_weight(sites, cold, site);
        const bool home = model->type->is_home(model, &sites->state[site]) && weight > -INFINITY;
        distance[site] =
            home ? sqrt(state_separation(&model->spec, &sites->state[site], peak)) : NAN;
        if (home) {
            mass = log_add(mass, weight);
            moment = log_add(moment, weight + 2 * log(distance[site]));
        }
    }
    /* On a lattice no width is under one step, or V would leap by more than any rate can offset. */
    const double width = exp((moment - mass) / 2);
    vector_scale(distance, 1 / (sites->cell ? width : fmax(width, 2)), sites->count);
    return distance;
}

Answer conditions_drift(const Mesh *mesh, const Cancel *cancel)
{
    const Sites *sites = mesh->sites;
    const Model *model = &sites->chain->model;
    const State *peak = &model->wells[conditions_well_of(model, &model->start)].peak;
    if (model->type->name_of)
        return answer_none("the states have names, and no distance from a peak");
    if (!model->type->is_home(model, peak))
        return answer_none("S holds no peak");
    Network *moves = sites->moves(sites, sites->chain->ladder.count - 1, cancel);
    double *distance = distances_in_widths(sites, peak), least = INFINITY, before = NAN;
    for (int site = 0; site < sites->count; site++) {
        double shrinkage = 0;
        for (size_t link = moves->first[site]; link < moves->first[site + 1]; link++)
            if (!isnan(distance[moves->to[link]]) && moves->rate[link] > 0)
                shrinkage -= moves->rate[link] * expm1(distance[moves->to[link]] - distance[site]);
        least = distance[site] >= 2 ? fmin(least, shrinkage) : least;
        /* On a line the least is often at two widths, between the middles of two cells. */
        if (sites->cell && sites->axes == 1 && site > 0 &&
            (distance[site] - 2) * (distance[site - 1] - 2) < 0)
            least = fmin(least, shrinkage + (before - shrinkage) * (distance[site] - 2) /
                                                (distance[site] - distance[site - 1]));
        before = shrinkage;
    }
    free(distance);
    network_free(moves);
    if (sites->cell && least < -1)
        return answer_none("the tails are too heavy for a drift");
    return isfinite(least) ? answer_of(least) : answer_none("S is narrower than two widths");
}

Answer conditions_least_conductance(const Mesh *mesh, const Cancel *cancel)
{
    const Network *network = mesh->network;
    const Model *model = &mesh->sites->chain->model;
    Nats mass[MAX_WELLS], flow[MAX_WELLS], least = INFINITY;
    for (int well = 0; well < MAX_WELLS; well++)
        mass[well] = flow[well] = -INFINITY;
    int *basin = allocate((size_t)network->size, sizeof *basin);
    for (int node = 0; node < network->size; node++)
        basin[node] = model->type->basin(model, mesh_state(mesh, node));
    for (int node = 0; node < network->size && !cancelled(cancel); node++) {
        const int well = basin[node];
        if (well == NO_WELL)
            continue;
        Probability leaving = 0;
        for (size_t link = network->first[node]; link < network->first[node + 1]; link++)
            if (basin[network->to[link]] != well)
                leaving += network->rate[link] * mesh_stretch(mesh, node, network->to[link]);
        mass[well] = log_add(mass[well], network->log_mass[node]);
        if (leaving > 0)
            flow[well] = log_add(flow[well], network->log_mass[node] + log(leaving));
    }
    free(basin);
    int wells = 0;
    for (int well = 0; well < model->well_count; well++) {
        wells += mass[well] > -INFINITY;
        least = fmin(least, flow[well] - mass[well]);
    }
    return isfinite(least) || wells > 1 ? answer_of_log(least) : answer_none(ONE_WELL);
}

/* A new array of each node's part, numbered as they turn up; NULL if there are too many. */
static int *find_parts(const Mesh *mesh, int *count)
{
    const Sites *sites = mesh->sites;
    const Chain *chain = sites->chain;
    const int replicas = chain->schedule.replicas;
    if (pow(chain->model.well_count, replicas) > MOST_PARTS)
        return NULL;
    int *part = allocate((size_t)mesh->network->size, sizeof *part), number[MOST_PARTS] = {0};
    *count = 0;
    for (int node = 0; node < mesh->network->size; node++) {
        const int *site = mesh->site_of + (size_t)node * replicas;
        int trace = 0;
        for (int i = 0; i < replicas; i++)
            trace = trace * chain->model.well_count +
                    conditions_well_of(&chain->model, &sites->state[site[i]]);
        number[trace] = number[trace] ? number[trace] : ++*count;
        part[node] = number[trace] - 1;
    }
    return part;
}

static Answer projection_gap(const Mesh *mesh, const int *part, int count, const Cancel *cancel)
{
    const Network *network = mesh->network;
    Network *projection = network_new(count, 0);
    projection->reversible = true;
    double *rate = vector_new(count * count);
    for (int i = 0; i < count; i++)
        projection->log_mass[i] = -INFINITY;
    for (int node = 0; node < network->size; node++)
        projection->log_mass[part[node]] =
            log_add(projection->log_mass[part[node]], network->log_mass[node]);
    for (int node = 0; node < network->size; node++) {
        const Probability share = exp(network->log_mass[node] - projection->log_mass[part[node]]);
        for (size_t link = network->first[node]; link < network->first[node + 1]; link++)
            rate[part[node] * count + part[network->to[link]]] +=
                share * network->rate[link] * mesh_stretch(mesh, node, network->to[link]);
    }
    for (int i = 0; i < count; i++) {
        network_begin_row(projection, i);
        for (int j = 0; j < count; j++)
            if (j != i)
                network_link(projection, i, j, rate[i * count + j]);
    }
    const Answer gap = modes_gap(projection, cancel);
    network_free(projection);
    free(rate);
    return gap;
}

static Answer least_restriction_gap(const Mesh *mesh, const int *part, int count,
                                    const Cancel *cancel)
{
    const Network *network = mesh->network;
    bool *kept = allocate((size_t)network->size, sizeof *kept);
    Answer least = answer_of(1);
    for (int i = 0; i < count && !isnan(least.value) && !cancelled(cancel); i++) {
        for (int node = 0; node < network->size; node++)
            kept[node] = part[node] == i;
        Network *restriction = network_part(network, kept, NULL);
        const Answer gap = restriction->size > 1 ? modes_gap(restriction, cancel) : least;
        least = gap.value >= least.value ? least : gap;
        network_free(restriction);
    }
    free(kept);
    return least;
}

typedef Answer (*OfParts)(const Mesh *mesh, const int *part, int count, const Cancel *cancel);

static Answer on_parts(const Mesh *mesh, OfParts measure, const Cancel *cancel)
{
    int count;
    int *part = find_parts(mesh, &count);
    const Answer answer = !part        ? answer_none("too many traces")
                          : count == 1 ? answer_none(ONE_WELL)
                                       : measure(mesh, part, count, cancel);
    free(part);
    return isnan(answer.value) ? answer_none(answer.reason) : answer;
}

Answer conditions_projection_gap(const Mesh *mesh, const Cancel *cancel)
{
    return on_parts(mesh, projection_gap, cancel);
}

Answer conditions_restriction_gap(const Mesh *mesh, const Cancel *cancel)
{
    return on_parts(mesh, least_restriction_gap, cancel);
}

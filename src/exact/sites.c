/* The sites of a finite model. */
#include "sites.h"
#include "models_for_now.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include <stdlib.h>

#define MOST_LISTED 2e7

typedef struct {
    const Sites *sites;
    Network *network;
    int row;
} RowWriter;

/* The combinatorial number system, on the running sums of the later counts. */
static size_t rank_of(const Model *model, const State *state)
{
    if (model->type == &valley_model)
        return (size_t)(state->x + valley_of(&model->spec)->left);
    size_t rank = 0, sum = 0;
    for (int k = 1; k < model->spec.q; k++) {
        sum += (size_t)state->count[k];
        size_t product = sum, factorial = 1;
        for (int j = 1; j < k; j++) {
            product *= sum + j;
            factorial *= j + 1;
        }
        rank += k == 1 ? product : k == 2 ? product / 2 : product / factorial;
    }
    return rank;
}

static void write_link(void *context, const State *to, Probability probability)
{
    const RowWriter *writer = context;
    const int site = writer->sites->site_of[rank_of(&writer->sites->chain->model, to)];
    network_link(writer->network, writer->row, site, probability);
}

static Network *listed_moves(const Sites *sites, int level, const Cancel *cancel)
{
    const Chain *chain = sites->chain;
    RowWriter writer = {sites, network_new(sites->count, 0), 0};
    for (; writer.row < sites->count; writer.row++) {
        if (cancelled(cancel)) {
            network_free(writer.network);
            return NULL;
        }
        network_begin_row(writer.network, writer.row);
        chain->move->row(chain, chain->ladder.level[level], &sites->state[writer.row], write_link,
                         &writer);
    }
    return writer.network;
}

static Probability listed_level_chance(const Sites *sites, int site, int from, int to)
{
    return metropolis_chance(chain_level_ratio(sites->chain, &sites->state[site], from, to));
}

double sites_allowed(const Model *model)
{
    if (model->spec.restriction == RESTRICT_NONE || model->type == &mixture_model)
        return round(model->states);
    /* With no energy and no volume, each state weighs 1. */
    return round(exp(model->type->log_mass(model, (Level){.t = 0, .d = 1}, REGION_ALL)));
}

bool sites_can_list(const Model *model)
{
    return model->states <= MOST_LISTED;
}

static void place_sites(Sites *sites)
{
    const Model *model = &sites->chain->model;
    const bool line = model->type == &valley_model || model->spec.q == 2;
    sites->axes = line ? 1 : model->spec.q;
    sites->place = allocate((size_t)sites->count * sites->axes, sizeof(int));
    for (int site = 0; site < sites->count; site++)
        for (int axis = 0; axis < sites->axes; axis++)
            sites->place[site * sites->axes + axis] = line ? site : sites->state[site].count[axis];
}

Sites *sites_list(const Chain *chain)
{
    const Model *model = &chain->model;
    Sites *sites = allocate(1, sizeof *sites);
    *sites = (Sites){.chain = chain,
                     .state = allocate((size_t)sites_allowed(model), sizeof(State)),
                     .site_of = allocate((size_t)round(model->states), sizeof(int)),
                     .moves = listed_moves,
                     .level_chance = listed_level_chance};
    State state = model->type->first_state(model);
    do {
        const bool allowed = model_allows(model, &state);
        sites->site_of[rank_of(model, &state)] = allowed ? sites->count : -1;
        if (allowed)
            sites->state[sites->count++] = state;
    } while (model->type->next_state(model, &state));
    sites->start = sites->site_of[rank_of(model, &model->start)];
    place_sites(sites);

    Nats *log_weight = sites->log_weight = vector_new(chain->ladder.count * sites->count);
    for (int level = 0; level < chain->ladder.count; level++)
        for (int site = 0; site < sites->count; site++)
            *log_weight++ =
                model_log_weight(model, chain->ladder.level[level], &sites->state[site]);
    return sites;
}

int sites_after(const Sites *sites, int level, int site)
{
    do
        site++;
    while (site < sites->count && sites_follows(sites, level, site));
    return site;
}

Nats sites_joint_weight(const Sites *sites, int level, int site)
{
    Nats weight = -INFINITY;
    for (int part = sites_after(sites, level, site) - 1; part >= site; part--)
        weight = log_add(weight, sites_log_weight(sites, level, part));
    return weight;
}

void sites_free(Sites *sites)
{
    if (!sites)
        return;
    free(sites->state);
    free(sites->cell);
    free(sites->log_weight);
    free(sites->follows);
    free(sites->site_of);
    free(sites->place);
    free(sites);
}

/* Swapping: a node's digits, in base sites->count, are the replicas' sites from the hottest up, and
 * then the phase. */
#include "metastab/base/system.h"
#include "metastab/core/sites.h"

#include "schemes.h"

typedef struct {
    Mesh *mesh;
    int levels;
    Network *moves[MAX_LEVELS];
    int stride[MAX_LEVELS + 1]; /* of each digit; the last is the phase's */
    /* The row being written. Its links lead to `base` with some digits changed. */
    int node, base, *site;
} ReplicaProduct;

/* Each returns the chance that it changes the state. */
static Probability link_move(const ReplicaProduct *product, int level, Probability share)
{
    const Network *moves = product->moves[level];
    const int site = product->site[level];
    Probability total = 0;
    for (size_t link = moves->first[site]; link < moves->first[site + 1]; link++) {
        network_link(product->mesh->network, product->node,
                     product->base + (moves->to[link] - site) * product->stride[level],
                     share * moves->rate[link]);
        total += moves->rate[link];
    }
    return total;
}

static Probability link_swap(const ReplicaProduct *product, int pair, Probability share)
{
    const Sites *sites = product->mesh->sites;
    const int lower = product->site[pair], upper = product->site[pair + 1];
    if (lower == upper)
        return 0;
    const Probability chance = metropolis_chance(
        chain_swap_ratio(sites->chain, pair, &sites->state[lower], &sites->state[upper]));
    const int shift = (upper - lower) * (product->stride[pair] - product->stride[pair + 1]);
    network_link(product->mesh->network, product->node, product->base + shift, share * chance);
    return chance;
}

static void link_at_random(const ReplicaProduct *product)
{
    for (int level = 0; level < product->levels; level++)
        link_move(product, level, 0.5 / product->levels);
    for (int pair = 0; pair + 1 < product->levels; pair++)
        link_swap(product, pair, 0.5 / (product->levels - 1));
}

static void link_in_turn(const ReplicaProduct *product, int phase)
{
    const SwapTurn turn = even_odd_turn(product->levels, phase);
    const Probability changes =
        turn.is_move ? link_move(product, turn.level, 1) : link_swap(product, turn.level, 1);
    network_link(product->mesh->network, product->node, product->base, fmax(1 - changes, 0));
}

static void write_node(ReplicaProduct *product, int node)
{
    Mesh *mesh = product->mesh;
    const Sites *sites = mesh->sites;
    Network *network = mesh->network;
    const int states = product->stride[product->levels], phase = node / states;
    int *place = network->place + node * network->axes;
    product->site = mesh->site_of + (size_t)node * product->levels;
    for (int level = 0; level < product->levels; level++, place += sites->axes) {
        const int site = product->site[level] = node / product->stride[level] % sites->count;
        network->log_mass[node] += sites_log_weight(sites, level, site);
        sites_place(sites, site, place);
    }
    if (network->axes)
        *place = phase;
    product->node = node;
    product->base = (node + states) % network->size;
    network_begin_row(network, node);
    if (network->period > 1)
        link_in_turn(product, phase);
    else
        link_at_random(product);
}

void swapping_link(Mesh *mesh, const Cancel *cancel)
{
    const Sites *sites = mesh->sites;
    ReplicaProduct product = {.mesh = mesh, .levels = sites->chain->ladder.count, .stride = {1}};
    int start = 0;
    for (int level = 0; level < product.levels; level++) {
        product.moves[level] = sites->moves(sites, level, cancel);
        product.stride[level + 1] = product.stride[level] * sites->count;
        start += sites->start * product.stride[level];
    }
    const int size = product.stride[product.levels] * sites->chain->schedule.phases;
    mesh->network = network_new(size, sites->axes ? product.levels * sites->axes + 1 : 0);
    mesh->network->period = sites->chain->schedule.phases;
    mesh->network->start = start;
    mesh->site_of = allocate((size_t)size * product.levels, sizeof(int));
    for (int node = 0; node < size && !cancelled(cancel); node++)
        write_node(&product, node);
    for (int level = 0; level < product.levels; level++)
        network_free(product.moves[level]);
}

/* A small chain's whole transition matrix, scheme included, from its move's exact rows. It is built
 * from the definitions, and shares nothing with the kernels or the solvers' meshes. */
#ifndef METASTAB_TESTS_WHOLE_CHAIN_H
#define METASTAB_TESTS_WHOLE_CHAIN_H

#include "chains.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "schemes/schemes.h"

enum { MOST_SITES = 64 };

/* A node is level · sites + site or, under swapping, has a digit in base `sites` for each level. */
typedef struct {
    const Chain *chain;
    int sites, nodes, levels;
    bool swapping;
    State site[MOST_SITES];
} WholeChain;

static inline WholeChain whole_chain(const Chain *chain)
{
    WholeChain whole = {
        .chain = chain, .levels = chain->ladder.count, .swapping = chain->spec.scheme->replicated};
    State state = chain->model.type->first_state(&chain->model);
    do
        if (model_allows(&chain->model, &state)) {
            assert_true(whole.sites < MOST_SITES);
            whole.site[whole.sites++] = state;
        }
    while (chain->model.type->next_state(&chain->model, &state));
    whole.nodes = whole.swapping ? (int)pow(whole.sites, whole.levels) : whole.sites * whole.levels;
    return whole;
}

static inline int site_of(const WholeChain *whole, const State *state)
{
    for (int site = 0; site < whole->sites; site++)
        if (same_state(&whole->site[site], state))
            return site;
    fail_msg("a state that is not allowed");
    return 0;
}

static inline int place_value(const WholeChain *whole, int level)
{
    return whole->swapping ? (int)pow(whole->sites, level) : 1;
}

static inline int site_on(const WholeChain *whole, int node, int level)
{
    return node / place_value(whole, level) % whole->sites;
}

static inline int node_of(const WholeChain *whole, const Ensemble *ensemble, int walker)
{
    int node = 0;
    for (int replica = ensemble->replicas - 1; replica >= 0; replica--) {
        const State state = ensemble_state(ensemble, walker, replica);
        node = node * whole->sites + site_of(whole, &state);
    }
    return whole->swapping ? node : node + ensemble_level(ensemble, walker, 0) * whole->sites;
}

static inline Nats site_weight(const WholeChain *whole, int level, int site)
{
    const Chain *chain = whole->chain;
    return chain->ladder.log_weight[level] +
           model_log_weight(&chain->model, chain->ladder.level[level], &whole->site[site]);
}

static inline Nats node_weight(const WholeChain *whole, int node)
{
    if (!whole->swapping)
        return site_weight(whole, node / whole->sites, node % whole->sites);
    Nats sum = 0;
    for (int level = 0; level < whole->levels; level++)
        sum += site_weight(whole, level, site_on(whole, node, level));
    return sum;
}

typedef struct {
    const WholeChain *whole;
    int node, level;
    Probability picked, *row;
} RowInHand;

static inline void lead_to(const RowInHand *hand, int to, Probability chance)
{
    hand->row[to] += hand->picked * chance;
    hand->row[hand->node] -= hand->picked * chance;
}

static inline void add_move(void *context, const State *to, Probability chance)
{
    const RowInHand *hand = context;
    const int change = site_of(hand->whole, to) - site_on(hand->whole, hand->node, hand->level);
    lead_to(hand, hand->node + change * place_value(hand->whole, hand->level), chance);
}

static inline void add_moves(RowInHand hand, int level, Probability picked)
{
    const Chain *chain = hand.whole->chain;
    hand.level = level;
    hand.picked = picked;
    chain->move->row(chain, chain->ladder.level[level],
                     &hand.whole->site[site_on(hand.whole, hand.node, level)], add_move, &hand);
}

static inline void add_test(RowInHand hand, int to, Probability picked)
{
    hand.picked = picked;
    lead_to(&hand, to,
            metropolis_chance(node_weight(hand.whole, to) - node_weight(hand.whole, hand.node)));
}

static inline void add_swap(RowInHand hand, int pair, Probability picked)
{
    const WholeChain *whole = hand.whole;
    const int change = site_on(whole, hand.node, pair + 1) - site_on(whole, hand.node, pair);
    add_test(hand, hand.node + change * (place_value(whole, pair) - place_value(whole, pair + 1)),
             picked);
}

static inline void add_turn(RowInHand hand, int phase)
{
    for (int parity = 0; parity < 2; parity++) {
        for (int level = 0; level < hand.whole->levels; level++)
            if (phase-- == 0)
                add_moves(hand, level, 1);
        for (int pair = parity; pair + 1 < hand.whole->levels; pair += 2)
            if (phase-- == 0)
                add_swap(hand, pair, 1);
    }
}

/* `phase` is the step's place in the cycle of even–odd swaps. */
static inline void whole_row(const WholeChain *whole, int node, int phase, Probability *row)
{
    const RowInHand hand = {.whole = whole, .node = node, .row = row};
    const int levels = whole->levels, level = node / whole->sites;
    memset(row, 0, (size_t)whole->nodes * sizeof *row);
    row[node] = 1;
    if (!whole->swapping) {
        add_moves(hand, level, levels > 1 ? 0.5 : 1);
        for (int way = -1; way <= 1; way += 2)
            if (level + way >= 0 && level + way < levels)
                add_test(hand, node + way * whole->sites, 0.25);
    } else if (whole->chain->spec.ladder.step_order == SWAPS_EVEN_ODD) {
        add_turn(hand, phase);
    } else {
        for (int i = 0; i < levels; i++)
            add_moves(hand, i, 0.5 / levels);
        for (int pair = 0; pair + 1 < levels; pair++)
            add_swap(hand, pair, 0.5 / (levels - 1));
    }
}

#endif

/* The real line as cells. The rate between two is their true stationary flow over the mass of the
 * first, so the masses and every cut's conductance are right on any grid, and the rest converges
 * as the square of the cells' width. */
#include "cells.h"

#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include <stdlib.h>

#define LONGEST_JUMP 38.0 /* proposal widths, past which a double holds 0 */

/* The flows to the later cells, as logarithms in place of rates. A jump is left out only where
 * walking there is far likelier: the chain crosses between narrow wells by long jumps. */
static Network *forward_flows(const Sites *sites, int level, const Cancel *cancel)
{
    const LineWalk walk = walk_on(sites->chain, level);
    LineCell *cell = allocate((size_t)sites->count, sizeof *cell);
    for (int i = 0; i < sites->count; i = sites_after(sites, level, i))
        cell[i] = cell_on(&walk, (Interval){sites->cell[i].low,
                                            sites->cell[sites_after(sites, level, i) - 1].high});
    Network *flows = network_new(sites->count, 0);
    for (int i = 0; i < sites->count; i++) {
        network_begin_row(flows, i);
        if (!sites_leads(sites, level, i) || cancelled(cancel))
            continue;
        Nats pass = cell[i].at_high;
        for (int j = sites_after(sites, level, i); j < sites->count;
             j = sites_after(sites, level, j)) {
            const double jump = (cell[j].span.low - cell[i].span.high) / walk.width;
            if (jump > LONGEST_JUMP)
                break;
            pass = fmin(pass, cell[j].at_low);
            if (sites_leads(sites, level, j) &&
                fmin(cell[i].at_high, cell[j].at_low) - jump * jump / 2 > pass - NEGLIGIBLE_FLOW)
                network_link(flows, i, j, cell_flow(&walk, &cell[i], &cell[j]));
        }
    }
    free(cell);
    return flows;
}

static Network *cell_moves(const Sites *sites, int level, const Cancel *cancel)
{
    Network *forward = forward_flows(sites, level, cancel);
    Network *flows[] = {network_reversed(forward), forward};
    Network *moves = network_new(sites->count, 0);
    for (int i = 0; i < sites->count; i++) {
        network_begin_row(moves, i);
        const Nats weight = sites_joint_weight(sites, level, i);
        for (int way = 0; way < LENGTH(flows); way++)
            for (size_t link = flows[way]->first[i]; link < flows[way]->first[i + 1]; link++)
                network_link(moves, i, flows[way]->to[link], exp(flows[way]->rate[link] - weight));
    }
    network_free(flows[0]);
    network_free(flows[1]);
    return moves;
}

static Probability cell_level_chance(const Sites *sites, int site, int from, int to)
{
    const LineWalk walk = walk_on(sites->chain, from);
    const LineCell cell = cell_on(&walk, sites->cell[site]);
    Probability chance = 0;
    for (int i = 0; i < CELL_NODES; i++)
        chance +=
            cell.share[i] *
            metropolis_chance(chain_level_ratio(sites->chain, &(State){.x = cell.x[i]}, from, to));
    return chance;
}

/* Cells that a level has joined are halved as one, at the edge nearest to their middle. */
static void halve_joined(const Sites *sites, int level)
{
    for (int first = 0, after; first < sites->count; first = after) {
        after = sites_after(sites, level, first);
        const double middle = (sites->cell[first].low + sites->cell[after - 1].high) / 2;
        int second = first + 1;
        while (second + 1 < after && sites->state[second].x < middle)
            second++;
        if (second < after)
            sites->follows[level * sites->count + second] = false;
    }
}

static void fill_level(const Sites *sites, const CellRole *role, int level, int pieces)
{
    const LineWalk walk = walk_on(sites->chain, level);
    for (int site = 0; site < sites->count; site++) {
        const bool used = role[site / pieces] != CELL_UNUSED;
        sites->log_weight[level * sites->count + site] =
            used ? cell_on(&walk, sites->cell[site]).log_mass : -INFINITY;
        sites->follows[level * sites->count + site] =
            used && (site % pieces || role[site / pieces] == CELL_FOLLOWS);
    }
    if (pieces > 1)
        halve_joined(sites, level);
}

static Sites *cut_along(const CellLayout *layout, const Chain *chain, int pieces)
{
    const int levels = chain->ladder.count, count = pieces * layout->count;
    Sites *sites = allocate(1, sizeof *sites);
    *sites = (Sites){.chain = chain,
                     .count = count,
                     .start = pieces * layout->start,
                     .state = allocate((size_t)count, sizeof(State)),
                     .cell = allocate((size_t)count, sizeof(Interval)),
                     .log_weight = vector_new(levels * count),
                     .follows = allocate((size_t)levels * count, sizeof(bool)),
                     .axes = 1,
                     .moves = cell_moves,
                     .level_chance = cell_level_chance};
    for (int site = 0; site < count; site++) {
        const double *edge = layout->edge + site / pieces, width = (edge[1] - edge[0]) / pieces;
        const double low = edge[0] + width * (site % pieces);
        sites->cell[site] = (Interval){low, low + width};
        sites->state[site].x = low + width / 2;
    }
    for (int level = 0; level < levels; level++)
        fill_level(sites, layout->role + level * layout->count, level, pieces);
    return sites;
}

Sites *line_cells(const Chain *chain, LineOutline outline, int pieces)
{
    CellLayout layout;
    Sites *sites =
        cells_lay_out(&layout, chain, &outline) ? cut_along(&layout, chain, pieces) : NULL;
    free(layout.edge);
    free(layout.role);
    return sites;
}

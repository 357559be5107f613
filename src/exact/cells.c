/* The real line as cells. The rate between two is their true stationary flow over the mass of the
 * first, so the masses and every cut's conductance are right on any grid, and the rest converges
 * as the square of the cells' width. */
#include "sites.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "dense.h"
#include "jumps.h"

#include <gsl/gsl_statistics.h>
#include <stdlib.h>

enum { MOST_CELLS = 60000, SAMPLES = 5 };
#define NEGLIGIBLE 25.0   /* nats below the best way across */
#define LONGEST_JUMP 38.0 /* proposal widths, past which a double holds 0 */
#define START_WIDTH 1e-7  /* of the start's own cell, which stands for a point, in peak widths */

typedef struct {
    const Chain *chain;
    Walk walk[MAX_LEVELS];
    Nats least[MAX_LEVELS]; /* the log density below which a level needs no cell */
    double fineness;        /* cells to a proposal width */
    int count;
    double *edge;
} Grid;

static double heat(const Walk *walk)
{
    return 1 / sqrt(walk->level.t * walk->model->spec.beta);
}

static Interval find_range(const Grid *grid)
{
    const Model *model = &grid->chain->model;
    Interval range = {INFINITY, -INFINITY};
    for (int k = 0; k < model->spec.components; k++) {
        const double reach = sqrt(2 * NEGLIGIBLE) * model->spec.sigma[k] * heat(&grid->walk[0]);
        range.low = fmin(range.low, model->spec.mean[k] - reach);
        range.high = fmax(range.high, model->spec.mean[k] + reach);
    }
    if (model->spec.restriction == RESTRICT_HOME)
        range.high = model->home_edge;
    return range;
}

/* Each level needs its cells down to the depth of its own peaks, and one level must join them all:
 * the one that does so highest up. */
static void find_depths(Grid *grid, const double *turns, int count)
{
    const Chain *chain = grid->chain;
    const ModelSpec *spec = &chain->model.spec;
    Nats lowest_peak = INFINITY, best_pass = -INFINITY;
    for (int level = 0; level < chain->ladder.count; level++) {
        const Walk *walk = &grid->walk[level];
        const Nats weight = chain->ladder.log_weight[level];
        Nats pass = INFINITY;
        for (int k = 0; k < spec->components; k++)
            if (spec->mean[k] < turns[count - 1])
                lowest_peak = fmin(lowest_peak, weight + walk_log_density(walk, spec->mean[k]));
        for (int i = 0; i < count; i++)
            if (turns[i] > spec->mean[0] && turns[i] < spec->mean[spec->components - 1])
                pass = fmin(pass, weight + walk_log_density(walk, turns[i]));
        best_pass = fmax(best_pass, pass);
    }
    for (int level = 0; level < chain->ladder.count; level++)
        grid->least[level] = chain->ladder.count == 1 ? -INFINITY
                                                      : fmin(lowest_peak, best_pass) - NEGLIGIBLE -
                                                            chain->ladder.log_weight[level];
}

/* The cells that a unit of length needs at x, for the most demanding level that is there. */
static double cell_density(const Grid *grid, double x, double nudge)
{
    const double narrowest = mixture_narrowest(&grid->chain->model.spec);
    double most = 0;
    for (int level = 0; level < grid->chain->ladder.count; level++) {
        const Walk *walk = &grid->walk[level];
        const Nats here = walk_log_density(walk, x);
        if (level > 0 && here < grid->least[level])
            continue;
        const double slope = fabs((walk_log_density(walk, x + nudge) - here) / nudge);
        most = fmax(most, fmax(1 / fmin(walk->width, narrowest * heat(walk)), slope / 6));
    }
    return grid->fineness * most;
}

static void cut_stretch(Grid *grid, double low, double high)
{
    double density[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        density[i] = cell_density(grid, low + (high - low) * (1e-4 + 0.9997 * i / (SAMPLES - 1)),
                                  1e-4 * (high - low));
    const double most = gsl_stats_max(density, 1, SAMPLES), cells = ceil(most * (high - low));
    if (cells > 3 && most > 1.5 * gsl_stats_min(density, 1, SAMPLES) && grid->count < MOST_CELLS) {
        cut_stretch(grid, low, (low + high) / 2);
        cut_stretch(grid, (low + high) / 2, high);
        return;
    }
    for (int i = 1; i <= cells && grid->count < MOST_CELLS; i++)
        grid->edge[++grid->count] = i == cells ? high : low + (high - low) * i / cells;
}

/* Returns the start's cell. A turn that is all but on the start gives way to it. */
static int cut_line(Grid *grid, const double *turns, int count)
{
    const Model *model = &grid->chain->model;
    const double start = model->start.x, point = START_WIDTH * mixture_narrowest(&model->spec);
    int start_cell = -1;
    grid->count = 0;
    grid->edge[0] = turns[0];
    for (int i = 1; i < count; i++) {
        if (start_cell < 0 && turns[i] > start - 100 * point) {
            cut_stretch(grid, grid->edge[grid->count], start);
            start_cell = grid->count;
            grid->edge[++grid->count] = start + point;
        }
        if (fabs(turns[i] - start) > 100 * point)
            cut_stretch(grid, grid->edge[grid->count], turns[i]);
    }
    return start_cell;
}

/* About how many links the halved cells will have. */
static double count_links(const Grid *grid)
{
    double links = 0;
    for (int level = 0; level < grid->chain->ladder.count; level++) {
        const Walk *walk = &grid->walk[level];
        for (int i = 0, far = 0; i < grid->count; i++) {
            while (far < grid->count && grid->edge[far] < grid->edge[i] + 8 * walk->width)
                far++;
            if (walk_log_density(walk, grid->edge[i]) > grid->least[level])
                links += 8 * (far - i);
        }
    }
    return grid->count < MOST_CELLS ? links : INFINITY;
}

/* The flows to the later cells, as logarithms in place of rates. A jump is left out only where
 * walking there is far likelier: the chain crosses between narrow wells by long jumps. */
static Network *forward_flows(const Sites *sites, int level, const Cancel *cancel)
{
    const Walk walk = walk_on(sites->chain, level);
    Cell *cell = allocate((size_t)sites->count, sizeof *cell);
    for (int i = 0; i < sites->count; i++)
        cell[i] = cell_on(&walk, sites->cell[i]);
    Network *flows = network_new(sites->count, 0);
    for (int i = 0; i < sites->count; i++) {
        network_begin_row(flows, i);
        if (sites_log_weight(sites, level, i) == -INFINITY || cancelled(cancel))
            continue;
        Nats pass = cell[i].at_high;
        for (int j = i + 1; j < sites->count; j++) {
            const double jump = (cell[j].span.low - cell[i].span.high) / walk.width;
            if (jump > LONGEST_JUMP)
                break;
            pass = fmin(pass, cell[j].at_low);
            if (sites_log_weight(sites, level, j) > -INFINITY &&
                fmin(cell[i].at_high, cell[j].at_low) - jump * jump / 2 > pass - NEGLIGIBLE)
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
    Network *moves = cancelled(cancel) ? NULL : network_new(sites->count, 0);
    for (int i = 0; moves && i < sites->count; i++) {
        network_begin_row(moves, i);
        for (int way = 0; way < LENGTH(flows); way++)
            for (size_t link = flows[way]->first[i]; link < flows[way]->first[i + 1]; link++)
                network_link(moves, i, flows[way]->to[link],
                             exp(flows[way]->rate[link] - sites_log_weight(sites, level, i)));
    }
    network_free(flows[0]);
    network_free(flows[1]);
    return moves;
}

static Probability cell_level_chance(const Sites *sites, int site, int from, int to)
{
    const Walk walk = walk_on(sites->chain, from);
    const Cell cell = cell_on(&walk, sites->cell[site]);
    Probability chance = 0;
    for (int i = 0; i < CELL_NODES; i++)
        chance +=
            cell.share[i] *
            metropolis_chance(chain_level_ratio(sites->chain, &(State){.x = cell.x[i]}, from, to));
    return chance;
}

static void fill_sites(Sites *sites, const Grid *grid, int pieces)
{
    const int levels = grid->chain->ladder.count, count = sites->count;
    sites->state = allocate((size_t)count, sizeof(State));
    sites->cell = allocate((size_t)count, sizeof(Interval));
    sites->place = allocate((size_t)count, sizeof(int));
    sites->log_weight = vector_new(levels * count);
    for (int site = 0; site < count; site++) {
        const double *edge = grid->edge + site / pieces, width = (edge[1] - edge[0]) / pieces;
        const double low = edge[0] + width * (site % pieces);
        sites->cell[site] = (Interval){low, low + width};
        sites->state[site].x = low + width / 2;
        sites->place[site] = site;
        for (int level = 0; level < levels; level++) {
            const Walk *walk = &grid->walk[level];
            const bool needed =
                walk_log_density(walk, (edge[0] + edge[1]) / 2) > grid->least[level];
            sites->log_weight[level * count + site] =
                needed ? cell_on(walk, sites->cell[site]).log_mass : -INFINITY;
        }
    }
}

Sites *sites_cut(const Chain *chain, int pieces)
{
    static const struct {
        double fineness, most_links;
    } choices[] = {{6, 3e5}, {4, 8e5}, {3, 3e6}, {2, 3e7}};
    Grid grid = {.chain = chain, .edge = vector_new(MOST_CELLS + 2)};
    for (int level = 0; level < chain->ladder.count; level++)
        grid.walk[level] = walk_on(chain, level);
    double turns[MAX_TURNS];
    const int count = walk_turns(&chain->model, find_range(&grid), turns);
    find_depths(&grid, turns, count);

    Sites *sites = NULL;
    for (int i = 0; i < LENGTH(choices) && !sites; i++) {
        grid.fineness = choices[i].fineness;
        const int start = cut_line(&grid, turns, count);
        if (count_links(&grid) > choices[i].most_links)
            continue;
        sites = allocate(1, sizeof *sites);
        *sites = (Sites){.chain = chain,
                         .count = pieces * grid.count,
                         .start = pieces * start,
                         .axes = 1,
                         .moves = cell_moves,
                         .level_chance = cell_level_chance};
        fill_sites(sites, &grid, pieces);
    }
    free(grid.edge);
    return sites;
}

#include "ruler.h"
#include "models_for_now.h"

#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include <gsl/gsl_statistics.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_CELLS = 60000, SAMPLES = 5 };
#define START_WIDTH 1e-7 /* of the start's own cell, which stands for a point, in peak widths */

typedef struct {
    const Chain *chain;
    LineWalk walk[MAX_LEVELS];
    Nats least[MAX_LEVELS]; /* the log density below which a level needs no cell */
    double fineness;        /* cells to a proposal width */
    int count;
    double *edge;
    bool *is_turn; /* by edge */
} LineCutter;

static double heat(const LineCutter *grid, int level)
{
    return 1 / sqrt(grid->chain->ladder.level[level].t * grid->chain->model.spec.beta);
}

static Interval find_range(const LineCutter *grid)
{
    const Model *model = &grid->chain->model;
    Interval range = {INFINITY, -INFINITY};
    for (int k = 0; k < mixture_of(&model->spec)->components; k++) {
        const double reach =
            sqrt(2 * NEGLIGIBLE_FLOW) * mixture_of(&model->spec)->sigma[k] * heat(grid, 0);
        range.low = fmin(range.low, mixture_of(&model->spec)->mean[k] - reach);
        range.high = fmax(range.high, mixture_of(&model->spec)->mean[k] + reach);
    }
    if (model->spec.restriction == RESTRICT_HOME)
        range.high = line_home_edge(model);
    return range;
}

/* Each level needs its cells down to the depth of its own peaks, and one level must join them all:
 * the one that does so highest up. */
static void find_depths(LineCutter *grid, const double *turns, int count)
{
    const Chain *chain = grid->chain;
    const ModelSpec *spec = &chain->model.spec;
    Nats lowest_peak = INFINITY, best_pass = -INFINITY;
    for (int level = 0; level < chain->ladder.count; level++) {
        const LineWalk *walk = &grid->walk[level];
        const Nats weight = chain->ladder.log_weight[level];
        Nats pass = INFINITY;
        for (int k = 0; k < mixture_of(spec)->components; k++)
            if (model_allows(&chain->model, &(State){.x = mixture_of(spec)->mean[k]}))
                lowest_peak =
                    fmin(lowest_peak, weight + walk_log_density(walk, mixture_of(spec)->mean[k]));
        for (int i = 0; i < count; i++)
            if (turns[i] > mixture_of(spec)->mean[0] &&
                turns[i] < mixture_of(spec)->mean[mixture_of(spec)->components - 1])
                pass = fmin(pass, weight + walk_log_density(walk, turns[i]));
        best_pass = fmax(best_pass, pass);
    }
    for (int level = 0; level < chain->ladder.count; level++)
        grid->least[level] =
            chain->ladder.count == 1
                ? -INFINITY
                : fmin(lowest_peak, best_pass) - NEGLIGIBLE_FLOW - chain->ladder.log_weight[level];
}

/* The cells that a unit of length needs at x on a level; 0 where the level has none. */
static double level_density(const LineCutter *grid, int level, double x, double nudge)
{
    const LineWalk *walk = &grid->walk[level];
    const Nats here = walk_log_density(walk, x);
    if (here < grid->least[level])
        return 0;
    const double peak = mixture_narrowest(mixture_of(&grid->chain->model.spec)) * heat(grid, level);
    const double slope = fabs((walk_log_density(walk, x + nudge) - here) / nudge);
    return grid->fineness * fmax(1 / fmin(walk->width, peak), slope / 6);
}

static double cell_density(const LineCutter *grid, double x, double nudge)
{
    double most = grid->fineness / grid->walk[0].width;
    for (int level = 0; level < grid->chain->ladder.count; level++)
        most = fmax(most, level_density(grid, level, x, nudge));
    return most;
}

static void cut_stretch(LineCutter *grid, double low, double high)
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

/* Returns the start's cell, which ends on the start and so lies in S however near the rim is. A
 * turn that is all but on the start gives way to it. */
static int cut_line(LineCutter *grid, const double *turns, int count)
{
    const Model *model = &grid->chain->model;
    const double start = model->start.x,
                 point = START_WIDTH * mixture_narrowest(mixture_of(&model->spec));
    int start_cell = -1;
    grid->count = 0;
    memset(grid->is_turn, false, MOST_CELLS + 2);
    grid->edge[0] = turns[0];
    for (int i = 1; i < count; i++) {
        if (start_cell < 0 && turns[i] > start - 100 * point) {
            cut_stretch(grid, grid->edge[grid->count], start - point);
            grid->is_turn[start_cell = grid->count] = true;
            grid->edge[++grid->count] = start;
        }
        if (fabs(turns[i] - start) > 100 * point)
            cut_stretch(grid, grid->edge[grid->count], turns[i]);
        grid->is_turn[grid->count] = true;
    }
    return start_cell;
}

/* Joins cells as far as a level and its colder neighbour, whose features it feels, allow. Returns
 * about how many links the level has once its cells are halved. */
static double assign_roles(const LineCutter *grid, int level, CellRole *role)
{
    const LineWalk *walk = &grid->walk[level];
    const bool cold = level + 1 == grid->chain->ladder.count;
    double *led = vector_new(grid->count), densest = 0, links = 0;
    for (int i = 0, leaders = 0, near = 0; i < grid->count; i++) {
        const double x = (grid->edge[i] + grid->edge[i + 1]) / 2, nudge = (x - grid->edge[i]) / 2;
        const double own = level_density(grid, level, x, nudge);
        const double density =
            cold ? INFINITY : fmax(own, level_density(grid, level + 1, x, nudge));
        densest = fmax(densest, density);
        const bool follows = i > 0 && role[i - 1] != CELL_UNUSED && !grid->is_turn[i] &&
                             (grid->edge[i + 1] - led[leaders - 1]) * densest <= 1.2;
        role[i] = own == 0 ? CELL_UNUSED : follows ? CELL_FOLLOWS : CELL_LEADS;
        if (role[i] != CELL_LEADS)
            continue;
        densest = density;
        led[leaders++] = grid->edge[i];
        while (led[near] < grid->edge[i] - 8 * walk->width)
            near++;
        links += 8 * (leaders - near);
    }
    free(led);
    return links;
}

bool ruler_lay(CellLayout *ruler, const Chain *chain)
{
    static const struct {
        double fineness, most_links;
    } choices[] = {{6, 3e5}, {4, 8e5}, {3, 3e6}, {2, 2e7}};
    const int levels = chain->ladder.count;
    LineCutter grid = {.chain = chain,
                       .edge = vector_new(MOST_CELLS + 2),
                       .is_turn = allocate(MOST_CELLS + 2, sizeof(bool))};
    for (int level = 0; level < levels; level++)
        grid.walk[level] = walk_on(chain, level);
    double turns[MAX_TURNS];
    const int count = walk_turns(&chain->model, find_range(&grid), turns);
    find_depths(&grid, turns, count);

    *ruler = (CellLayout){.edge = grid.edge};
    bool laid = false;
    for (int i = 0; i < LENGTH(choices) && !laid; i++) {
        grid.fineness = choices[i].fineness;
        ruler->start = cut_line(&grid, turns, count);
        ruler->count = grid.count;
        free(ruler->role);
        ruler->role = allocate((size_t)levels * grid.count, sizeof(CellRole));
        double links = grid.count < MOST_CELLS ? 0 : INFINITY;
        for (int level = 0; level < levels && links <= choices[i].most_links; level++)
            links += assign_roles(&grid, level, ruler->role + level * grid.count);
        laid = links <= choices[i].most_links;
    }
    free(grid.is_turn);
    return laid;
}

void ruler_release(CellLayout *ruler)
{
    free(ruler->edge);
    free(ruler->role);
}

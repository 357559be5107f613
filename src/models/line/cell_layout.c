/* Where the line is cut into cells. */
#include "cells.h"

#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include <gsl/gsl_statistics.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_CELLS = 60000, SAMPLES = 5 };
#define START_WIDTH 1e-7 /* of the start's own cell, which stands for a point, in peak widths */

typedef struct {
    const Chain *chain;
    const LineOutline *outline;
    LineWalk walk[MAX_LEVELS];
    Nats least[MAX_LEVELS]; /* the log density below which a level needs no cell */
    double fineness;        /* cells to a proposal width */
    int count;
    double *edge;
    bool *is_turn; /* by edge */
} LineCutter;

static Interval find_range(const LineCutter *cutter)
{
    const Model *model = &cutter->chain->model;
    const LineOutline *outline = cutter->outline;
    Interval range = {INFINITY, -INFINITY};
    for (int k = 0; k < outline->bumps; k++) {
        const double reach = sqrt(2 * NEGLIGIBLE_FLOW) * outline->width[k] * cutter->walk[0].heat;
        range.low = fmin(range.low, outline->centre[k] - reach);
        range.high = fmax(range.high, outline->centre[k] + reach);
    }
    if (model->spec.restriction == RESTRICT_HOME)
        range.high = line_of(&model->spec)->home.part[0].high;
    return range;
}

/* Each level needs its cells down to the depth of its own peaks, and one level must join them all:
 * the one that does so highest up. */
static void find_depths(LineCutter *cutter, const double *turns, int count)
{
    const Chain *chain = cutter->chain;
    const LineOutline *outline = cutter->outline;
    Nats lowest_peak = INFINITY, best_pass = -INFINITY;
    for (int level = 0; level < chain->ladder.count; level++) {
        const LineWalk *walk = &cutter->walk[level];
        const Nats weight = chain->ladder.log_weight[level];
        Nats pass = INFINITY;
        for (int k = 0; k < outline->bumps; k++)
            if (model_allows(&chain->model, &(State){.x = outline->centre[k]}))
                lowest_peak =
                    fmin(lowest_peak, weight + walk_log_density(walk, outline->centre[k]));
        for (int i = 0; i < count; i++)
            if (turns[i] > outline->centre[0] && turns[i] < outline->centre[outline->bumps - 1])
                pass = fmin(pass, weight + walk_log_density(walk, turns[i]));
        best_pass = fmax(best_pass, pass);
    }
    for (int level = 0; level < chain->ladder.count; level++)
        cutter->least[level] =
            chain->ladder.count == 1
                ? -INFINITY
                : fmin(lowest_peak, best_pass) - NEGLIGIBLE_FLOW - chain->ladder.log_weight[level];
}

/* The cells that a unit of length needs at x on a level; 0 where the level has none. */
static double level_density(const LineCutter *cutter, int level, double x, double nudge)
{
    const LineWalk *walk = &cutter->walk[level];
    const Nats here = walk_log_density(walk, x);
    if (here < cutter->least[level])
        return 0;
    const double peak = cutter->outline->narrowest * walk->heat;
    const double slope = fabs((walk_log_density(walk, x + nudge) - here) / nudge);
    return cutter->fineness * fmax(1 / fmin(walk->width, peak), slope / 6);
}

static double cell_density(const LineCutter *cutter, double x, double nudge)
{
    double most = cutter->fineness / cutter->walk[0].width;
    for (int level = 0; level < cutter->chain->ladder.count; level++)
        most = fmax(most, level_density(cutter, level, x, nudge));
    return most;
}

static void cut_stretch(LineCutter *cutter, double low, double high)
{
    double density[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        density[i] = cell_density(cutter, low + (high - low) * (1e-4 + 0.9997 * i / (SAMPLES - 1)),
                                  1e-4 * (high - low));
    const double most = gsl_stats_max(density, 1, SAMPLES), cells = ceil(most * (high - low));
    if (cells > 3 && most > 1.5 * gsl_stats_min(density, 1, SAMPLES) &&
        cutter->count < MOST_CELLS) {
        cut_stretch(cutter, low, (low + high) / 2);
        cut_stretch(cutter, (low + high) / 2, high);
        return;
    }
    for (int i = 1; i <= cells && cutter->count < MOST_CELLS; i++)
        cutter->edge[++cutter->count] = i == cells ? high : low + (high - low) * i / cells;
}

/* Returns the start's cell, which ends on the start and so lies in S however near the rim is. A
 * turn that is all but on the start gives way to it. */
static int cut_line(LineCutter *cutter, const double *turns, int count)
{
    const double start = cutter->chain->model.start.x,
                 point = START_WIDTH * cutter->outline->narrowest;
    int start_cell = -1;
    cutter->count = 0;
    memset(cutter->is_turn, false, MOST_CELLS + 2);
    cutter->edge[0] = turns[0];
    for (int i = 1; i < count; i++) {
        if (start_cell < 0 && turns[i] > start - 100 * point) {
            cut_stretch(cutter, cutter->edge[cutter->count], start - point);
            cutter->is_turn[start_cell = cutter->count] = true;
            cutter->edge[++cutter->count] = start;
        }
        if (fabs(turns[i] - start) > 100 * point)
            cut_stretch(cutter, cutter->edge[cutter->count], turns[i]);
        cutter->is_turn[cutter->count] = true;
    }
    return start_cell;
}

/* Joins cells as far as a level and its colder neighbour, whose features it feels, allow. Returns
 * about how many links the level has once its cells are halved. */
static double assign_roles(const LineCutter *cutter, int level, CellRole *role)
{
    const LineWalk *walk = &cutter->walk[level];
    const bool cold = level + 1 == cutter->chain->ladder.count;
    double *led = vector_new(cutter->count), densest = 0, links = 0;
    for (int i = 0, leaders = 0, near = 0; i < cutter->count; i++) {
        const double x = (cutter->edge[i] + cutter->edge[i + 1]) / 2,
                     nudge = (x - cutter->edge[i]) / 2;
        const double own = level_density(cutter, level, x, nudge);
        const double density =
            cold ? INFINITY : fmax(own, level_density(cutter, level + 1, x, nudge));
        densest = fmax(densest, density);
        const bool follows = i > 0 && role[i - 1] != CELL_UNUSED && !cutter->is_turn[i] &&
                             (cutter->edge[i + 1] - led[leaders - 1]) * densest <= 1.2;
        role[i] = own == 0 ? CELL_UNUSED : follows ? CELL_FOLLOWS : CELL_LEADS;
        if (role[i] != CELL_LEADS)
            continue;
        densest = density;
        led[leaders++] = cutter->edge[i];
        while (led[near] < cutter->edge[i] - 8 * walk->width)
            near++;
        links += 8 * (leaders - near);
    }
    free(led);
    return links;
}

bool cells_lay_out(CellLayout *layout, const Chain *chain, const LineOutline *outline)
{
    static const struct {
        double fineness, most_links;
    } choices[] = {{6, 3e5}, {4, 8e5}, {3, 3e6}, {2, 2e7}};
    const int levels = chain->ladder.count;
    LineCutter cutter = {.chain = chain,
                         .outline = outline,
                         .edge = vector_new(MOST_CELLS + 2),
                         .is_turn = allocate(MOST_CELLS + 2, sizeof(bool))};
    for (int level = 0; level < levels; level++)
        cutter.walk[level] = walk_on(chain, level);
    double turns[MAX_TURNS];
    const int count = walk_turns(&chain->model, outline, find_range(&cutter), turns);
    find_depths(&cutter, turns, count);

    *layout = (CellLayout){.edge = cutter.edge};
    bool laid = false;
    for (int i = 0; i < LENGTH(choices) && !laid; i++) {
        cutter.fineness = choices[i].fineness;
        layout->start = cut_line(&cutter, turns, count);
        layout->count = cutter.count;
        free(layout->role);
        layout->role = allocate((size_t)levels * cutter.count, sizeof(CellRole));
        double links = cutter.count < MOST_CELLS ? 0 : INFINITY;
        for (int level = 0; level < levels && links <= choices[i].most_links; level++)
            links += assign_roles(&cutter, level, layout->role + level * cutter.count);
        laid = links <= choices[i].most_links;
    }
    free(cutter.is_turn);
    return laid;
}

/* Where the line is cut into cells. Near a turn, the start or a core's edge they are narrow beside
 * a proposal. Away from those they widen, as far as the density's slope and curvature allow. */
#include "cells.h"

#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include <gsl/gsl_sort.h>
#include <stdlib.h>

enum { MOST_CELLS = 60000 };
#define NARROW_REACH 4.0 /* proposal widths from a mark */
#define UNUSED_DEPTH 25.0
#define LINK_REACH 6.0 /* proposal widths, at which a jump costs NEGLIGIBLE_FLOW */

/* What a cell lies in. */
typedef struct {
    int stretch;
    Interval marks; /* the nearest on each side; infinite where there is none */
} CellSetting;

typedef struct {
    const Chain *chain;
    int levels;
    LineWalk walk[MAX_LEVELS];
    Nats least[MAX_LEVELS]; /* the log density below which a level needs no cell */
    Stretches stretches;
    Nats (*at_end)[2]; /* by stretch, then level */
    double fineness;   /* cells to a proposal width */
    CellLayout *layout;
    CellSetting *setting; /* by cell */
} LineCutter;

/* A colder level needs its cells down to the depth of any level's peaks, and one level must join
 * them all: the one that does so highest up. */
static void find_depths(LineCutter *cutter)
{
    const Stretches *stretches = &cutter->stretches;
    const Nats *weight = cutter->chain->ladder.log_weight;
    cutter->at_end = allocate((size_t)stretches->count * cutter->levels, sizeof *cutter->at_end);
    Nats lowest_peak = INFINITY, best_pass = -INFINITY;
    for (int level = 0; level < cutter->levels; level++) {
        Nats pass = INFINITY;
        for (int i = 0; i < stretches->count; i++) {
            const LineCell cell = cell_on(&cutter->walk[level], stretches->span[i]);
            memcpy(cutter->at_end[i * cutter->levels + level], cell.at_end, sizeof cell.at_end);
            pass = i > 0 ? fmin(pass, cell.at_end[0]) : pass;
        }
        best_pass = fmax(best_pass, weight[level] + pass);
        lowest_peak = fmin(lowest_peak,
                           weight[level] + stretches_lowest_peak(stretches, &cutter->walk[level]));
    }
    for (int level = 0; level < cutter->levels; level++)
        cutter->least[level] =
            level ? fmin(lowest_peak, best_pass) - UNUSED_DEPTH - weight[level] : -INFINITY;
}

/* The cells that a level needs on a span; 0 where it has none. Many nats from a turn, what a walker
 * does next depends little on its height. */
static double level_need(const LineCutter *cutter, int level, Interval span, CellSetting setting)
{
    const LineWalk *walk = &cutter->walk[level];
    const LineCell cell = cell_on(walk, span);
    if (cell.top < cutter->least[level])
        return 0;
    const Nats *turn = cutter->at_end[setting.stretch * cutter->levels + level];
    Nats height = INFINITY;
    for (int end = 0; end < 2; end++)
        if (setting.stretch != (end ? cutter->stretches.count - 1 : 0) || turn[end] > turn[!end])
            height = fmin(height, fabs(cell.at_end[end] - turn[end]));
    height = isinf(height) ? 0 : height;
    const double length = span_length(span), rise = fabs(cell.at_end[1] - cell.at_end[0]);
    const double bend = sqrt(quartic_bend(&cell.log_density));
    /* A drift of many widths, as beside a pole, need be followed only in proportion. */
    const double *drift = cell.drift_at_end;
    const double veer =
        fabs(drift[1] - drift[0]) / fmax(walk->width, fabs(drift[0] + drift[1]) / 8);
    const double share = length / span_length(cutter->stretches.span[setting.stretch]);
    const double shape = fmax(fmax(fmax(rise / 6, bend), veer) / fmax(1, height / 24), share / 4);

    const double from_mark = fmin(span.low - setting.marks.low, setting.marks.high - span.high);
    const double room = walk->width + fmax(from_mark - NARROW_REACH * walk->width, 0) / 3;
    const double if_wide =
        fmax(fmax(length / room, 8 * share), fmax(rise / 3, 2 * bend) / fmax(1, height / 300));
    return cutter->fineness * fmax(shape, fmin(length / walk->width, if_wide));
}

static void add_cell(LineCutter *cutter, Interval span, CellSetting setting)
{
    CellLayout *layout = cutter->layout;
    if (layout->count == MOST_CELLS)
        return;
    cutter->setting[layout->count] = setting;
    layout->span[layout->count++] = span;
}

static void cut_span(LineCutter *cutter, Interval span, CellSetting setting)
{
    const double middle = span_along(span, 0.5);
    double need = 1;
    for (int level = cutter->levels; level-- > 0 && need <= 6;)
        need = fmax(need, level_need(cutter, level, span, setting));
    if (span_length(span) < 64 * walk_grain(cutter->walk, middle))
        need = 1;
    if (need > 6 && cutter->layout->count < MOST_CELLS) {
        cut_span(cutter, (Interval){span.low, middle}, setting);
        cut_span(cutter, (Interval){middle, span.high}, setting);
        return;
    }
    const int cells = (int)ceil(fmin(need, 6));
    for (int i = 1; i <= cells; i++)
        add_cell(cutter,
                 (Interval){span_along(span, (i - 1.0) / cells),
                            i == cells ? span.high : span_along(span, (double)i / cells)},
                 setting);
}

/* Cuts at the start and at the cores' edges first. The start has a cell of one grain, which lies on
 * its own side of any turn, however near that is. */
static void cut_stretch(LineCutter *cutter, int stretch, bool has_start)
{
    const Model *model = &cutter->chain->model;
    const Interval span = cutter->stretches.span[stretch];
    const double grain = walk_grain(cutter->walk, model->start.x);
    double start = fmin(fmax(model->start.x, span.low), span.high - grain);
    start = start < span.low + 2 * grain    ? span.low
            : start > span.high - 3 * grain ? span.high - grain
                                            : start;
    double marks[2 * MAX_WELLS + 4] = {span.low, span.high, start, start + grain};
    size_t count = has_start ? 4 : 2;
    for (int i = 0; i < 2 * model->well_count; i++) {
        const Interval core = model->wells[i / 2].core;
        const double edge = i % 2 ? core.high : core.low,
                     near = 100 * walk_grain(cutter->walk, edge);
        if (edge > span.low + near && edge < span.high - near && fabs(edge - start) > near)
            marks[count++] = edge;
    }
    gsl_sort(marks, 1, count);
    for (size_t i = 1; i < count; i++) {
        const Interval part = {marks[i - 1], marks[i]};
        if (span_length(part) < grain / 2)
            continue;
        CellSetting setting = {stretch, part};
        if (has_start && part.low == start)
            cutter->layout->start = cutter->layout->count;
        if (stretch == 0 && i == 1)
            setting.marks.low = -INFINITY;
        if (stretch + 1 == cutter->stretches.count && i + 1 == count)
            setting.marks.high = INFINITY;
        cut_span(cutter, part, setting);
    }
}

/* The nearest on the start's side of the rim of S, or -1. */
static int stretch_of_start(const LineCutter *cutter)
{
    const Model *model = &cutter->chain->model;
    int nearest = -1;
    double least = 100 * walk_grain(cutter->walk, model->start.x);
    for (int i = 0; i < cutter->stretches.count; i++) {
        const Interval span = cutter->stretches.span[i];
        const double distance = fmax(span.low - model->start.x, model->start.x - span.high);
        if (distance < least && model->type->is_home(model, &(State){.x = span_along(span, 0.5)}) ==
                                    model->type->is_home(model, &model->start)) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

/* Joins cells as far as a level and its colder neighbour, whose features it feels, allow. A walker
 * that comes to a joined cell leaves from anywhere in it, so it must be narrow beside a proposal.
 * `need` holds that neighbour's needs, and then the level's own. Returns about how many links the
 * level has once its cells are halved. */
static double assign_roles(const LineCutter *cutter, int level, double *need)
{
    const CellLayout *layout = cutter->layout;
    const LineWalk *walk = &cutter->walk[level];
    CellRole *role = layout->role + level * layout->count;
    double *led = vector_new(layout->count), joined = 0, links = 0;
    for (int i = 0, leaders = 0, near = 0; i < layout->count; i++) {
        const Interval span = layout->span[i];
        const double own = level_need(cutter, level, span, cutter->setting[i]);
        const double load =
            fmax(fmax(own, need[i]), cutter->fineness * span_length(span) / walk->width);
        const bool follows = i > 0 && role[i - 1] != CELL_UNUSED && joined + load <= 1.2 &&
                             cutter->setting[i].marks.high == cutter->setting[i - 1].marks.high;
        role[i] = own == 0 ? CELL_UNUSED : follows ? CELL_FOLLOWS : CELL_LEADS;
        joined = follows ? joined + load : load;
        need[i] = own;
        if (role[i] != CELL_LEADS)
            continue;
        led[leaders++] = span.low;
        while (led[near] < span.low - LINK_REACH * walk->width)
            near++;
        links += 8 * (leaders - near);
    }
    free(led);
    return links;
}

static double lay_out(LineCutter *cutter, int start_stretch)
{
    CellLayout *layout = cutter->layout;
    layout->count = 0;
    for (int i = 0; i < cutter->stretches.count; i++)
        cut_stretch(cutter, i, i == start_stretch);
    if (layout->count == MOST_CELLS)
        return INFINITY;
    free(layout->role);
    layout->role = allocate((size_t)cutter->levels * layout->count, sizeof(CellRole));
    double *need = vector_new(layout->count), links = 0;
    for (int i = 0; i < layout->count; i++)
        need[i] = INFINITY;
    for (int level = cutter->levels; level-- > 0;)
        links += assign_roles(cutter, level, need);
    free(need);
    return links;
}

bool cells_lay_out(CellLayout *layout, const Chain *chain, LineTurns *turns)
{
    static const struct {
        double fineness, most_links;
    } choices[] = {{6, 4e5}, {4, 6e5}, {3, 8e5}, {2, 2e7}};
    *layout = (CellLayout){.span = allocate(MOST_CELLS, sizeof(Interval))};
    LineCutter cutter = {.chain = chain,
                         .levels = chain->ladder.count,
                         .stretches = stretches_find(chain, turns),
                         .layout = layout,
                         .setting = allocate(MOST_CELLS, sizeof(CellSetting))};
    for (int level = 0; level < cutter.levels; level++)
        cutter.walk[level] = walk_on(chain, level);
    stretches_trim(&cutter.stretches, cutter.walk);
    find_depths(&cutter);
    const int start_stretch = stretch_of_start(&cutter);
    bool laid = false;
    double links = 0; /* at a fineness of 1 */
    for (int i = 0; i < LENGTH(choices) && start_stretch >= 0 && !laid; i++) {
        const double square = choices[i].fineness * choices[i].fineness;
        if (links * square > choices[i].most_links && i + 1 < LENGTH(choices))
            continue;
        cutter.fineness = choices[i].fineness;
        links = lay_out(&cutter, start_stretch) / square;
        laid = links * square <= choices[i].most_links;
    }
    free(cutter.stretches.span);
    free(cutter.at_end);
    free(cutter.setting);
    return laid;
}

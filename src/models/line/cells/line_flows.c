/* Flows that need no matrix: out of S, and out of the state that holds a walker longest. */
#include "cells.h"

#include "metastab/base/system.h"

#include "models/density/density.h"

#include <stdlib.h>

enum { HOLD_SAMPLES = 16, HOLD_REFINEMENTS = 14 };

/* A level's stretches, each as one cell. */
typedef struct {
    LineWalk walk;
    int count;
    LineCell *cell;
} WholeLevel;

static WholeLevel whole_level(const Chain *chain, const Stretches *stretches, int level)
{
    WholeLevel whole = {walk_on(chain, level), stretches->count,
                        allocate((size_t)stretches->count, sizeof(LineCell))};
    for (int i = 0; i < whole.count; i++)
        whole.cell[i] = cell_on(&whole.walk, stretches->span[i]);
    return whole;
}

static bool is_home(const Model *model, const LineCell *cell)
{
    return model->type->is_home(model, &(State){.x = span_along(cell->span, 0.5)});
}

Nats line_flow_from_home(const Chain *chain, LineTurns *turns, int level, Nats so_far,
                         const Cancel *cancel)
{
    const Stretches stretches = stretches_find(chain, turns);
    const WholeLevel whole = whole_level(chain, &stretches, level);
    bool *home = allocate((size_t)whole.count, sizeof *home);
    Nats peak = -INFINITY;
    for (int i = 0; i < whole.count; i++) {
        home[i] = is_home(&chain->model, &whole.cell[i]);
        peak = home[i] ? fmax(peak, whole.cell[i].top) : peak;
    }
    /* Neighbours come first, since what they carry rules out most of the other pairs. */
    FlowSum sum = flow_sum_begin(&whole.walk, so_far, peak, cancel);
    for (int apart = 1; apart < whole.count; apart++)
        for (int i = 0; i + apart < whole.count; i++)
            if (home[i] != home[i + apart])
                flow_sum_add(&sum, &whole.cell[i], &whole.cell[i + apart]);
    free(home);
    free(whole.cell);
    free(stretches.span);
    return flow_sum_log(&sum);
}

typedef struct {
    const Chain *chain;
    WholeLevel level[MAX_LEVELS];
    const Cancel *cancel;
} HoldSearch;

static Nats log_leaving(const void *context, int level, const State *state)
{
    const HoldSearch *search = context;
    const WholeLevel *whole = &search->level[level];
    const double x = state->x;
    const LineWalk *walk = &whole->walk;
    const LineCell point = cell_at(walk, x);
    const Nats mass = point.top + log(span_length(point.span));
    FlowSum sum = flow_sum_begin(walk, -INFINITY, mass, search->cancel);
    int own = 0;
    while (own + 1 < whole->count && whole->cell[own].span.high < x)
        own++;
    for (int i = 0; i < whole->count; i++) {
        LineCell cell = whole->cell[(own + i) % whole->count];
        cell_measure_from(&cell, x);
        flow_sum_add(&sum, &point, &cell);
    }
    return flow_sum_log(&sum) - mass;
}

static Holding holding_at(const HoldSearch *search, double x)
{
    return density_holding(search->chain, &(State){.x = x}, log_leaving, search);
}

static Holding longer(Holding a, Holding b)
{
    return b.log_rate < a.log_rate ? b : a;
}

/* Whether the drift, or the density, grows without bound towards an end of a stretch. The rate of
 * leaving then falls to 0. */
static bool is_singular(const LineWalk *walk, double end, double inwards)
{
    const double grain = copysign(walk_grain(walk, end), inwards);
    double drift[3];
    Nats height[3];
    for (int i = 0; i < 3; i++) {
        const double x = end + grain * pow(100, i - 1);
        drift[i] = fabs(walk_drift(walk, x));
        height[i] = walk_log_density(walk, x);
    }
    const Nats last_rise = height[0] - height[1], rise_before = height[1] - height[2];
    return (drift[0] > 1.2 * drift[1] && drift[1] > 1.2 * drift[2] && drift[1] > fabs(grain)) ||
           (last_rise > 0.01 + 2 * line_of(&walk->chain->model.spec)->blur &&
            last_rise > 0.9 * rise_before && last_rise < 5 * rise_before);
}

/* Closes in on the least rate within a distance of the best so far. */
static Holding refine(const HoldSearch *search, Holding best, Interval span, double distance)
{
    for (int round = 0; round < HOLD_REFINEMENTS; round++) {
        distance /= 2;
        const double x = best.at.x;
        for (int side = -1; side <= 1; side += 2)
            if (x + side * distance > span.low && x + side * distance < span.high)
                best = longer(best, holding_at(search, x + side * distance));
    }
    return best;
}

/* Of a stretch's top; with a drift, of both its ends and the sample where that fares worst. */
static Holding try_stretch(const HoldSearch *search, Interval span)
{
    const LineWalk *walk = &search->level[0].walk;
    const Interval inside = walk_inside(walk, span);
    for (int end = 0; end < 2; end++) {
        const double x = end ? span.high : span.low;
        if (span_length(span) > 400 * walk_grain(walk, x) && is_singular(walk, x, end ? -1 : 1))
            return (Holding){-INFINITY, {.x = x}};
    }
    if (!search->chain->move->proposal_mean) {
        const bool rising =
            walk_log_density(walk, inside.high) > walk_log_density(walk, inside.low);
        return holding_at(search, rising ? inside.high : inside.low);
    }
    const Holding best = longer(holding_at(search, inside.low), holding_at(search, inside.high));
    Holding worst = {0};
    for (int i = 1; i < HOLD_SAMPLES; i++) {
        const double x = span_along(span, (double)i / HOLD_SAMPLES);
        worst = longer(worst, (Holding){walk_log_ratio_at_mean(walk, x), {.x = x}});
    }
    return worst.log_rate < 0 ? longer(best, holding_at(search, worst.at.x)) : best;
}

Holding line_longest_hold(const Chain *chain, LineTurns *turns, const Cancel *cancel)
{
    const Stretches stretches = stretches_find(chain, turns);
    HoldSearch search = {.chain = chain, .cancel = cancel};
    for (int i = 0; i < chain->ladder.count; i++)
        search.level[i] = whole_level(chain, &stretches, i);
    Holding best = {.log_rate = INFINITY};
    int place = 0;
    for (int i = 0; i < stretches.count && best.log_rate > -INFINITY; i++) {
        const Holding own = try_stretch(&search, stretches.span[i]);
        place = own.log_rate < best.log_rate ? i : place;
        best = longer(best, own);
    }
    const Interval span = stretches.span[place], walls = line_of(&chain->model.spec)->walls;
    const double spacing = span_length(span) / HOLD_SAMPLES;
    /* Where the line has no end, it holds ever longer beyond the last stretch. */
    if (best.log_rate < -NEGLIGIBLE_FLOW &&
        ((isinf(walls.low) && best.at.x < stretches.span[0].low + spacing / 2) ||
         (isinf(walls.high) && best.at.x > stretches.span[stretches.count - 1].high - spacing / 2)))
        best.log_rate = -INFINITY;
    if (isfinite(best.log_rate) && best.log_rate < -1)
        best = refine(&search, best, span, spacing);
    for (int i = 0; i < chain->ladder.count; i++)
        free(search.level[i].cell);
    free(stretches.span);
    return best;
}

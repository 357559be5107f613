/* A level's density and proposal, and the stretches on which the density is monotone. */
#include "cells.h"

#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include <float.h>
#include <gsl/gsl_sort.h>
#include <stdlib.h>

#define GRAIN 1e-7
#define TAIL_DEPTH 40.0       /* nats; enough for ten modes of a Gaussian */
#define EVEN_TAIL_DEPTH 400.0 /* an exponential tail's slowest mode converges as 1/depth² */
#define ENDLESS_DEPTH 1e6     /* at which an endless stretch is ended */

LineWalk walk_on(const Chain *chain, int level)
{
    const Level own = chain->ladder.level[level];
    const double finest = fmin(chain->move->proposal_width(chain, COLD_LEVEL),
                               span_length(chain->model.order_range) / 100);
    return (LineWalk){chain, own, chain->move->proposal_width(chain, own), GRAIN * finest,
                      chain->move->proposal_mean != NULL};
}

Nats walk_log_density(const LineWalk *walk, double x)
{
    return model_log_weight(&walk->chain->model, walk->level, &(State){.x = x});
}

double walk_drift(const LineWalk *walk, double x)
{
    const MoveType *move = walk->chain->move;
    return walk->drifts ? move->proposal_mean(walk->chain, walk->level, &(State){.x = x}).x - x : 0;
}

Nats walk_log_ratio_at_mean(const LineWalk *walk, double x)
{
    const double drift = walk_drift(walk, x), y = x + drift;
    return model_allows(&walk->chain->model, &(State){.x = y})
               ? walk_log_density(walk, y) - walk_log_density(walk, x) -
                     jump_cost(walk, drift + walk_drift(walk, y))
               : -INFINITY;
}

double walk_grain(const LineWalk *walk, double x)
{
    return fmax(walk->grain, 256 * DBL_EPSILON * fabs(x));
}

Interval walk_inside(const LineWalk *walk, Interval span)
{
    const double most = span_length(span) / 4;
    return (Interval){span.low + fmin(walk_grain(walk, span.low) / 64, most),
                      span.high - fmin(walk_grain(walk, span.high) / 64, most)};
}

typedef struct {
    const LineWalk *walk;
    Nats level;
} Decline;

static double height_left(double x, void *context)
{
    const Decline *descent = context;
    return walk_log_density(descent->walk, x) - descent->level;
}

double walk_descend(const LineWalk *walk, double from, double to, Nats level)
{
    Decline descent = {walk, level};
    double above = from, stride = copysign(walk_grain(walk, from), to - from);
    while (fabs(stride) < fabs(to - from) && height_left(from + stride, &descent) > 0) {
        above = from + stride;
        stride *= 2;
    }
    const double below = fabs(stride) < fabs(to - from) ? from + stride : to;
    return height_left(below, &descent) > 0 ? to
                                            : root_between(height_left, &descent, above, below);
}

static Nats start_level(const LineWalk *walk)
{
    return walk_log_density(walk, walk->chain->model.start.x);
}

static Interval make_finite(const LineWalk *walk, Interval span)
{
    const double from = isinf(span.low) ? span.high : span.low;
    double *end = isinf(span.low) ? &span.low : &span.high;
    if (isinf(*end))
        *end = walk_descend(walk, from, *end,
                            fmin(walk_log_density(walk, from), start_level(walk)) - ENDLESS_DEPTH);
    return span;
}

/* A new array, ascending, from wall to wall. */
static double *list_cuts(const Model *model, LineTurns *turns, int *count)
{
    const Line *line = line_of(&model->spec);
    double *own = turns(model, count);
    double *cuts = vector_new(*count + 2 * (1 + model->well_count + line->home.count));
    memcpy(cuts, own, (size_t)*count * sizeof *cuts);
    free(own);
    cuts[(*count)++] = line->walls.low;
    cuts[(*count)++] = line->walls.high;
    for (int i = 0; i < model->well_count; i++) {
        cuts[(*count)++] = model->wells[i].peak.x;
        cuts[(*count)++] = model->wells[i].basin.high;
    }
    for (int i = 0; i < line->home.count; i++) {
        cuts[(*count)++] = line->home.part[i].low;
        cuts[(*count)++] = line->home.part[i].high;
    }
    for (int i = 0; i < *count; i++)
        cuts[i] = fmin(fmax(cuts[i], line->walls.low), line->walls.high);
    gsl_sort(cuts, 1, (size_t)*count);
    return cuts;
}

Stretches stretches_find(const Chain *chain, LineTurns *turns)
{
    const LineWalk walk = walk_on(chain, 0);
    int count;
    double *cuts = list_cuts(&chain->model, turns, &count);
    Stretches stretches = {.span = allocate((size_t)count, sizeof(Interval))};
    for (int i = 1; i < count; i++) {
        if (cuts[i] == cuts[i - 1])
            continue;
        const Interval span = make_finite(&walk, (Interval){cuts[i - 1], cuts[i]});
        const State middle = {.x = span_along(span, 0.5)};
        if (span_length(span) > 4 * walk_grain(&walk, middle.x) &&
            model_allows(&chain->model, &middle) && walk_log_density(&walk, middle.x) > -INFINITY)
            stretches.span[stretches.count++] = span;
    }
    free(cuts);
    return stretches;
}

Nats stretches_lowest_peak(const Stretches *stretches, const LineWalk *walk)
{
    Nats lowest = start_level(walk);
    bool was_rising = true;
    for (int i = 0; i < stretches->count; i++) {
        const LineCell cell = cell_on(walk, stretches->span[i]);
        const bool rising = cell.at_end[1] > cell.at_end[0];
        if (rising ? i + 1 == stretches->count : was_rising)
            lowest = fmin(lowest, cell.top);
        was_rising = rising;
    }
    return lowest;
}

static double mean_slope(const LineWalk *walk, double from, double to)
{
    return (walk_log_density(walk, from) - walk_log_density(walk, to)) / fabs(to - from);
}

/* Whether the tail beyond a place is nowhere gentler than a slope. */
static bool stays_steep(const LineWalk *walk, double top, double place, double end, double slope)
{
    while (fabs(2 * (place - top)) < fabs(end - top)) {
        const double next = top + 2 * (place - top);
        if (mean_slope(walk, place, next) < slope)
            return false;
        place = next;
    }
    return true;
}

/* A tail has slow modes of its own, however little it weighs, unless it pulls ever harder. */
static double tail_end(const LineWalk *walk, double top, double end)
{
    const Nats level = fmin(walk_log_density(walk, top), start_level(walk));
    const double half_way = walk_descend(walk, top, end, level - TAIL_DEPTH / 2);
    const double cut = walk_descend(walk, top, end, level - TAIL_DEPTH);
    if (cut == end || cut == half_way)
        return cut;
    const double slope = fmin(mean_slope(walk, half_way, cut), 10 / walk->width);
    if (stays_steep(walk, top, cut, end, 1.1 * slope))
        return cut;
    return stays_steep(walk, top, cut, end, 0.99 * slope)
               ? walk_descend(walk, top, end, level - EVEN_TAIL_DEPTH)
               : end;
}

void stretches_trim(Stretches *stretches, const LineWalk *hottest)
{
    const Nats deepest = stretches_lowest_peak(stretches, hottest) - PAST_A_DOUBLE;
    int kept = 0;
    for (int i = 0; i < stretches->count; i++) {
        Interval span = stretches->span[i];
        const Interval inside = walk_inside(hottest, span);
        const LineCell cell = cell_on(hottest, span);
        const bool rising = cell.at_end[1] > cell.at_end[0];
        const double top = rising ? inside.high : inside.low,
                     end = rising ? inside.low : inside.high;
        if (cell.top < deepest + 1)
            continue;
        const double cut = i == (rising ? 0 : stretches->count - 1)
                               ? tail_end(hottest, top, end)
                               : walk_descend(hottest, top, end, deepest);
        if (cut != end)
            *(rising ? &span.low : &span.high) = cut;
        if (span_length(span) > 4 * walk_grain(hottest, cut))
            stretches->span[kept++] = span;
    }
    stretches->count = kept;
}

/* The stationary flow between parts of the line. */
#include "cells.h"

#include <gsl/gsl_sort.h>
#include <string.h>

enum { MOST_HALVINGS = 1500000 };

static const double gauss_node[CELL_NODES] = {0.1127016653792583, 0.5, 0.8872983346207417};
static const double gauss_weight[CELL_NODES] = {5.0 / 18, 8.0 / 18, 5.0 / 18};

static double length(Interval span)
{
    return span.high - span.low;
}

static double along(Interval span, double fraction)
{
    return span.low + fraction * length(span);
}

LineWalk walk_on(const Chain *chain, int level)
{
    const Level own = chain->ladder.level[level];
    return (LineWalk){&chain->model, own, chain->move->proposal_width(chain, own),
                      1 / sqrt(own.t * chain->model.spec.beta)};
}

Nats walk_log_density(const LineWalk *walk, double x)
{
    return model_log_weight(walk->model, walk->level, &(State){.x = x});
}

int walk_turns(const Model *model, const LineOutline *outline, Interval range,
               double turns[MAX_TURNS])
{
    int count = outline->jumps, kept = 0;
    memcpy(turns, outline->jump, (size_t)count * sizeof *turns);
    for (int i = 0; i < model->well_count; i++) {
        turns[count++] = model->wells[i].peak.x;
        turns[count++] = model->wells[i].basin.high;
    }
    turns[count++] = line_of(&model->spec)->home.part[0].high;
    turns[count++] = range.low;
    turns[count++] = range.high;
    gsl_sort(turns, 1, (size_t)count);
    const double least = 1e-6 * outline->narrowest;
    for (int i = 0; i < count; i++)
        if (turns[i] >= range.low && turns[i] <= range.high &&
            (kept == 0 || turns[i] > turns[kept - 1] + least))
            turns[kept++] = turns[i];
    return kept;
}

LineCell cell_on(const LineWalk *walk, Interval span)
{
    /* The ends are taken from inside, since dampening makes the density jump there. */
    LineCell cell = {.span = span,
                     .at_low = walk_log_density(walk, along(span, 1e-5)),
                     .at_high = walk_log_density(walk, along(span, 1 - 1e-5))};
    Nats at[CELL_NODES], top = -INFINITY;
    for (int i = 0; i < CELL_NODES; i++) {
        cell.x[i] = along(span, gauss_node[i]);
        at[i] = walk_log_density(walk, cell.x[i]);
        top = fmax(top, at[i]);
    }
    double sum = 0;
    for (int i = 0; i < CELL_NODES; i++) {
        cell.share[i] = gauss_weight[i] * exp(at[i] - top);
        sum += cell.share[i];
    }
    for (int i = 0; i < CELL_NODES; i++)
        cell.share[i] /= sum;
    cell.log_mass = top + log(sum * length(span));
    return cell;
}

static Nats jump_cost(const LineWalk *walk, double distance)
{
    return distance * distance / (2 * walk->width * walk->width);
}

/* Every proposal from the lower cell to the higher is accepted. */
static Nats uphill_flow(const LineWalk *walk, const LineCell *lower, const LineCell *higher)
{
    const Nats usual = jump_cost(walk, lower->x[1] - higher->x[1]);
    double sum = 0;
    for (int i = 0; i < CELL_NODES; i++)
        for (int j = 0; j < CELL_NODES; j++)
            sum += lower->share[i] * gauss_weight[j] *
                   exp(usual - jump_cost(walk, lower->x[i] - higher->x[j]));
    return lower->log_mass + log(sum * length(higher->span)) - usual;
}

/* The integrand has a kink where the densities are equal, so the inner integral is cut there. */
static Nats kinked_flow(const LineWalk *walk, const LineCell *a, const LineCell *b)
{
    const Nats usual = fmin(fmax(a->at_low, a->at_high), fmax(b->at_low, b->at_high)) -
                       jump_cost(walk, a->x[1] - b->x[1]);
    double sum = 0;
    for (int i = 0; i < 2 * CELL_NODES; i++) {
        const int half = i / CELL_NODES;
        const double x = along(a->span, (half + gauss_node[i % CELL_NODES]) / 2);
        const Nats at_x = walk_log_density(walk, x);
        const double kink =
            along(b->span, fmin(fmax((at_x - b->at_low) / (b->at_high - b->at_low), 0), 1));
        const Interval sides[] = {{b->span.low, kink}, {kink, b->span.high}};
        for (int j = 0; j < 2 * CELL_NODES; j++) {
            const Interval side = sides[j / CELL_NODES];
            const double y = along(side, gauss_node[j % CELL_NODES]);
            sum += gauss_weight[i % CELL_NODES] * gauss_weight[j % CELL_NODES] * length(side) *
                   exp(fmin(at_x, walk_log_density(walk, y)) - jump_cost(walk, x - y) - usual);
        }
    }
    return usual + log(sum * length(a->span) / 2);
}

static bool lies_below(const LineCell *a, const LineCell *b)
{
    return fmax(a->at_low, a->at_high) <= fmin(b->at_low, b->at_high);
}

Nats cell_flow(const LineWalk *walk, const LineCell *a, const LineCell *b)
{
    const Nats flow = lies_below(a, b)   ? uphill_flow(walk, a, b)
                      : lies_below(b, a) ? uphill_flow(walk, b, a)
                                         : kinked_flow(walk, a, b);
    return flow - log(walk->width * sqrt(2 * M_PI));
}

typedef struct {
    const LineWalk *walk;
    const Cancel *cancel;
    double finest; /* the narrowest peak, on this level */
    Nats peak, flow;
    int halvings_left;
} FlowSearch;

static Nats flow_bound(const LineWalk *walk, const LineCell *a, const LineCell *b)
{
    return fmin(fmax(a->at_low, a->at_high), fmax(b->at_low, b->at_high)) -
           jump_cost(walk, b->span.low - a->span.high) +
           log(length(a->span) * length(b->span) / walk->width);
}

/* Above 1 while the integrand changes too much across the cell. */
static double coarseness(const FlowSearch *search, const LineCell *cell, double distance)
{
    const double width = search->walk->width;
    return fmax(fmax(fabs(cell->at_high - cell->at_low) / 0.6,
                     length(cell->span) * distance / (width * width)),
                6 * length(cell->span) / fmin(width, search->finest));
}

/* Halves the pair until it can be integrated or dropped, the more promising half first. */
static void add_flow(FlowSearch *search, const LineCell *a, const LineCell *b)
{
    const LineWalk *walk = search->walk;
    const Nats bound = flow_bound(walk, a, b);
    /* Far past the range of a double only the logarithm is shown, and it needs fewer digits. */
    const bool rough = bound < search->peak - 1000;
    if (bound < search->flow - (rough ? NEGLIGIBLE_FLOW / 2 : NEGLIGIBLE_FLOW) ||
        search->halvings_left == 0 || cancelled(search->cancel))
        return;
    const double distance = b->span.high - a->span.low;
    const double of_a = coarseness(search, a, distance), of_b = coarseness(search, b, distance);
    if (fmax(of_a, of_b) <= (rough ? 5 : 1)) {
        search->flow = log_add(search->flow, cell_flow(walk, a, b));
        return;
    }
    search->halvings_left--;
    const Interval span = of_a > of_b ? a->span : b->span;
    const LineCell half[] = {cell_on(walk, (Interval){span.low, along(span, 0.5)}),
                             cell_on(walk, (Interval){along(span, 0.5), span.high})};
    const LineCell *left[] = {of_a > of_b ? &half[0] : a, of_a > of_b ? &half[1] : a};
    const LineCell *right[] = {of_a > of_b ? b : &half[0], of_a > of_b ? b : &half[1]};
    const int best = flow_bound(walk, left[1], right[1]) > flow_bound(walk, left[0], right[0]);
    add_flow(search, left[best], right[best]);
    add_flow(search, left[!best], right[!best]);
}

Nats line_flow_from_home(LineWalk walk, LineOutline outline, Nats so_far, const Cancel *cancel)
{
    const double margin = 12 * walk.heat * outline.widest;
    const Interval range = {outline.centre[0] - margin, outline.centre[outline.bumps - 1] + margin};
    double turns[MAX_TURNS];
    const int count = walk_turns(walk.model, &outline, range, turns);
    int rim = 0;
    while (rim + 1 < count &&
           (turns[rim] + turns[rim + 1]) / 2 < line_of(&walk.model->spec)->home.part[0].high)
        rim++;
    FlowSearch search = {.walk = &walk,
                         .cancel = cancel,
                         .finest = walk.heat * outline.narrowest,
                         .peak = walk_log_density(&walk, outline.centre[0]),
                         .flow = so_far,
                         .halvings_left = MOST_HALVINGS};
    for (int i = rim; i > 0; i--)
        for (int j = rim; j + 1 < count; j++) {
            const LineCell inside = cell_on(&walk, (Interval){turns[i - 1], turns[i]});
            const LineCell outside = cell_on(&walk, (Interval){turns[j], turns[j + 1]});
            add_flow(&search, &inside, &outside);
        }
    return search.halvings_left ? search.flow : NAN;
}

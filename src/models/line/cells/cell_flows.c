/* The stationary flow between parts of the line. The integrand is exp(min(forth, back)), where
 * forth = ln ρ(x) q(x, y) and back = ln ρ(y) q(y, x). A pair of cells is halved until those are
 * nearly planes, however steep, or until the pair is too small to matter. */
#include "cells.h"

#include <stdlib.h>

enum { MOST_HALVINGS = 1500000, KINK_NODES = 3 };
#define FINE_BEND 0.04
#define MOST_KINKED_RISE 2.0 /* nats across a cell */
#define FAINT_SHARE 8.0      /* nats below the sum, where a part needs two digits */
#define ROUGH_DEPTH 1000.0

static const double gauss_node[KINK_NODES] = {0.1127016653792583, 0.5, 0.8872983346207417};
static const double gauss_weight[KINK_NODES] = {5.0 / 18, 8.0 / 18, 5.0 / 18};

/* A pair of cells. Its corners go by the end of the first cell, then of the second. */
typedef struct {
    const LineCell *cell[2];
    Nats bound; /* of the integrand's logarithm */
    /* The rest is for smooth cells. */
    Nats forth[2][2], back[2][2];
    double bend[2]; /* along each cell */
    Nats rise[2];   /* likewise, on the edges that meet at the highest corner */
} Patch;

typedef struct {
    double x, mean;
    Nats log_density;
} CellPoint;

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline CellPoint point_in(const LineCell *cell, double u)
{
    const double x = span_along(cell->span, (u + 1) / 2);
    return (CellPoint){x, x + quartic_at(&cell->drift, u), quartic_at(&cell->log_density, u)};
}

static inline CellPoint end_of(const LineCell *cell, int end)
{
    const double x = end ? cell->span.high : cell->span.low;
    return (CellPoint){x, x + cell->drift_at_end[end], cell->at_end[end]};
}

static inline Nats offered(const LineWalk *walk, CellPoint from, CellPoint to)
{
    return from.log_density - jump_cost(walk, to.x - from.mean);
}

static inline Nats accepted(const LineWalk *walk, CellPoint a, CellPoint b)
{
    return lesser(offered(walk, a, b), offered(walk, b, a));
}

static Nats most_offered(const LineWalk *walk, const LineCell *from, const LineCell *to)
{
    const double beyond = to->span.low - (from->span.high + from->drifts.high);
    const double before = from->span.low + from->drifts.low - to->span.high;
    return from->top - jump_cost(walk, greater(greater(beyond, before), 0));
}

Nats flow_density_bound(const LineWalk *walk, const LineCell *a, const LineCell *b)
{
    return lesser(most_offered(walk, a, b), most_offered(walk, b, a));
}

static void find_rises(Patch *patch)
{
    Nats at[2][2];
    int top = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int i = corner / 2, j = corner % 2;
        at[i][j] = lesser(patch->forth[i][j], patch->back[i][j]);
        top = at[i][j] > at[top / 2][top % 2] ? corner : top;
    }
    patch->rise[0] = at[1][top % 2] - at[0][top % 2];
    patch->rise[1] = at[top / 2][1] - at[top / 2][0];
}

static void survey_patch(Patch *patch, const LineWalk *walk, const LineCell *a, const LineCell *b)
{
    *patch = (Patch){{a, b}, .bound = flow_density_bound(walk, a, b)};
    if (!a->smooth || !b->smooth)
        return;
    Nats forth = -INFINITY, back = -INFINITY;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) {
            forth = greater(forth, patch->forth[i][j] = offered(walk, end_of(a, i), end_of(b, j)));
            back = greater(back, patch->back[i][j] = offered(walk, end_of(b, j), end_of(a, i)));
        }
    find_rises(patch);
    const double apart = greater(b->span.high - a->span.low, a->span.high - b->span.low);
    for (int i = 0; i < 2; i++) {
        const LineCell *cell = patch->cell[i];
        const double reach =
            greater(span_length(cell->span), fabs(end_of(cell, 1).mean - end_of(cell, 0).mean));
        const double miss = apart + fabs(cell->drift.c[0]);
        patch->bend[i] =
            quartic_bend(&cell->log_density) +
            (reach * reach + miss * quartic_bend(&cell->drift)) / (walk->width * walk->width);
    }
    patch->bound =
        lesser(patch->bound, lesser(forth, back) + (patch->bend[0] + patch->bend[1]) / 8);
}

/* The largest change of a function across one of the cells. */
static double rise_along(const Nats at[2][2], int axis)
{
    return greater(fabs(at[!axis][axis] - at[0][0]), fabs(at[1][1] - at[axis][!axis]));
}

/* By how much forth exceeds back, at a corner. */
static Nats excess(const Patch *patch, int i, int j)
{
    return patch->forth[i][j] - patch->back[i][j];
}

static bool has_kink(const Patch *patch)
{
    bool above = false, below = false;
    for (int corner = 0; corner < 4; corner++) {
        above |= excess(patch, corner / 2, corner % 2) > 1e-6;
        below |= excess(patch, corner / 2, corner % 2) < -1e-6;
    }
    return above && below;
}

/* The means over a patch, relative to its bound. */
typedef struct {
    double flow, moment;
} PatchMeans;

static void add_node(PatchMeans *means, double weight, Nats height, double jump)
{
    const double flow = weight * exp(lesser(height, 20));
    means->flow += flow;
    means->moment += flow * jump;
}

static PatchMeans smooth_means(const LineWalk *walk, const Patch *patch)
{
    const SlopedRule first = sloped_rule(patch->rise[0] / 2),
                     second = sloped_rule(patch->rise[1] / 2);
    const CellPoint y[] = {point_in(patch->cell[1], second.u[0]),
                           point_in(patch->cell[1], second.u[1])};
    PatchMeans means = {0};
    for (int i = 0; i < 2; i++) {
        const CellPoint x = point_in(patch->cell[0], first.u[i]);
        for (int j = 0; j < 2; j++)
            add_node(&means, first.weight[i] * second.weight[j],
                     accepted(walk, x, y[j]) + first.lift[i] + second.lift[j] - patch->bound,
                     y[j].x - x.x);
    }
    return means;
}

/* How far along a straight line its sign changes; at one of the ends if it does not. */
static double crossing(double from, double to)
{
    return from * to < 0 ? from / (from - to) : 0;
}

static void add_kinked_row(PatchMeans *means, const LineWalk *walk, const Patch *patch, CellPoint x,
                           double weight)
{
    const LineCell *cell = patch->cell[1];
    Nats at_end[2];
    for (int end = 0; end < 2; end++)
        at_end[end] = offered(walk, x, end_of(cell, end)) - offered(walk, end_of(cell, end), x);
    const double edge[] = {0, crossing(at_end[0], at_end[1]), 1};
    for (int side = edge[1] == 0; side < 2; side++)
        for (int j = 0; j < KINK_NODES; j++) {
            const double share = edge[side + 1] - edge[side];
            const CellPoint y = point_in(cell, 2 * (edge[side] + share * gauss_node[j]) - 1);
            add_node(means, weight * share * gauss_weight[j], accepted(walk, x, y) - patch->bound,
                     y.x - x.x);
        }
}

/* Both integrals are cut where forth and back are equal. */
static PatchMeans kinked_means(const LineWalk *walk, const Patch *patch)
{
    const double one = crossing(excess(patch, 0, 0), excess(patch, 1, 0));
    const double other = crossing(excess(patch, 0, 1), excess(patch, 1, 1));
    const double edge[] = {0, lesser(one, other), greater(one, other), 1};
    PatchMeans means = {0};
    for (int part = 0; part < 3; part++) {
        const double share = edge[part + 1] - edge[part];
        for (int i = 0; i < KINK_NODES && share > 0; i++)
            add_kinked_row(&means, walk, patch,
                           point_in(patch->cell[0], 2 * (edge[part] + share * gauss_node[i]) - 1),
                           share * gauss_weight[i]);
    }
    return means;
}

static void raise_least(FlowSum *sum)
{
    const Nats total = sum->unit + log(sum->flow), depth = sum->peak - total;
    const Nats margin = depth > ROUGH_DEPTH ? NEGLIGIBLE_FLOW / 2 - 1e-6 * depth : NEGLIGIBLE_FLOW;
    sum->least = fmax(sum->least, total - margin);
}

static void add_means(FlowSum *sum, PatchMeans means, Nats unit)
{
    if (!(means.flow > 0))
        return;
    const double ratio = exp(-fabs(unit - sum->unit));
    const double old = unit > sum->unit ? ratio : 1, own = unit > sum->unit ? 1 : ratio;
    sum->flow = old * sum->flow + own * means.flow;
    sum->moment = old * sum->moment + own * means.moment;
    sum->unit = greater(unit, sum->unit);
    raise_least(sum);
}

/* Above 1 while a cell must be halved. */
static double coarseness(const FlowSum *sum, const Patch *patch, int axis, bool kinked, bool faint)
{
    const double noise = 1e-12 * fabs(patch->bound);
    /* On a steep slope only one end counts, and the bend need only leave the slope there alone. */
    const double leeway = kinked ? 0 : lesser(greater(fabs(patch->rise[axis]) - 10, 0) / 20, 400);
    const double bend = patch->bend[axis] / ((faint ? 2 : sum->most_bend) + leeway + noise);
    const double rise = greater(rise_along(patch->forth, axis), rise_along(patch->back, axis));
    return kinked ? greater(bend, rise / ((faint ? 3 : 1) * MOST_KINKED_RISE + noise)) : bend;
}

static void add_patch(FlowSum *sum, const Patch *patch)
{
    const LineWalk *walk = sum->walk;
    const LineCell *a = patch->cell[0], *b = patch->cell[1];
    const Nats most = patch->bound + log(span_length(a->span) * span_length(b->span) /
                                         (walk->width * sqrt(2 * M_PI)));
    if (!(most > sum->least) || sum->halvings_left == 0 || cancelled(sum->cancel))
        return;
    int axis = a->smooth || (!b->smooth && span_length(b->span) > span_length(a->span));
    if (a->smooth && b->smooth) {
        const bool kinked = has_kink(patch);
        const bool faint =
            most < greater(sum->least + NEGLIGIBLE_FLOW - FAINT_SHARE, sum->peak - ROUGH_DEPTH);
        const double of_a = coarseness(sum, patch, 0, kinked, faint);
        const double of_b = coarseness(sum, patch, 1, kinked, faint);
        if (!(greater(of_a, of_b) > 1)) {
            add_means(sum, kinked ? kinked_means(walk, patch) : smooth_means(walk, patch), most);
            return;
        }
        axis = of_b > of_a;
    }
    sum->halvings_left--;
    LineCell half[2];
    Patch part[2];
    cell_halve(walk, patch->cell[axis], half);
    for (int i = 0; i < 2; i++)
        survey_patch(&part[i], walk, axis ? a : &half[i], axis ? &half[i] : b);
    const int best = part[1].bound > part[0].bound;
    add_patch(sum, &part[best]);
    add_patch(sum, &part[!best]);
}

FlowSum flow_sum_begin(const LineWalk *walk, Nats so_far, Nats peak, const Cancel *cancel)
{
    return (FlowSum){.walk = walk,
                     .cancel = cancel,
                     .most_bend = FINE_BEND,
                     .peak = peak,
                     .least = so_far - NEGLIGIBLE_FLOW,
                     .halvings_left = MOST_HALVINGS,
                     .unit = so_far,
                     .flow = so_far > -INFINITY};
}

void flow_sum_add(FlowSum *sum, const LineCell *a, const LineCell *b)
{
    Patch patch;
    survey_patch(&patch, sum->walk, a, b);
    add_patch(sum, &patch);
}

Nats flow_sum_log(const FlowSum *sum)
{
    return sum->halvings_left ? sum->unit + log(sum->flow) : NAN;
}

/* The parts of a line's exact answers: stretches, cells, the flows between them and their layout.
 */
#ifndef METASTAB_MODELS_LINE_CELLS_CELLS_H
#define METASTAB_MODELS_LINE_CELLS_CELLS_H

#include "models/line/line.h"
#include "models/line/line_exact.h"

#define NEGLIGIBLE_FLOW 18.0 /* nats below another way across */
#define PAST_A_DOUBLE 800.0  /* nats */

static inline double span_length(Interval span)
{
    return span.high - span.low;
}

static inline double span_along(Interval span, double fraction)
{
    return span.low + fraction * span_length(span);
}

/* One level of the chain. */
typedef struct {
    const Chain *chain;
    Level level;
    double width; /* of a proposal */
    double grain; /* a length that stands for a point, on every level */
    bool drifts;  /* it is followed; a mass does not need it */
} LineWalk;

LineWalk walk_on(const Chain *chain, int level);
Nats walk_log_density(const LineWalk *walk, double x);
/* From x to the mean of its proposal. */
double walk_drift(const LineWalk *walk, double x);
/* Far from 0 a point is as long as some steps of a double. */
double walk_grain(const LineWalk *walk, double x);
/* The span, less a sliver at each end, where the density may jump. */
Interval walk_inside(const LineWalk *walk, Interval span);
/* Where the density, which falls from one place towards another, comes down to a level; or that
 * other place, which may be infinite. */
double walk_descend(const LineWalk *walk, double from, double to, Nats level);

/* The allowed states that have mass, cut at each turn and at the rim of S. They are finite and
 * ascend. The caller frees the array. */
typedef struct {
    int count;
    Interval *span;
} Stretches;
Stretches stretches_find(const Chain *chain, LineTurns *turns);

/* In u, which runs from -1 to 1 across a cell. */
typedef struct {
    double c[5];
} Quartic;

static inline double quartic_at(const Quartic *quartic, double u)
{
    const double *c = quartic->c;
    return c[0] + u * (c[1] + u * (c[2] + u * (c[3] + u * c[4])));
}

/* At least its second derivative, times the square of the cell's length. */
static inline double quartic_bend(const Quartic *quartic)
{
    return 8 * fabs(quartic->c[2]) + 24 * fabs(quartic->c[3]) + 48 * fabs(quartic->c[4]);
}

/* Any part of a stretch. */
typedef struct {
    double origin;
    Interval span; /* measured from there, so that short jumps far from 0 keep their digits */
    Quartic log_density, drift;
    bool smooth; /* they fit closely enough to stand for the model */
    Nats at_end[2], top;
    double drift_at_end[2];
    Interval drifts; /* holds all of them */
} LineCell;

LineCell cell_on(const LineWalk *walk, Interval span);
/* One grain, on which all is as it is at x. */
LineCell cell_at(const LineWalk *walk, double x);
void cell_halve(const LineWalk *walk, const LineCell *cell, LineCell half[2]);
Nats cell_log_mass(const LineWalk *walk, const LineCell *cell);

static inline void cell_measure_from(LineCell *cell, double origin)
{
    const double shift = cell->origin - origin;
    cell->span = (Interval){cell->span.low + shift, cell->span.high + shift};
    cell->origin = origin;
}

/* Gauss's two-point rule for a weight exp(slope · u) on [-1, 1]: the mean of exp(f) is about
 * Σ weight · exp(f(u) + lift), where the lift takes the line slope · u to its top. */
typedef struct {
    double u[2], weight[2];
    Nats lift[2];
} SlopedRule;
SlopedRule sloped_rule(double slope);

/* Sums the stationary flow ∫∫ min(ρ(x) q(x, y), ρ(y) q(y, x)) over pairs of cells. */
typedef struct {
    const LineWalk *walk;
    const Cancel *cancel;
    double most_bend; /* of the integrand's logarithm, across one use of a rule */
    Nats peak;        /* far below it only the flow's logarithm is shown, and needs fewer digits */
    Nats least;       /* smaller parts are left out; it rises with the sum */
    int halvings_left;
    Nats unit;
    double flow, moment; /* in that unit; the moment weighs each jump by y - x */
} FlowSum;

/* One that begins at e^so_far, for a result of its own, to about 1e-5. */
FlowSum flow_sum_begin(const LineWalk *walk, Nats so_far, Nats peak, const Cancel *cancel);
/* The cells must have the same origin. */
void flow_sum_add(FlowSum *sum, const LineCell *a, const LineCell *b);
/* NAN if it took too long. */
Nats flow_sum_log(const FlowSum *sum);
/* Of the integrand, without the 1/(√(2π) width) of q. */
Nats flow_density_bound(const LineWalk *walk, const LineCell *a, const LineCell *b);

/* -ln q(x, y), likewise, where y is so far from the proposal's mean. */
static inline Nats jump_cost(const LineWalk *walk, double distance)
{
    return distance * distance * (0.5 / (walk->width * walk->width));
}

/* ln of the Metropolis–Hastings ratio, for a jump from x to its proposal's mean. */
Nats walk_log_ratio_at_mean(const LineWalk *walk, double x);

typedef enum { CELL_UNUSED, CELL_LEADS, CELL_FOLLOWS } CellRole;

/* Where the line is cut. A hotter level needs fewer cuts, and joins cells up. */
typedef struct {
    int count, start;
    Interval *span;
    CellRole *role; /* by level, then cell; one that follows is joined to the one before */
} CellLayout;

/* As finely as is affordable; false if even the coarsest needs too many cells. The caller frees
 * both arrays. */
bool cells_lay_out(CellLayout *layout, const Chain *chain, LineTurns *turns);
/* Cuts off the parts of the stretches that no answer on the hottest level depends on. */
void stretches_trim(Stretches *stretches, const LineWalk *hottest);
/* The lowest of the start and the density's local maxima. */
Nats stretches_lowest_peak(const Stretches *stretches, const LineWalk *walk);

/* The `moves` of the Sites. */
Network *cell_moves(const Sites *sites, int level, const Cancel *cancel);

#endif

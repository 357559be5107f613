/* A part of a stretch, with polynomials that spare the integrals from asking the model again. */
#include "cells.h"

#define FARTHEST 1e100 /* stands for infinity, and may be squared */
/* Of a smooth cell's terms, in nats or proposal widths. Halving must not lose the digits. */
#define MOST_CUBIC 1e-2
#define MOST_QUARTIC 1e-4
#define MOST_LINEAR 1e7
#define MASS_BEND 0.03

/* Through the values at u = -1, -½, 0, ½ and 1. */
static Quartic quartic_through(const double at[5])
{
    const double odd = (at[4] - at[0]) / 2, near_odd = at[3] - at[1];
    const double even = (at[4] + at[0]) / 2 - at[2], near_even = 2 * (at[3] + at[1]) - 4 * at[2];
    const double cubic = (odd - near_odd) * 4 / 3, quartic = (even - near_even) * 4 / 3;
    return (Quartic){{at[2], odd - cubic, even - quartic, cubic, quartic}};
}

/* The same curve across its left half, for a side of -1, or its right one. */
static Quartic quartic_half(const Quartic *whole, double side)
{
    const double *c = whole->c, m = side / 2;
    return (Quartic){
        {quartic_at(whole, m), (c[1] + m * (2 * c[2] + m * (3 * c[3] + 4 * m * c[4]))) / 2,
         (c[2] + m * (3 * c[3] + 6 * m * c[4])) / 4, (c[3] + 4 * m * c[4]) / 8, c[4] / 16}};
}

static bool quartic_fits(const Quartic *quartic, double unit, double noise)
{
    const double *c = quartic->c;
    return fabs(c[1]) + fabs(c[2]) < MOST_LINEAR * unit + noise &&
           fabs(c[3]) < MOST_CUBIC * unit + noise && fabs(c[4]) < MOST_QUARTIC * unit + noise;
}

static void read_ends(LineCell *cell)
{
    for (int end = 0; end < 2; end++) {
        cell->at_end[end] = quartic_at(&cell->log_density, 2 * end - 1);
        cell->drift_at_end[end] = quartic_at(&cell->drift, 2 * end - 1);
    }
    cell->top = cell->at_end[cell->at_end[1] > cell->at_end[0]];
    const double *c = cell->drift.c, spread = fabs(c[1]) + fabs(c[2]) + fabs(c[3]) + fabs(c[4]);
    cell->drifts = (Interval){c[0] - spread, c[0] + spread};
}

static double held_in_range(double value)
{
    return fmin(fmax(value, -FARTHEST), FARTHEST);
}

LineCell cell_at(const LineWalk *walk, double x)
{
    LineCell cell = {.origin = x,
                     .span = {0, walk->grain},
                     .log_density = {{held_in_range(walk_log_density(walk, x))}},
                     .drift = {{held_in_range(walk_drift(walk, x))}},
                     .smooth = true};
    read_ends(&cell);
    return cell;
}

static LineCell fit_cell(const LineWalk *walk, Interval span)
{
    const Interval inside = walk_inside(walk, span);
    double at[5], drift[5], spread = 0;
    LineCell cell = {.span = span, .top = -FARTHEST};
    for (int i = 0; i < LENGTH(at); i++) {
        const double x = i == 0 ? inside.low : i == 4 ? inside.high : span_along(span, i / 4.0);
        at[i] = held_in_range(walk_log_density(walk, x));
        drift[i] = held_in_range(walk_drift(walk, x));
        cell.top = fmax(cell.top, at[i]);
        spread = fmax(spread, fabs(drift[i]));
    }
    cell.log_density = quartic_through(at);
    cell.drift = quartic_through(drift);
    const double noise = 1e-14 * fmax(fabs(span.low), fabs(span.high)) + 1e-13 * spread;
    const Nats blur = 4 * walk->level.t * line_of(&walk->chain->model.spec)->blur;
    cell.smooth = quartic_fits(&cell.log_density, 1, 1e-13 * fabs(cell.top) + blur) &&
                  quartic_fits(&cell.drift, walk->width, noise + blur * walk->width);
    if (cell.smooth) {
        read_ends(&cell);
        return cell;
    }
    for (int end = 0; end < 2; end++) {
        cell.at_end[end] = at[4 * end];
        cell.drift_at_end[end] = drift[4 * end];
    }
    /* Five samples say little of the drift between them, but it leads uphill. */
    cell.drifts = at[4] > at[0] ? (Interval){0, 4 * spread} : (Interval){-4 * spread, 0};
    return cell;
}

LineCell cell_on(const LineWalk *walk, Interval span)
{
    const double middle = span_along(span, 0.5), grain = walk_grain(walk, middle);
    if (span_length(span) > 1.5 * grain)
        return fit_cell(walk, span);
    /* The start may lie on a cusp or a jump, and has the values of that very point. */
    const double start = walk->chain->model.start.x;
    LineCell cell = cell_at(walk, fabs(middle - start) < grain ? start : middle);
    cell.origin = 0;
    cell.span = span;
    return cell;
}

void cell_halve(const LineWalk *walk, const LineCell *cell, LineCell half[2])
{
    const double edge[] = {cell->span.low, span_along(cell->span, 0.5), cell->span.high};
    for (int i = 0; i < 2; i++) {
        if (cell->smooth) {
            half[i].log_density = quartic_half(&cell->log_density, 2 * i - 1);
            half[i].drift = quartic_half(&cell->drift, 2 * i - 1);
            half[i].smooth = true;
            read_ends(&half[i]);
        } else {
            half[i] = cell_on(walk, (Interval){cell->origin + edge[i], cell->origin + edge[i + 1]});
        }
        half[i].origin = cell->origin;
        half[i].span = (Interval){edge[i], edge[i + 1]};
    }
}

SlopedRule sloped_rule(double slope)
{
    /* The nodes match the first three cumulants of u under that weight. */
    const double s = fabs(slope), s2 = s * s, fall = exp(-2 * s);
    double total = 1 - s * (1 - s * (2.0 / 3 - s * (1.0 / 3 - s * 2 / 15)));
    double below_top = 1 - s * (1.0 / 3 - s2 / 45), variance = 1.0 / 3 - s2 / 15,
           third = s * 2 / 15;
    if (s > 0.02) {
        const double per_s = 1 / s, ratio = 2 * fall / (1 - fall), cosech2 = ratio * (ratio + 2);
        total = (1 - fall) * per_s / 2;
        below_top = per_s - ratio;
        variance = per_s * per_s - cosech2;
        third = 2 * (per_s * per_s * per_s - (1 + ratio) * cosech2);
    }
    const double skew = third / (2 * variance), reach = sqrt(skew * skew + variance);
    SlopedRule rule;
    for (int i = 0; i < 2; i++) {
        const double side = 2 * i - 1, depth = below_top + skew + side * reach;
        rule.u[i] = slope < 0 ? depth - 1 : 1 - depth;
        rule.weight[i] = total * (reach - side * skew) / (2 * reach);
        rule.lift[i] = s * depth;
    }
    return rule;
}

static Nats add_mass(const LineWalk *walk, const LineCell *cell, Nats so_far)
{
    const Nats most = cell->top + log(span_length(cell->span));
    if (most < so_far - NEGLIGIBLE_FLOW)
        return so_far;
    if (cell->smooth && quartic_bend(&cell->log_density) < MASS_BEND + 1e-11 * fabs(cell->top)) {
        const SlopedRule rule = sloped_rule((cell->at_end[1] - cell->at_end[0]) / 2);
        double sum = 0;
        for (int i = 0; i < 2; i++)
            sum +=
                rule.weight[i] *
                exp(fmin(quartic_at(&cell->log_density, rule.u[i]) + rule.lift[i] - cell->top, 1));
        return log_add(so_far, most + log(sum));
    }
    LineCell half[2];
    cell_halve(walk, cell, half);
    const int denser = half[1].top > half[0].top;
    return add_mass(walk, &half[!denser], add_mass(walk, &half[denser], so_far));
}

Nats cell_log_mass(const LineWalk *walk, const LineCell *cell)
{
    return add_mass(walk, cell, -INFINITY);
}

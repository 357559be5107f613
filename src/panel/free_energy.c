#include "free_energy.h"

#include "metastab/draw/plot.h"

enum { BARRIER_POINTS = 97 };

Nats free_energy(const Model *model, Level level, double order)
{
    return -model->type->profile(model, level, order);
}

Interval wells_span(const Model *model)
{
    Interval span = {INFINITY, -INFINITY};
    for (int well = 0; well < model->well_count; well++) {
        const double order = model->type->order(model, &model->wells[well].peak);
        span = (Interval){fmin(span.low, order), fmax(span.high, order)};
    }
    return span;
}

/* How far the free energy ranges on the way between the outermost wells of the target. */
static Nats wells_depth(const Model *model, Level level)
{
    const Interval span = wells_span(model);
    Interval seen = {INFINITY, -INFINITY};
    for (int i = 0; i < BARRIER_POINTS; i++) {
        const Nats energy =
            free_energy(model, level, span.low + (span.high - span.low) * i / (BARRIER_POINTS - 1));
        seen = (Interval){fmin(seen.low, energy), fmax(seen.high, energy)};
    }
    return seen.high - seen.low;
}

/* The greatest (sign 1) or least (sign -1) free energy within `reach` of a point, by trisection. */
static Nats extreme_near(const Model *model, Level level, double order, double reach, double sign)
{
    Interval span = {fmax(order - reach, model->order_range.low),
                     fmin(order + reach, model->order_range.high)};
    Nats best = sign * free_energy(model, level, order);
    for (int round = 0; round < 16; round++) {
        const double third = (span.high - span.low) / 3;
        const Nats left = sign * free_energy(model, level, span.low + third);
        const Nats right = sign * free_energy(model, level, span.high - third);
        span = left > right ? (Interval){span.low, span.high - third}
                            : (Interval){span.low + third, span.high};
        best = fmax(best, fmax(left, right));
    }
    return sign * best;
}

Nats level_barrier(const Model *model, Level level)
{
    /* A finite model's wells lie a little off the peaks of its limit, so look past those too. */
    enum { BETWEEN = 96, BEYOND = 12, POINTS = BETWEEN + 2 * BEYOND + 1 };
    const Interval span = wells_span(model), range = model->order_range;
    const double step = (span.high - span.low) / BETWEEN;
    double order[POINTS];
    Nats energy[POINTS], highest = 0.005;
    int lowest_before[POINTS] = {0}, pass = -1, well = 0;
    for (int i = 0; i < POINTS; i++) {
        order[i] = fmin(fmax(span.low + step * (i - BEYOND), range.low), range.high);
        energy[i] = free_energy(model, level, order[i]);
        lowest_before[i] =
            i > 0 && energy[lowest_before[i - 1]] <= energy[i] ? lowest_before[i - 1] : i;
    }
    for (int i = POINTS - 1, lowest_after = i; i >= 0; i--) {
        lowest_after = energy[i] < energy[lowest_after] ? i : lowest_after;
        const int shallower =
            energy[lowest_after] > energy[lowest_before[i]] ? lowest_after : lowest_before[i];
        if (energy[i] - energy[shallower] > highest) {
            highest = energy[i] - energy[shallower];
            pass = i;
            well = shallower;
        }
    }
    if (pass < 0)
        return NAN;
    return extreme_near(model, level, order[pass], step, 1) -
           extreme_near(model, level, order[well], step, -1);
}

/* From an outermost well to where the cold level's ground reaches a height, or the range ends. */
static double edge_beyond(const Model *model, double well, double end, Nats top)
{
    double inside = well;
    for (int round = 0; round < 24 && free_energy(model, COLD_LEVEL, end) > top; round++) {
        const double middle = (inside + end) / 2;
        *(free_energy(model, COLD_LEVEL, middle) > top ? &end : &inside) = middle;
    }
    return end;
}

/* The largest share cannot fall below that of an even mix, though the states go on. */
static bool is_folded(const Model *model)
{
    return model->type->space == SPACE_COUNTS && model->spec.q > 2 &&
           model->spec.restriction != RESTRICT_SORTED;
}

/* It goes past the order parameter's range where a well would otherwise lack its far side. */
static Interval drawable_range(const Model *model)
{
    const Interval range = model->order_range;
    const double width = range.high - range.low;
    if (model->type->space == SPACE_REALS)
        return (Interval){range.low - width, range.high + width};
    return is_folded(model) && model->wells[0].colour == NO_COLOUR ? (Interval){0, range.high}
                                                                   : range;
}

Frame landscape_frame(const Model *model, bool with_hotter_levels)
{
    const Interval wells = wells_span(model);
    const Nats depth = wells_depth(model, COLD_LEVEL);
    const Nats wanted = depth > 0.01 && isfinite(depth) ? 1.25 * depth : 10;
    const double unit = round_step(wanted / 20);
    Frame frame = {.ceiling = unit * ceil(wanted / unit)};
    const Interval range = drawable_range(model);
    const Nats top = frame.ceiling + fmin(free_energy(model, COLD_LEVEL, wells.low),
                                          free_energy(model, COLD_LEVEL, wells.high));
    const Interval slopes = {edge_beyond(model, wells.low, range.low, top),
                             edge_beyond(model, wells.high, range.high, top)};
    const bool bounded = model->type->space != SPACE_REALS;
    /* Heat may move a lone well anywhere. */
    const double margin = with_hotter_levels && bounded && wells.low == wells.high
                              ? INFINITY
                              : (slopes.high - slopes.low) / 16;
    frame.span =
        (Interval){fmax(slopes.low - margin, range.low), fmin(slopes.high + margin, range.high)};
    frame.walled[0] =
        bounded && frame.span.low == range.low && !(is_folded(model) && range.low > 0);
    frame.walled[1] = bounded && frame.span.high == range.high;
    frame.order_name =
        is_folded(model) && range.low == 0 ? "a colour's share" : model->type->order_name;
    return frame;
}

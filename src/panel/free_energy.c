#include "free_energy.h"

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

Nats wells_depth(const Model *model, Level level)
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

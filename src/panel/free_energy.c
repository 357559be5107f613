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

Nats level_barrier(const Model *model, Level level)
{
    /* A finite model's wells lie a little off the peaks of its limit, so look past those too. */
    enum { BETWEEN = 192, BEYOND = 24, POINTS = BETWEEN + 2 * BEYOND + 1 };
    const Interval span = wells_span(model), range = model->order_range;
    Nats energy[POINTS], lowest_before[POINTS], lowest = INFINITY, highest = 0;
    for (int i = 0; i < POINTS; i++) {
        const double order = span.low + (span.high - span.low) * (i - BEYOND) / BETWEEN;
        energy[i] = free_energy(model, level, fmin(fmax(order, range.low), range.high));
        lowest_before[i] = lowest = fmin(lowest, energy[i]);
    }
    lowest = INFINITY;
    for (int i = POINTS; i-- > 0;) {
        lowest = fmin(lowest, energy[i]);
        highest = fmax(highest, energy[i] - fmax(lowest, lowest_before[i]));
    }
    return highest >= 0.005 ? highest : NAN;
}

#include "barrier.h"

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

Nats climb(const Model *model, Level level)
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

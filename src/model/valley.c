/* The integers from -left to right, with weight base^|x|. */
#include "metastab/base/numbers.h"

#include "models.h"

#include <math.h>

static void valley_init(Model *model)
{
    const double peaks[] = {-model->spec.left, model->spec.right};
    model->start.x = peaks[0];
    model->order_range = (Interval){peaks[0], peaks[1]};
    line_set_wells(model, peaks, (const double[]){0}, LENGTH(peaks));
    /* The pass itself is outside S, and so counts with the right well. */
    model->wells[0].basin.high = model->wells[1].basin.low = -0.5;
}

static Nats valley_energy(const Model *model, const State *state)
{
    return model->spec.beta * log(model->spec.base) * fabs(state->x);
}

static Nats valley_log_volume(const Model *model, const State *state)
{
    (void)model;
    (void)state;
    return 0;
}

/* ln Σ exp(slope · k) for k = first … last. */
static Nats geometric_sum(double slope, double first, double last)
{
    const double terms = last - first + 1;
    if (terms < 1)
        return -INFINITY;
    return slope * last + log(slope > 0 ? expm1(-slope * terms) / expm1(-slope) : terms);
}

static Nats span_log_mass(const Model *model, Level level, Interval span)
{
    const double first = fmax(ceil(span.low), -model->spec.left);
    const double last = fmin(ceil(span.high) - 1, model->spec.right);
    const double slope = level.t * valley_energy(model, &(State){.x = 1});
    return log_add(geometric_sum(slope, fmax(-last, 1), -first),
                   geometric_sum(slope, fmax(first, 0), last));
}

static Nats valley_log_mass(const Model *model, Level level, int region)
{
    return span_log_mass(model, level, line_region(model, region));
}

static Nats valley_log_mass_below(const Model *model, double order)
{
    const Interval allowed = line_region(model, REGION_ALL);
    return span_log_mass(model, COLD_LEVEL, (Interval){allowed.low, fmin(allowed.high, order)});
}

const ModelType valley_model = {
    .title = "Valley",
    .order_name = "x",
    .space = SPACE_INTEGERS,
    .init = valley_init,
    .energy = valley_energy,
    .log_volume = valley_log_volume,
    .is_home = line_is_home,
    .order = line_order,
    .profile = line_profile,
    .log_mass = valley_log_mass,
    .log_mass_below = valley_log_mass_below,
};

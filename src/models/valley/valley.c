#include "valley.h"

#include "metastab/base/numbers.h"

static bool resolve(Spec *spec, Error *error)
{
    const Valley *valley = valley_of(&spec->model);
    line_set_walls(&spec->model, (Interval){-valley->left, valley->right});
    line_set_home(&spec->model, (Interval){-INFINITY, 0});
    spec->model.reals = 1;
    return integers_read_home(&spec->model, error);
}

static void init(Model *model)
{
    const Valley *valley = valley_of(&model->spec);
    const double peaks[] = {-valley->left, valley->right}, span = peaks[1] - peaks[0];
    model->start.x = peaks[0];
    model->states = span + 1;
    model->order_range = (Interval){peaks[0], peaks[1]};
    model->settling_moves = peaks[0] * peaks[0];
    model->crossing_moves = span * span / 2;
    line_set_wells(model, peaks, (const double[]){0}, LENGTH(peaks));
    /* The pass itself is outside S, and so counts with the right well. */
    model->wells[0].basin.high = model->wells[1].basin.low = -0.5;
}

static Nats energy(const Model *model, const State *state)
{
    return model->spec.beta * log(valley_of(&model->spec)->base) * fabs(state->x);
}

/* ln Σ exp(slope · k) for k = first … last. */
static Nats geometric_sum(double slope, double first, double last)
{
    const double terms = last - first + 1;
    if (terms < 1)
        return -INFINITY;
    return slope * last + log(slope > 0 ? expm1(-slope * terms) / expm1(-slope) : terms);
}

static Nats log_mass_within(const Model *model, Level level, Interval span)
{
    const double first = fmax(ceil(span.low), model->order_range.low);
    const double last = fmin(ceil(span.high) - 1, model->order_range.high);
    const double slope = level.t * energy(model, &(State){.x = 1});
    return log_add(geometric_sum(slope, fmax(-last, 1), -first),
                   geometric_sum(slope, fmax(first, 0), last));
}

static void fill_constants(KernelConstants *constants, const Chain *chain)
{
    const Model *model = &chain->model;
    ValleyConstants *valley = (ValleyConstants *)constants->own;
    line_fill_constants(constants, model);
    valley->slope = (float)energy(model, &(State){.x = 1});
}

// clang-format off
static const Setting settings[] = {
    {SETTING("base", "base", MODEL, NUMBER, RECOUNT), .traits = IN_TITLE,
        .value = IN_MODEL(Valley, base), RANGE(1, 1000), .stride = 0.1, .fallback = "2",
        .help = "the factor that each step outwards gains"},
    {SETTING("left", "left", MODEL, INTEGER, RECOUNT), .traits = BOUNDS,
        .value = IN_MODEL(Valley, left), RANGE(1, LONGEST_SLOPE), .stride = 1, .fallback = "12",
        .help = "the length of the left slope"},
    {SETTING("right", "right", MODEL, INTEGER, RECOUNT), .traits = BOUNDS,
        .value = IN_MODEL(Valley, right), RANGE(1, LONGEST_SLOPE), .stride = 1, .fallback = "18",
        .help = "the length of the right slope"},
    {0},
};
// clang-format on

static const MoveType *const moves[] = {&valley_metropolis_move, NULL};
static const ModelKernels kernels = {fill_constants, .census = {LIST_KERNELS(line_census)}};

const ModelType valley_model = {
    .name = "valley",
    .settings = settings,
    .moves = moves,
    .kernels = &kernels,
    .exact = &valley_exact,
    .resolve = resolve,
    .init = init,
    .energy = energy,
    .log_mass_within = log_mass_within,
    LINE_METHODS,
    INTEGER_METHODS,
};

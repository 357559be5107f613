#include "mixture.h"

#include "metastab/base/numbers.h"

#include <gsl/gsl_sort.h>
#include <stdio.h>

/* Fills in each component's log term at x, and returns the largest one's index. */
static int log_terms(const Mixture *mixture, double x, Nats term[MAX_COMPONENTS])
{
    int largest = 0;
    for (int k = 0; k < mixture->components; k++) {
        term[k] = mixture_log_term(mixture, k, x);
        if (term[k] > term[largest])
            largest = k;
    }
    return largest;
}

static Nats energy(const Model *model, const State *state)
{
    const Mixture *mixture = mixture_of(&model->spec);
    Nats term[MAX_COMPONENTS] = {0};
    const int largest = log_terms(mixture, state->x, term);
    double others = 0;
    for (int k = 0; k < mixture->components; k++)
        if (k != largest && term[k] > term[largest] - 40)
            others += exp(term[k] - term[largest]);
    return model->spec.beta * (term[largest] + log1p(others));
}

static Nats log_volume(const Model *model, const State *state)
{
    const Mixture *mixture = mixture_of(&model->spec);
    Nats term[MAX_COMPONENTS] = {0};
    return mixture->log_sigma[log_terms(mixture, state->x, term)];
}

/* Has the sign of the density's slope. */
static double slope(double x, void *context)
{
    const Mixture *mixture = context;
    Nats term[MAX_COMPONENTS] = {0};
    const int largest = log_terms(mixture, x, term);
    double sum = 0;
    for (int k = 0; k < mixture->components; k++)
        sum += exp(term[k] - term[largest]) * (mixture->mean[k] - x) /
               (mixture->sigma[k] * mixture->sigma[k]);
    return sum;
}

static void find_wells(Model *model, Mixture *mixture)
{
    enum { REACH = 64, PER_SIGMA = 8 };
    double grid[MAX_COMPONENTS * (2 * REACH + 1)];
    size_t points = 0;
    for (int k = 0; k < mixture->components; k++)
        for (int i = -REACH; i <= REACH; i++)
            grid[points++] = mixture->mean[k] + (i + 0.3) * mixture->sigma[k] / PER_SIGMA;
    gsl_sort(grid, 1, points);

    double peaks[MAX_WELLS] = {0}, passes[MAX_WELLS] = {0};
    int count = 0;
    bool rising = true;
    for (size_t i = 1; i < points && count < MAX_WELLS; i++) {
        if ((slope(grid[i], mixture) > 0) == rising)
            continue;
        const double turn = root_between(slope, mixture, grid[i - 1], grid[i]);
        if (rising)
            peaks[count++] = turn;
        else
            passes[count - 1] = turn;
        rising = !rising;
    }
    line_set_wells(model, peaks, passes, count);
}

static OrderScale order_scale(Interval range, double narrowest_peak)
{
    enum { FINEST_BIN_BITS = 4, COARSEST_BIN_BITS = 10, BINS_IN_A_PEAK = 32 };
    const int ticks = 1 << ORDER_TICK_BITS;
    const double per_unit = ticks / (range.high - range.low);
    const int shift = int_clamp(ilogb(narrowest_peak * per_unit / BINS_IN_A_PEAK), FINEST_BIN_BITS,
                                COARSEST_BIN_BITS);
    return (OrderScale){range.low, per_unit, ticks - 1, ticks >> shift, shift};
}

static void init(Model *model)
{
    Mixture *mixture = (Mixture *)model->spec.own;
    const double first = mixture->mean[0], last = mixture->mean[mixture->components - 1];
    const double margin = (last - first) / (2 * (mixture->components - 1));
    Interval range = {first - margin, last + margin};
    for (int k = 0; k < mixture->components; k++) {
        mixture->log_sigma[k] = log(mixture->sigma[k]);
        mixture->log_height[k] = log(mixture->weight[k] / sqrt(2 * M_PI)) - mixture->log_sigma[k];
        const double reach = 4 * mixture->sigma[k] / sqrt(model->spec.beta);
        range.low = fmin(range.low, mixture->mean[k] - reach);
        range.high = fmax(range.high, mixture->mean[k] + reach);
    }
    const double narrowest = mixture_narrowest(mixture), widest = mixture_widest(mixture);
    const double width = range.high - range.low;
    model->start.x = first;
    model->states = INFINITY;
    model->order_range = range;
    model->order_scale = order_scale(range, narrowest / sqrt(model->spec.beta));
    model->profile_axis =
        (ProfileAxis){{range.low - width, range.high + width}, .name = "x", .hidden_pass = NAN};
    model->centre[0] = (first + last) / 2;
    model->unit = fmax((last - first) / 2, widest);
    model->crossing_moves = 100;
    model->settling_moves = 100 * pow(fmax(widest / narrowest / mixture->step, 1), 2);
    find_wells(model, mixture);
}

static State state_at(const Model *model, double order)
{
    (void)model;
    return (State){.x = order};
}

static bool place(const Model *model, const double *values, int count, State *state, Error *error)
{
    return line_place(model->profile_axis.span, values, count, state, error);
}

static void usual_ramp(const ModelSpec *spec, char *out, size_t size)
{
    const Mixture *mixture = mixture_of(spec);
    const double unit = mixture_separation(mixture) * mixture->sigma[0] / mixture_widest(mixture);
    snprintf(out, size, "sigma %.6g %.6g", 0.1 * unit, 0.6 * unit);
}

double mixture_step_width(const Chain *chain, Level level)
{
    const Mixture *mixture = mixture_of(&chain->spec.model);
    return mixture->step * mixture_narrowest(mixture) / sqrt(level.t * chain->spec.model.beta);
}

static void fill_constants(KernelConstants *constants, const Chain *chain)
{
    const Model *model = &chain->model;
    const Mixture *mixture = mixture_of(&model->spec);
    const double beta = model->spec.beta;
    MixtureConstants *own = (MixtureConstants *)constants->own;
    line_fill_constants(constants, model);
    constants->size = mixture->components;
    constants->reference_energy = -beta * log(model->unit);
    own->leaps = mixture->leaps;
    own->negligible = (float)(16 * beta);
    own->most_added = (float)(1.001 * beta * log(mixture->components));
    own->per_beta = (float)(1 / beta);
    own->beta = (float)beta;
    for (int k = 0; k < mixture->components; k++) {
        own->mean[k] = kernel_real(model, 0, mixture->mean[k]);
        own->curvature[k] = (float)(0.5 * beta / pow(mixture->sigma[k] / model->unit, 2));
        own->log_height[k] = (float)(beta * mixture->log_height[k] - constants->reference_energy);
        own->log_sigma[k] = (float)(mixture->log_sigma[k] - constants->reference_log_volume);
    }
    for (int i = 0; i < chain->ladder.count; i++)
        constants->width[i] =
            (float)(mixture_step_width(chain, chain->ladder.level[i]) / model->unit);
}

static const MoveType *const moves[] = {&mixture_metropolis_move, &mixture_hmc_move, NULL};
static const ModelKernels kernels = {fill_constants, .census = {LIST_KERNELS(line_census)}};

const ModelType mixture_model = {
    .name = "mixture",
    .settings = mixture_settings,
    .other_names = mixture_other_names,
    .moves = moves,
    .kernels = &kernels,
    .exact = &mixture_exact,
    .unbounded = true,
    .resolve = mixture_resolve,
    .init = init,
    .energy = energy,
    .log_volume = log_volume,
    .volume_varies = "a mixture of unequal widths",
    .state_at = state_at,
    .place = place,
    .log_mass_within = mixture_log_integral,
    .usual_ramp = usual_ramp,
    LINE_METHODS,
};

#include "mixture.h"

#include "metastab/base/numbers.h"
#include "metastab/core/chart.h"

#include <gsl/gsl_sf_gamma.h>
#include <gsl/gsl_sort.h>
#include <stdio.h>

/* Fills in each component's log term, and returns the largest one's index. */
static int log_terms(const Mixture *mixture, const State *state, Nats term[MAX_COMPONENTS])
{
    const double radius = mixture->dimensions > 1 ? state->real[1] : 0;
    int largest = 0;
    for (int k = 0; k < mixture->components; k++) {
        term[k] = mixture_log_term(mixture, k, state->x, radius);
        if (term[k] > term[largest])
            largest = k;
    }
    return largest;
}

static Nats energy(const Model *model, const State *state)
{
    const Mixture *mixture = mixture_of(&model->spec);
    Nats term[MAX_COMPONENTS] = {0};
    const int largest = log_terms(mixture, state, term);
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
    return mixture->log_volume[log_terms(mixture, state, term)];
}

static Nats log_measure(const Model *model, const State *state)
{
    const Mixture *mixture = mixture_of(&model->spec);
    return mixture->log_sphere +
           (mixture->dimensions > 2 ? (mixture->dimensions - 2) * log(state->real[1]) : 0);
}

void mixture_slope(const Model *model, const State *state, double slope[MAX_REALS])
{
    const Mixture *mixture = mixture_of(&model->spec);
    Nats term[MAX_COMPONENTS] = {0};
    const int largest = log_terms(mixture, state, term);
    double sum = 0, along = 0, inwards = 0;
    for (int k = 0; k < mixture->components; k++) {
        const double share = exp(term[k] - term[largest]), variance = pow(mixture->sigma[k], 2);
        sum += share;
        along += share * (mixture->mean[k] - state->x) / variance;
        inwards += share / variance;
    }
    slope[0] = model->spec.beta * along / sum;
    slope[1] = -model->spec.beta * inwards / sum * state->real[1];
}

static double slope_along(double x, void *model)
{
    double slope[MAX_REALS];
    mixture_slope(model, &(State){.x = x}, slope);
    return slope[0];
}

static void find_wells(Model *model, const Mixture *mixture)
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
        if ((slope_along(grid[i], model) > 0) == rising)
            continue;
        const double turn = root_between(slope_along, model, grid[i - 1], grid[i]);
        if (rising)
            peaks[count++] = turn;
        else
            passes[count - 1] = turn;
        rising = !rising;
    }
    line_set_wells(model, peaks, passes, count);
}

static void set_heights(Mixture *mixture, int dimensions)
{
    for (int k = 0; k < mixture->components; k++) {
        mixture->log_volume[k] = dimensions * log(mixture->sigma[k]);
        mixture->log_height[k] = log(mixture->weight[k] / sqrt(2 * M_PI)) - mixture->log_volume[k] -
                                 (dimensions - 1) * log(2 * M_PI) / 2;
    }
}

/* At the usual radius of the component that is likeliest at that x. */
static State state_at(const Model *model, double order)
{
    const Mixture *mixture = mixture_of(&model->spec);
    const int rest = mixture->dimensions - 1;
    State state = {.x = order};
    Nats best = -INFINITY;
    for (int k = 0; k < mixture->components; k++) {
        const Nats term = mixture_log_term(mixture, k, order, 0) + rest * log(mixture->sigma[k]);
        if (term > best)
            state.real[1] = mixture->sigma[k] * sqrt(rest / model->spec.beta);
        best = fmax(best, term);
    }
    return state;
}

/* The wells stay those of the first coordinate's own law. */
static void add_radius(Model *model, Mixture *mixture)
{
    const double rest = mixture->dimensions - 1, heat = 1 / sqrt(model->spec.beta);
    set_heights(mixture, mixture->dimensions);
    mixture->log_sphere = M_LN2 + rest / 2 * log(M_PI) - gsl_sf_lngamma(rest / 2);
    for (Well *well = model->wells; well < model->wells + model->well_count; well++)
        well->peak = state_at(model, well->peak.x);
    model->chart = &plane_chart;
    model->plane[0] = (PlaneAxis){"x₁", model->order_range};
    model->plane[1] = (PlaneAxis){"radius",
                                  {mixture_narrowest(mixture) * heat * fmax(sqrt(rest) - 8, 0),
                                   mixture_widest(mixture) * heat * (sqrt(rest) + 4)}};
    model->crossing_moves *= mixture->dimensions;
    model->settling_moves *= mixture->dimensions;
}

static void init(Model *model)
{
    Mixture *mixture = (Mixture *)model->spec.own;
    const double first = mixture->mean[0], last = mixture->mean[mixture->components - 1];
    const double margin = (last - first) / (2 * (mixture->components - 1));
    Interval range = {first - margin, last + margin};
    for (int k = 0; k < mixture->components; k++) {
        const double reach = 4 * mixture->sigma[k] / sqrt(model->spec.beta);
        range.low = fmin(range.low, mixture->mean[k] - reach);
        range.high = fmax(range.high, mixture->mean[k] + reach);
    }
    const double narrowest = mixture_narrowest(mixture), widest = mixture_widest(mixture);
    const double width = range.high - range.low;
    model->start.x = first;
    model->states = INFINITY;
    model->order_range = range;
    model->order_scale = order_scale_fine(range, narrowest / sqrt(model->spec.beta));
    model->profile_axis =
        (ProfileAxis){{range.low - width, range.high + width}, .name = "x", .hidden_pass = NAN};
    model->centre[0] = (first + last) / 2;
    model->unit = fmax((last - first) / 2, widest);
    model->crossing_moves = 100;
    model->settling_moves = 100 * pow(fmax(widest / narrowest / mixture->step, 1), 2);
    set_heights(mixture, 1);
    find_wells(model, mixture);
    if (mixture->dimensions > 1)
        add_radius(model, mixture);
}

static bool adopt(const Model *model, const Model *from, State *state)
{
    if (model->spec.folded_axes != from->spec.folded_axes)
        *state = state_at(model, state->x);
    return true;
}

static bool place(const Model *model, const double *values, int count, State *state, Error *error)
{
    const bool has_radius = model->spec.folded_axes && count == 2;
    if (!line_place(model->profile_axis.span, values, count - has_radius, state, error))
        return false;
    *state = state_at(model, state->x);
    if (!has_radius)
        return true;
    const double farthest = 1000 * model->plane[1].span.high;
    state->real[1] = values[1];
    return (values[1] >= 0 && values[1] <= farthest) ||
           error_refuse(error, "the radius after x must be from 0 to %g", farthest);
}

static void usual_ramp(const ModelSpec *spec, char *out, size_t size)
{
    const Mixture *mixture = mixture_of(spec);
    const double unit = mixture_separation(mixture) * mixture->sigma[0] / mixture_widest(mixture);
    snprintf(out, size, "sigma %.6g %.6g", 0.1 * unit, 0.6 * unit);
}

static double step_size(const Mixture *mixture)
{
    return mixture->step * mixture_narrowest(mixture) / sqrt(mixture->dimensions);
}

double mixture_step_width(const Chain *chain, Level level)
{
    return density_width(chain, level, step_size(mixture_of(&chain->spec.model)));
}

static void fill_constants(KernelConstants *constants, const Chain *chain)
{
    const Model *model = &chain->model;
    const Mixture *mixture = mixture_of(&model->spec);
    const double beta = model->spec.beta;
    MixtureConstants *own = (MixtureConstants *)constants->own;
    line_fill_constants(constants, model);
    constants->size = mixture->components;
    constants->reference_energy =
        -beta *
        (log(model->unit) + (mixture->dimensions - 1) * log(mixture->sigma[0] * sqrt(2 * M_PI)));
    own->path = density_path(chain, mixture->leaps);
    own->negligible = (float)(16 * beta);
    own->most_added = (float)(1.001 * beta * log(mixture->components));
    own->per_beta = (float)(1 / beta);
    own->beta = (float)beta;
    for (int k = 0; k < mixture->components; k++) {
        own->mean[k] = kernel_real(model, 0, mixture->mean[k]);
        own->curvature[k] = (float)(0.5 * beta / pow(mixture->sigma[k] / model->unit, 2));
        own->log_height[k] = (float)(beta * mixture->log_height[k] - constants->reference_energy);
        own->log_volume[k] = (float)(mixture->log_volume[k] - constants->reference_log_volume);
    }
    density_fill_widths(constants, chain, step_size(mixture));
    if (mixture->dimensions > 2)
        chi_table_fill(&own->chi, mixture->dimensions - 2);
}

static const MoveType *const moves[] = {&mixture_metropolis_move, &mixture_mala_move,
                                        &mixture_hmc_move, NULL};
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
    .log_measure = log_measure,
    .adopt = adopt,
    .profile = mixture_log_marginal,
    .volume_varies = "a mixture of unequal widths",
    .state_at = state_at,
    .place = place,
    .log_mass_within = mixture_log_integral,
    .usual_ramp = usual_ramp,
    LINE_REGION_METHODS,
};

/* A mixture of Gaussians on the real line. */
#include "metastab/model/mixture.h"

#include "models.h"
#include "root.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <math.h>

double mixture_narrowest(const ModelSpec *spec)
{
    return gsl_stats_min(spec->sigma, 1, (size_t)spec->components);
}

double mixture_widest(const ModelSpec *spec)
{
    return gsl_stats_max(spec->sigma, 1, (size_t)spec->components);
}

/* Fills in each component's log term at x, and returns the largest one's index. */
static int log_terms(const Model *model, double x, Nats term[MAX_COMPONENTS])
{
    int largest = 0;
    for (int k = 0; k < model->spec.components; k++) {
        const double z = (x - model->spec.mean[k]) / model->spec.sigma[k];
        term[k] = model->log_height[k] - z * z / 2;
        if (term[k] > term[largest])
            largest = k;
    }
    return largest;
}

static Nats mixture_energy(const Model *model, const State *state)
{
    Nats term[MAX_COMPONENTS] = {0};
    const int largest = log_terms(model, state->x, term);
    double others = 0;
    for (int k = 0; k < model->spec.components; k++)
        if (k != largest && term[k] > term[largest] - 40)
            others += exp(term[k] - term[largest]);
    return model->spec.beta * (term[largest] + log1p(others));
}

static Nats mixture_log_volume(const Model *model, const State *state)
{
    Nats term[MAX_COMPONENTS] = {0};
    return model->log_sigma[log_terms(model, state->x, term)];
}

/* Has the sign of the density's slope. */
static double slope(double x, void *context)
{
    const Model *model = context;
    Nats term[MAX_COMPONENTS] = {0};
    const int largest = log_terms(model, x, term);
    double sum = 0;
    for (int k = 0; k < model->spec.components; k++)
        sum += exp(term[k] - term[largest]) * (model->spec.mean[k] - x) /
               (model->spec.sigma[k] * model->spec.sigma[k]);
    return sum;
}

static void find_wells(Model *model)
{
    enum { REACH = 64, PER_SIGMA = 8 };
    const ModelSpec *spec = &model->spec;
    double grid[MAX_COMPONENTS * (2 * REACH + 1)];
    size_t points = 0;
    for (int k = 0; k < spec->components; k++)
        for (int i = -REACH; i <= REACH; i++)
            grid[points++] = spec->mean[k] + (i + 0.3) * spec->sigma[k] / PER_SIGMA;
    gsl_sort(grid, 1, points);

    double peaks[MAX_WELLS] = {0}, passes[MAX_WELLS] = {0};
    int count = 0;
    bool rising = true;
    for (size_t i = 1; i < points && count < MAX_WELLS; i++) {
        if ((slope(grid[i], model) > 0) == rising)
            continue;
        const double turn = root_between(slope, model, grid[i - 1], grid[i]);
        if (rising)
            peaks[count++] = turn;
        else
            passes[count - 1] = turn;
        rising = !rising;
    }
    line_set_wells(model, peaks, passes, count);
}

double mixture_unit(const ModelSpec *spec)
{
    return fmax((spec->mean[spec->components - 1] - spec->mean[0]) / 2, mixture_widest(spec));
}

double mixture_separation(const ModelSpec *spec)
{
    double widest_gap = 0;
    for (int k = 1; k < spec->components; k++)
        widest_gap = fmax(widest_gap, spec->mean[k] - spec->mean[k - 1]);
    return widest_gap / 2;
}

double mixture_usual_hottest(const ModelSpec *spec)
{
    return fmin(pow(mixture_widest(spec) / mixture_separation(spec), 2), 0.5);
}

static void mixture_init(Model *model)
{
    const ModelSpec *spec = &model->spec;
    const int last = spec->components - 1;
    const double margin = (spec->mean[last] - spec->mean[0]) / (2 * last);
    model->order_range = (Interval){spec->mean[0] - margin, spec->mean[last] + margin};
    for (int k = 0; k <= last; k++) {
        model->log_sigma[k] = log(spec->sigma[k]);
        model->log_height[k] = log(spec->weight[k] / sqrt(2 * M_PI)) - model->log_sigma[k];
        const double reach = 4 * spec->sigma[k] / sqrt(spec->beta);
        model->order_range.low = fmin(model->order_range.low, spec->mean[k] - reach);
        model->order_range.high = fmax(model->order_range.high, spec->mean[k] + reach);
    }
    model->centre = (spec->mean[0] + spec->mean[last]) / 2;
    model->unit = mixture_unit(spec);
    model->start.x = spec->mean[0];
    model->home_edge = (spec->mean[0] + spec->mean[1]) / 2;
    find_wells(model);
}

static Nats mixture_log_mass(const Model *model, Level level, int region)
{
    return mixture_log_integral(model, level, line_region(model, region));
}

static Nats mixture_log_mass_below(const Model *model, double order)
{
    return mixture_log_integral(model, COLD_LEVEL, (Interval){-INFINITY, order});
}

const ModelType mixture_model = {
    .title = "Mixture",
    .order_name = "x",
    .space = SPACE_REALS,
    .init = mixture_init,
    .energy = mixture_energy,
    .log_volume = mixture_log_volume,
    .is_home = line_is_home,
    .order = line_order,
    .profile = line_profile,
    .log_mass = mixture_log_mass,
    .log_mass_below = mixture_log_mass_below,
};

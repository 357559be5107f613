/* The mean-field Potts model on its counts. Ising is q = 2 at twice the β. */
#include "metastab/model/spins.h"

#include "metastab/base/numbers.h"

#include "models.h"

#include <gsl/gsl_sf_gamma.h>
#include <gsl/gsl_statistics.h>
#include <pthread.h>

static Nats log_factorial_table[MAX_SPINS + 1];

Nats log_factorial_between(double x)
{
    return (x + 0.5) * log(x) - x + 0.5 * log(2 * M_PI) + (30 * x * x - 1) / (360 * x * x * x);
}

static void fill_log_factorials(void)
{
    enum { STIRLING_FROM = 1000 }; /* where the series is exact to a double, for one logarithm */
    for (int c = 0; c <= MAX_SPINS; c++)
        log_factorial_table[c] =
            c < STIRLING_FROM ? gsl_sf_lnfact((unsigned)c) : log_factorial_between(c);
}

const Nats *log_factorials(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_log_factorials);
    return log_factorial_table;
}

SpinFactor spins_factor(const Model *model, Level level, int colour)
{
    const double coupling = level.t * model->coupling;
    return (SpinFactor){.square = coupling / (2 * model->spec.n),
                        .linear = coupling * model->field[colour],
                        .sharpness = 1 - level.d,
                        .log_factorial = log_factorials()};
}

Nats spins_common_term(const Model *model, Level level)
{
    return level.t * model->energy_shift + (1 - level.d) * log_factorials()[model->spec.n];
}

Nats spins_smooth_log_weight(const Model *model, Level level, const double share[MAX_COLOURS])
{
    Nats sum = spins_common_term(model, level);
    for (int k = 0; k < model->spec.q; k++) {
        const SpinFactor factor = spins_factor(model, level, k);
        const double count = fmin(fmax(share[k], 0), 1) * model->spec.n;
        const int below = int_min((int)count, model->spec.n - 1);
        sum += spin_factor_at(&factor, below) * (below + 1 - count) +
               spin_factor_at(&factor, below + 1) * (count - below);
    }
    return sum;
}

State spins_nearest(int n, int q, const double share[MAX_COLOURS])
{
    State state = {0};
    double remainder[MAX_COLOURS] = {0};
    int left = n;
    for (int k = 0; k < q; k++) {
        state.count[k] = int_clamp((int)(share[k] * n), 0, left);
        remainder[k] = share[k] * n - state.count[k];
        left -= state.count[k];
    }
    for (; left > 0; left--) {
        const size_t k = gsl_stats_max_index(remainder, 1, (size_t)q);
        state.count[k]++;
        remainder[k]--;
    }
    return state;
}

int spins_largest(const Model *model, const State *state)
{
    int largest = 0;
    for (int k = 0; k < model->spec.q; k++)
        largest = int_max(largest, state->count[k]);
    return largest;
}

bool spins_home_is_ordered(const Model *model)
{
    return model->spec.id == MODEL_ISING || model->spec.start == START_ORDERED;
}

static void spins_init(Model *model)
{
    const int n = model->spec.n, q = model->spec.q;
    if (spins_home_is_ordered(model))
        model->start.count[0] = n;
    else
        for (int k = 0; k < q; k++)
            model->start.count[k] = n / q + (k < n % q);
    model->order_range = (Interval){q == 2 ? -1 : 1.0 / q, 1};
    spins_find_wells(model);
}

static void potts_init(Model *model)
{
    model->coupling = model->spec.beta;
    for (int k = 0; k < model->spec.q; k++)
        model->field[k] = model->spec.field[k];
    spins_init(model);
}

static void ising_init(Model *model)
{
    const double h = model->spec.field[0];
    model->coupling = 2 * model->spec.beta;
    model->field[1] = h;
    model->energy_shift = -model->spec.beta * model->spec.n * (0.5 + h);
    spins_init(model);
}

static Nats spins_energy(const Model *model, const State *state)
{
    double squares = 0, linear = 0;
    for (int k = 0; k < model->spec.q; k++) {
        squares += (double)state->count[k] * state->count[k];
        linear += model->field[k] * state->count[k];
    }
    return model->coupling * (squares / (2 * model->spec.n) + linear) + model->energy_shift;
}

static Nats spins_log_volume(const Model *model, const State *state)
{
    const Nats *log_factorial = log_factorials();
    Nats sum = log_factorial[model->spec.n];
    for (int k = 0; k < model->spec.q; k++)
        sum -= log_factorial[state->count[k]];
    return sum;
}

static bool spins_is_home(const Model *model, const State *state)
{
    return spins_home_is_ordered(model) ? 2 * state->count[0] > model->spec.n
                                        : 2 * spins_largest(model, state) <= model->spec.n;
}

static double largest_share(const Model *model, const State *state)
{
    return (double)spins_largest(model, state) / model->spec.n;
}

static double magnetisation(const Model *model, const State *state)
{
    return (double)(state->count[1] - state->count[0]) / model->spec.n;
}

/* Along the ray to the most favoured colour's corner. */
static Nats ray_profile(const Model *model, Level level, double order)
{
    const int q = model->spec.q;
    double share[MAX_COLOURS] = {0};
    for (int k = 0; k < q; k++)
        share[k] = (1 - order) / (q - 1);
    share[gsl_stats_max_index(model->field, 1, (size_t)q)] = order;
    return spins_smooth_log_weight(model, level, share);
}

static Nats magnetisation_profile(const Model *model, Level level, double order)
{
    const double share[MAX_COLOURS] = {(1 - order) / 2, (1 + order) / 2};
    return spins_smooth_log_weight(model, level, share);
}

#define SPIN_METHODS                                                                               \
    .space = SPACE_COUNTS, .energy = spins_energy, .log_volume = spins_log_volume,                 \
    .is_home = spins_is_home, .log_mass = spins_log_mass, .log_mass_below = spins_log_mass_below
#define ALONG_MAGNETISATION                                                                        \
    .order_name = "m", .order = magnetisation, .profile = magnetisation_profile

const ModelType potts_model = {
    .title = "Potts",
    .init = potts_init,
    .order_name = "largest share",
    .order = largest_share,
    .profile = ray_profile,
    SPIN_METHODS,
};

const ModelType two_colour_model = {
    .title = "Potts", .init = potts_init, ALONG_MAGNETISATION, SPIN_METHODS};

const ModelType ising_model = {
    .title = "Ising", .init = ising_init, ALONG_MAGNETISATION, SPIN_METHODS};

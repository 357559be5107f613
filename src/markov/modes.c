/* Lanczos on the inverse of L = I - P, where the slowest mode is the largest. Vectors are functions
 * times √π, which makes L symmetric. */
#include "metastab/markov/modes.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/markov/passage.h"
#include "metastab/markov/vector.h"

#include "birth_death.h"
#include "factor.h"
#include "lanczos.h"

#include <gsl/gsl_rng.h>
#include <stdlib.h>

#define WORK_OF_SOLVING 1e10
#define BASIS_DOUBLES 6e7
#define LEAST_ITERATED_RATE 1e-6 /* an absolute error of 1e-15 leaves it nine digits */
#define SHIFT_REACH 1e8          /* a factor resolves rates up to this far above its slowest */

typedef struct {
    const Network *network;
    Dissection *dissection; /* NULL where only iteration will do */
    Factor *factor;
    double shift;
    double *symmetric, *holding, *product; /* P itself, for iteration */
    int found;
    double *mode[MOST_MODES + 1]; /* the first is √π */
    gsl_rng *random;
    const Cancel *cancel;
} ModeSearch;

static void apply_inverse(const void *context, double *vector)
{
    factor_solve(((const ModeSearch *)context)->factor, vector);
}

/* 2 - L */
static void apply_flipped(const void *context, double *vector)
{
    const ModeSearch *search = context;
    const Network *network = search->network;
    for (int i = 0; i < network->size; i++) {
        double sum = (1 + search->holding[i]) * vector[i];
        for (size_t link = network->first[i]; link < network->first[i + 1]; link++)
            sum += search->symmetric[link] * vector[network->to[link]];
        search->product[i] = sum;
    }
    memcpy(vector, search->product, (size_t)network->size * sizeof *vector);
}

static void prepare_iteration(ModeSearch *search)
{
    const Network *network = search->network;
    search->symmetric = allocate(network_links(network), sizeof(double));
    search->holding = network_holding(network);
    search->product = vector_new(network->size);
    for (int i = 0; i < network->size; i++)
        for (size_t link = network->first[i]; link < network->first[i + 1]; link++) {
            const Nats drop = network->log_mass[i] - network->log_mass[network->to[link]];
            search->symmetric[link] = exp(log(network->rate[link]) + drop / 2);
        }
}

static bool refactor(ModeSearch *search, double shift)
{
    factor_free(search->factor);
    search->factor = factor_new(search->dissection, shift, FACTOR_SYMMETRIC, search->cancel);
    search->shift = shift;
    return search->factor;
}

static ModeSearch search_begin(const Network *network, const Cancel *cancel)
{
    ModeSearch search = {.network = network,
                         .dissection = factor_plan(network),
                         .found = 1,
                         .mode = {vector_new(network->size)},
                         .random = gsl_rng_alloc(gsl_rng_taus2),
                         .cancel = cancel};
    for (int i = 0; i < network->size; i++)
        search.mode[0][i] = exp(network->log_mass[i] / 2);
    if (factor_patience(search.dissection) > 0)
        prepare_iteration(&search);
    return search;
}

static void search_end(ModeSearch *search)
{
    factor_free(search->factor);
    dissection_free(search->dissection);
    free(search->symmetric);
    free(search->holding);
    free(search->product);
    for (int i = 0; i < search->found; i++)
        free(search->mode[i]);
    gsl_rng_free(search->random);
}

static double *random_vector(const ModeSearch *search)
{
    double *vector = vector_new(search->network->size);
    for (int i = 0; i < search->network->size; i++)
        vector[i] = gsl_rng_uniform(search->random) - 0.5;
    return vector;
}

static double largest_left(const ModeSearch *search, double *vector, double tolerance,
                           bool want_vector)
{
    const Network *network = search->network;
    const double round_work =
        search->factor ? search->dissection->entries : (double)network_links(network);
    const double work = search->factor ? WORK_OF_SOLVING : factor_patience(search->dissection);
    const double rounds = fmin(work / (round_work + 10 * network->size),
                               want_vector ? BASIS_DOUBLES / network->size : INFINITY);
    const Lanczos lanczos = {.size = network->size,
                             .apply = search->factor ? apply_inverse : apply_flipped,
                             .context = search,
                             .known_count = search->found,
                             .known = search->mode,
                             .tolerance = search->factor ? tolerance : tolerance / 200,
                             .most_rounds = rounds,
                             .cancel = search->cancel};
    return lanczos_largest(&lanczos, vector, want_vector);
}

/* The smallest rate not yet found: 0 if it is too small for a double, and NAN if out of reach. */
static double next_rate(ModeSearch *search, double *vector, double tolerance, bool want_vector)
{
    if (!search->factor && search->symmetric) {
        const double rate = 2 - largest_left(search, vector, tolerance, want_vector);
        if (rate > LEAST_ITERATED_RATE || !search->dissection)
            return rate > LEAST_ITERATED_RATE ? rate : NAN;
    }
    if (!search->factor && !refactor(search, 0))
        return 0;
    return 1 / largest_left(search, vector, tolerance, want_vector) - search->shift;
}

Answer modes_gap(const Network *network, const Cancel *cancel)
{
    if (!network->reversible)
        return answer_none("the chain is not reversible, and has no gap");
    if (network->size == 1)
        return answer_none("there is only one state");
    if (birth_death_applies(network))
        return answer_of_log(birth_death_log_rate(network, 1));
    ModeSearch search = search_begin(network, cancel);
    double *vector = random_vector(&search);
    const double gap = next_rate(&search, vector, fmax(1e-11, network->slack / 10), false);
    const bool eliminated = search.dissection;
    free(vector);
    search_end(&search);
    return !isnan(gap)
               ? answer_in_range(gap)
               : answer_none(eliminated ? "the slow modes did not separate" : TOO_ENTANGLED);
}

/* Far above the factor's own scale, rounding in the modes already found outweighs what is left.
 * That only lowers the estimate, which is therefore a safe place for the next shift. */
static double find_mode(ModeSearch *search, double slowest)
{
    double *vector = random_vector(search);
    double rate = next_rate(search, vector, 1e-7, true);
    while (search->factor && rate > SHIFT_REACH * fmax(slowest, search->shift)) {
        free(vector);
        vector = random_vector(search);
        rate = refactor(search, fmin(rate, 1)) ? next_rate(search, vector, 1e-7, true) : NAN;
    }
    search->mode[search->found++] = vector;
    return rate;
}

int modes_rates(const Network *network, double *rates, int wanted, const Cancel *cancel)
{
    wanted = network->reversible ? int_min(wanted, network->size - 1) : 0;
    int count = 0;
    if (birth_death_applies(network)) {
        while (count < wanted && (rates[count] = exp(birth_death_log_rate(network, count + 1))) > 0)
            count++;
        return count;
    }
    ModeSearch search = search_begin(network, cancel);
    while (count < wanted && (rates[count] = find_mode(&search, count ? rates[0] : INFINITY)) > 0)
        count++;
    search_end(&search);
    return count;
}

/* Dividing by √π magnifies the error where the mode has no weight. There the function is found
 * from its own equation instead. */
static double *to_function(const Network *network, const double *mode, double rate,
                           const Cancel *cancel)
{
    double *function = vector_new(network->size);
    bool *unknown = allocate((size_t)network->size, sizeof *unknown);
    Nats top = -INFINITY;
    for (int i = 0; i < network->size; i++)
        if (fabs(mode[i]) > 1e-5)
            top = fmax(top, log(fabs(mode[i])) - network->log_mass[i] / 2);
    for (int i = 0; i < network->size; i++) {
        unknown[i] = fabs(mode[i]) < 1e-7 && -network->log_mass[i] / 2 - top > log(1e7);
        if (!unknown[i])
            function[i] = mode[i] * exp(-network->log_mass[i] / 2 - top);
    }
    const bool filled = passage_fill(network, unknown, rate, function, cancel);
    free(unknown);
    if (filled)
        return function;
    free(function);
    return NULL;
}

double *modes_slowest(const Network *network, const Cancel *cancel)
{
    if (network->size == 1 || !network->reversible)
        return NULL;
    ModeSearch search = search_begin(network, cancel);
    double *mode = random_vector(&search);
    for (int i = 0; i < network->size; i++)
        mode[i] = 1e-4 * mode[i] +
                  search.mode[0][i] * (network->axes ? network->place[i * network->axes] : i);
    const double rate = next_rate(&search, mode, 1e-11, true);
    search_end(&search);
    double *function = rate > 0 ? to_function(network, mode, rate, cancel) : NULL;
    free(mode);
    return function;
}

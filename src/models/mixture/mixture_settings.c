#include "metastab/base/numbers.h"

#include "mixture.h"

#include <gsl/gsl_statistics.h>

enum { USUAL_LEVELS = 12 };

double mixture_narrowest(const Mixture *mixture)
{
    return gsl_stats_min(mixture->sigma, 1, (size_t)mixture->components);
}

double mixture_widest(const Mixture *mixture)
{
    return gsl_stats_max(mixture->sigma, 1, (size_t)mixture->components);
}

double mixture_separation(const Mixture *mixture)
{
    double widest_gap = 0;
    for (int k = 1; k < mixture->components; k++)
        widest_gap = fmax(widest_gap, mixture->mean[k] - mixture->mean[k - 1]);
    return widest_gap / 2;
}

double mixture_usual_hottest(const Spec *spec)
{
    const Mixture *mixture = mixture_of(&spec->model);
    return fmin(pow(mixture_widest(mixture) / mixture_separation(mixture), 2), 0.5);
}

static bool settle_means(Spec *spec, const Settings *settings, Error *error)
{
    (void)settings;
    return mixture_of(&spec->model)->components >= 2 ||
           error_refuse(error, "at least two are needed");
}

static double equal_weight(const Spec *spec)
{
    (void)spec;
    return 1;
}

static bool settle_weights(Spec *spec, const Settings *settings, Error *error)
{
    (void)settings;
    (void)error;
    Mixture *mixture = (Mixture *)spec->model.own;
    double total = 0;
    for (int k = 0; k < mixture->components; k++)
        total += mixture->weight[k];
    /* Weights that were saved from a Spec keep every bit. */
    for (int k = 0; k < mixture->components && fabs(total - 1) > 1e-14; k++)
        mixture->weight[k] /= total;
    return true;
}

/* The energy spreads as √(d/2), and neighbouring levels must overlap. */
static double usual_levels(const Spec *spec)
{
    const int dimensions = mixture_of(&spec->model)->dimensions;
    const double needed =
        1 + ceil(-log(mixture_usual_hottest(spec)) * sqrt(dimensions / 2.0) / 1.2);
    return dimensions > 1 ? fmin(fmax(needed, USUAL_LEVELS), MAX_LEVELS) : USUAL_LEVELS;
}

bool mixture_resolve(Spec *spec, Error *error)
{
    const Mixture *mixture = mixture_of(&spec->model);
    const int count = mixture->components;
    line_set_walls(&spec->model, WHOLE_LINE);
    line_set_home(&spec->model, (Interval){-INFINITY, (mixture->mean[0] + mixture->mean[1]) / 2});
    spec->model.folded_axes = mixture->dimensions - 1;
    spec->model.reals = spec->model.folded_axes ? 2 : 1;
    spec->model.constant_volume = all_equal(mixture->sigma, count);
    for (int k = 1; k < count; k++)
        if (mixture->mean[k] <= mixture->mean[k - 1])
            return REFUSE_SETTING("means", error, "they must ascend, but %g follows %g",
                                  mixture->mean[k], mixture->mean[k - 1]);
    /* The walkers are floats, and must resolve the narrowest peak. */
    const double reach = (mixture->mean[count - 1] - mixture->mean[0]) / 2;
    if (mixture_narrowest(mixture) < 0.999e-4 * reach)
        return REFUSE_SETTING("sigma", error,
                              "the limit is 1/20000 of the span of the means, so %g", 1e-4 * reach);
    /* Even a hot level has no mass this far out. */
    const double far = 1e4 * (reach + mixture_widest(mixture));
    return line_read_home(
        &spec->model, (Interval){mixture->mean[0] - far, mixture->mean[count - 1] + far}, error);
}

#define EACH_COMPONENT(member)                                                                     \
    .value = IN_MODEL(Mixture, member), .length = IN_MODEL(Mixture, components)

// clang-format off
const Setting mixture_settings[] = {
    {SETTING("means", "means", MODEL, LIST, RECOUNT), .traits = RESHAPES | SETS_LENGTH,
        EACH_COMPONENT(mean), RANGE(-1e6, 1e6), .stride = 0.1, .handle = HANDLE_LARGEST,
        .fallback = "-1,1", .settle = settle_means, .help = "the components' means, ascending"},
    {SETTING("sigma", "σ", MODEL, LIST, RECOUNT),
        .traits = FILLS | RAMPS | IN_TITLE | LEADS | SETS_VOLUME,
        EACH_COMPONENT(sigma), RANGE(1e-4, 1e6), .stride = 0.01, .handle = HANDLE_LARGEST,
        .fallback = "0.2", .advise = advise_on_comma,
        .help = "the components' widths: one for all, or one each; or sigma in a potential"},
    {SETTING("weights", "weights", MODEL, LIST, RECOUNT), EACH_COMPONENT(weight),
        RANGE(1e-12, 1e12), .stride = 0.05, .handle = HANDLE_SHARE, .usual = "equal",
        .usual_number = equal_weight, .settle = settle_weights,
        .help = "the components' weights, in any unit"},
    {SETTING("dimensions", "dim", MODEL, INTEGER, RECOUNT), .traits = BOUNDS | TITLE_IF_SET,
        .value = IN_MODEL(Mixture, dimensions), RANGE(1, 1000), .decade = decade_medium,
        .fallback = "1", .help = "the dimensions of the mixture, whose means lie on the first axis"},
    STEP_AND_LEAPS(Mixture),
    {"ladder", .fallback = "geometric", .usual = ", but geometric for the mixture"},
    {"levels", .usual = "; more for a mixture in many dimensions", .usual_number = usual_levels},
    {"hottest", .usual = "; for the mixture min((2 sigma / gap between means)^2, 1/2)",
        .usual_number = mixture_usual_hottest},
    {0},
};
// clang-format on

const OtherNames mixture_other_names[] = {
    {"mixture", .names = {"gaussian-mixture"}},
    {"hmc", .names = {"hamiltonian", "hybrid"}},
    {"mala", .names = {"langevin"}},
    {.names = {"variance", "variances", "var", "sigma2"},
     .advice = "set sigma, which is the square root of the variance: for 4, sigma is 2"},
    {.names = {"sd", "std", "stdev", "width", "widths"},
     .advice = "a component's width is sigma, a proposal's step"},
    {.names = {"d", "dim", "dims"}, .advice = "set dimensions"},
    {.names = {"mu"}, .advice = "set means"},
    {0},
};

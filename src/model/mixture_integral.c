/* Gauss–Legendre quadrature, on panels cut to the width of every component and at each jump. */
#include "metastab/base/numbers.h"
#include "metastab/model/mixture.h"

#include <gsl/gsl_integration.h>
#include <gsl/gsl_poly.h>
#include <gsl/gsl_sort.h>

enum { NODES = 12, NEAR_CUTS = 12, FAR_CUTS = 48 };

static Nats log_term(const Model *model, int k, double x)
{
    const double z = (x - model->spec.mean[k]) / model->spec.sigma[k];
    return model->log_height[k] - z * z / 2;
}

static bool leads_at(const Model *model, int j, int k, double x)
{
    for (int other = 0; other < model->spec.components; other++)
        if (other != j && other != k && log_term(model, other, x) > log_term(model, j, x))
            return false;
    return true;
}

int mixture_jumps(const Model *model, double jumps[MIXTURE_MAX_JUMPS])
{
    const ModelSpec *spec = &model->spec;
    int count = 0;
    for (int j = 0; j < spec->components; j++)
        for (int k = j + 1; k < spec->components; k++) {
            /* The two terms are equal at the roots of a quadratic in x - mean_j. */
            const double a = 0.5 / pow(spec->sigma[j], 2), b = 0.5 / pow(spec->sigma[k], 2);
            const double gap = spec->mean[k] - spec->mean[j];
            double root[2];
            const int roots = gsl_poly_solve_quadratic(
                b - a, -2 * b * gap, b * gap * gap + model->log_height[j] - model->log_height[k],
                &root[0], &root[1]);
            for (int r = 0; r < roots; r++)
                if (leads_at(model, j, k, spec->mean[j] + root[r]))
                    jumps[count++] = spec->mean[j] + root[r];
        }
    if (count > 0)
        gsl_sort(jumps, 1, (size_t)count);
    return count;
}

typedef struct {
    Interval span;
    size_t count;
    double at[2 + MIXTURE_MAX_JUMPS + MAX_COMPONENTS * (2 * (NEAR_CUTS + FAR_CUTS) + 1)];
} Cuts;

static void cut(Cuts *cuts, double x)
{
    if (x >= cuts->span.low && x <= cuts->span.high && isfinite(x))
        cuts->at[cuts->count++] = x;
}

static void place_cuts(Cuts *cuts, const Model *model, Level level)
{
    const ModelSpec *spec = &model->spec;
    cut(cuts, cuts->span.low);
    cut(cuts, cuts->span.high);
    double jumps[MIXTURE_MAX_JUMPS];
    for (int i = mixture_jumps(model, jumps); i-- > 0;)
        cut(cuts, jumps[i]);
    for (int k = 0; k < spec->components; k++) {
        const double heated = spec->sigma[k] / sqrt(level.t * spec->beta);
        cut(cuts, spec->mean[k]);
        for (int side = -1; side <= 1; side += 2) {
            for (int i = 1; i <= NEAR_CUTS; i++)
                cut(cuts, spec->mean[k] + side * i * spec->sigma[k] * 0.75);
            for (int i = 1; i <= FAR_CUTS; i++)
                cut(cuts, spec->mean[k] + side * i * heated * 0.8);
        }
    }
    if (cuts->count > 0)
        gsl_sort(cuts->at, 1, cuts->count);
}

Nats mixture_log_integral(const Model *model, Level level, Interval span)
{
    if (model->spec.restriction == RESTRICT_HOME)
        span.high = fmin(span.high, model->home_edge);
    Cuts cuts;
    cuts.span = span;
    cuts.count = 0;
    place_cuts(&cuts, model, level);

    gsl_integration_glfixed_table *rule = gsl_integration_glfixed_table_alloc(NODES);
    Nats top = -INFINITY;
    double sum = 0;
    for (size_t i = 1; i < cuts.count; i++)
        for (size_t node = 0; node < NODES && cuts.at[i] > cuts.at[i - 1]; node++) {
            State state = {0};
            double weight;
            gsl_integration_glfixed_point(cuts.at[i - 1], cuts.at[i], node, &state.x, &weight,
                                          rule);
            const Nats term = model_log_weight(model, level, &state);
            if (term > top) {
                sum *= exp(top - term);
                top = term;
            }
            sum += weight * exp(term - top);
        }
    gsl_integration_glfixed_table_free(rule);
    return sum > 0 ? top + log(sum) : -INFINITY;
}

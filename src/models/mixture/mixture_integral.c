/* Gauss–Legendre quadrature, on panels cut to the width of every component and at each jump. */
#include "metastab/base/numbers.h"

#include "mixture.h"

#include <gsl/gsl_integration.h>
#include <gsl/gsl_poly.h>
#include <gsl/gsl_sort.h>

enum { NODES = 12, NEAR_CUTS = 12, FAR_CUTS = 48, ADAPTED_STRIDE = 4, MOST_HALVINGS = 40 };

static bool leads_at(const Mixture *mixture, int j, int k, double x)
{
    for (int other = 0; other < mixture->components; other++)
        if (other != j && other != k &&
            mixture_log_term(mixture, other, x, 0) > mixture_log_term(mixture, j, x, 0))
            return false;
    return true;
}

int mixture_jumps(const Mixture *mixture, double jumps[MAX_JUMPS])
{
    int count = 0;
    for (int j = 0; j < mixture->components; j++)
        for (int k = j + 1; k < mixture->components; k++) {
            /* The two terms are equal at the roots of a quadratic in x - mean_j. */
            const double a = 0.5 / pow(mixture->sigma[j], 2), b = 0.5 / pow(mixture->sigma[k], 2);
            const double gap = mixture->mean[k] - mixture->mean[j];
            double root[2];
            const int roots = gsl_poly_solve_quadratic(b - a, -2 * b * gap,
                                                       b * gap * gap + mixture->log_height[j] -
                                                           mixture->log_height[k],
                                                       &root[0], &root[1]);
            for (int r = 0; r < roots; r++)
                if (leads_at(mixture, j, k, mixture->mean[j] + root[r]))
                    jumps[count++] = mixture->mean[j] + root[r];
        }
    if (count > 0)
        gsl_sort(jumps, 1, (size_t)count);
    return count;
}

typedef struct {
    Interval span;
    size_t count;
    double at[2 + MAX_JUMPS + MAX_COMPONENTS * (2 * (NEAR_CUTS + FAR_CUTS) + 1)];
} Cuts;

static void cut(Cuts *cuts, double x)
{
    if (x >= cuts->span.low && x <= cuts->span.high && isfinite(x))
        cuts->at[cuts->count++] = x;
}

static void place_cuts(Cuts *cuts, const Model *model, Level level)
{
    const Mixture *mixture = mixture_of(&model->spec);
    cut(cuts, cuts->span.low);
    cut(cuts, cuts->span.high);
    const int stride = mixture->dimensions > 1 ? ADAPTED_STRIDE : 1;
    double jumps[MAX_JUMPS];
    for (int i = mixture->dimensions > 1 ? 0 : mixture_jumps(mixture, jumps); i-- > 0;)
        cut(cuts, jumps[i]);
    for (int k = 0; k < mixture->components; k++) {
        const double heated = mixture->sigma[k] / sqrt(level.t * model->spec.beta);
        cut(cuts, mixture->mean[k]);
        for (int side = -1; side <= 1; side += 2) {
            for (int i = stride; i <= NEAR_CUTS; i += stride)
                cut(cuts, mixture->mean[k] + side * i * mixture->sigma[k] * 0.75);
            for (int i = stride; i <= FAR_CUTS; i += stride)
                cut(cuts, mixture->mean[k] + side * i * heated * 0.8);
        }
    }
    if (cuts->count > 0)
        gsl_sort(cuts->at, 1, cuts->count);
}

typedef struct {
    const Model *model;
    Level level;
    Nats top;
} Marginal;

static double marginal_at(double x, void *context)
{
    const Marginal *marginal = context;
    return exp(mixture_log_marginal(marginal->model, marginal->level, x) - marginal->top);
}

/* With a radius the jumps are smeared along x, to any width, so the panels adapt. */
static Nats integrate_marginal(const Model *model, Level level, const Cuts *cuts)
{
    Marginal marginal = {model, level, -INFINITY};
    Nats at_cut[LENGTH(cuts->at)] = {0};
    for (size_t i = 0; i < cuts->count; i++) {
        at_cut[i] = mixture_log_marginal(model, level, cuts->at[i]);
        marginal.top = fmax(marginal.top, at_cut[i]);
    }
    const double slack = 1e-9 * mixture_narrowest(mixture_of(&model->spec));
    gsl_integration_workspace *work = gsl_integration_workspace_alloc(MOST_HALVINGS);
    double sum = 0;
    for (size_t i = 1; i < cuts->count; i++) {
        double part = 0, error;
        if (cuts->at[i] > cuts->at[i - 1] && fmax(at_cut[i - 1], at_cut[i]) > marginal.top - 45)
            gsl_integration_qag(&(gsl_function){marginal_at, &marginal}, cuts->at[i - 1],
                                cuts->at[i], slack, 1e-6, MOST_HALVINGS, GSL_INTEG_GAUSS15, work,
                                &part, &error);
        sum += part;
    }
    gsl_integration_workspace_free(work);
    return sum > 0 ? marginal.top + log(sum) : -INFINITY;
}

static Nats integrate(const Model *model, Level level, Interval span)
{
    Cuts cuts;
    cuts.span = span;
    cuts.count = 0;
    place_cuts(&cuts, model, level);
    if (model->spec.folded_axes)
        return integrate_marginal(model, level, &cuts);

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

Nats mixture_log_integral(const Model *model, Level level, Interval span)
{
    return line_log_sum(model, level, line_allowed(model, span), integrate);
}

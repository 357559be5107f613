/* The mixture's integral over the radius. Each component leads on one stretch of it, where the
 * integrand is near r^(d - 2) exp(-tβ r²/2σ²). */
#include "metastab/base/numbers.h"

#include "mixture.h"

#include <gsl/gsl_integration.h>
#include <pthread.h>

enum { RADIAL_NODES = 12, RADIAL_PANELS = 3 };
#define RADIAL_DEPTH 22.0 /* nats below the top at which a stretch is cut off */
#define BLEND_DEPTH 14.0  /* nats by which a term leads where the other has faded */

typedef struct {
    Interval span;
    double blend[2]; /* how far from each end the next term is felt */
    Nats top;
} RadialStretch;

static double fall(const Mixture *mixture, int k)
{
    return 0.5 / (mixture->sigma[k] * mixture->sigma[k]);
}

/* False if the component leads nowhere at this x. */
static bool find_lead(const Mixture *mixture, const Nats *on_axis, int k, RadialStretch *stretch)
{
    *stretch = (RadialStretch){.span = {0, INFINITY}};
    for (int j = 0; j < mixture->components; j++) {
        const double steeper = fall(mixture, k) - fall(mixture, j), lead = on_axis[k] - on_axis[j];
        if (steeper == 0 && (lead < 0 || (lead == 0 && j < k)))
            return false;
        if (steeper == 0)
            continue;
        const double even = sqrt(fmax(lead / steeper, 0));
        const double blend = fabs(even - sqrt(fmax((lead - BLEND_DEPTH) / steeper, 0)));
        if (steeper > 0 && even < stretch->span.high) {
            stretch->span.high = even;
            stretch->blend[1] = blend;
        } else if (steeper < 0 && even >= stretch->span.low) {
            stretch->span.low = even;
            stretch->blend[0] = blend;
        }
    }
    return stretch->span.low < stretch->span.high;
}

/* The logarithm is concave, so it falls from its top at least as its slope and curvature say. */
static void trim(const Model *model, Level level, int k, double x, RadialStretch *stretch)
{
    const Mixture *mixture = mixture_of(&model->spec);
    const double heated = level.t * model->spec.beta, curvature = heated * fall(mixture, k);
    const double power = mixture->dimensions - 2;
    const Interval whole = stretch->span;
    const double top = fmin(fmax(sqrt(power / (2 * curvature)), whole.low), whole.high);
    const double slope = fabs((power ? power / top : 0) - 2 * curvature * top);
    const double depth = RADIAL_DEPTH + heated * log(mixture->components);
    const double reach = 2 * depth / (slope + sqrt(slope * slope + 4 * curvature * depth));
    stretch->span = (Interval){fmax(whole.low, top - reach), fmin(whole.high, top + reach)};
    const double most = (stretch->span.high - stretch->span.low) / (RADIAL_PANELS + 2);
    stretch->blend[0] = fmin(fmax(whole.low + stretch->blend[0] - stretch->span.low, 0), most);
    stretch->blend[1] = fmin(fmax(stretch->span.high - whole.high + stretch->blend[1], 0), most);
    const double inside =
        fmin(fmax(top, stretch->span.low + 1e-6 * most), stretch->span.high - 1e-6 * most);
    stretch->top = model_log_weight(model, level, &(State){.real = {x, inside}});
}

static const gsl_integration_glfixed_table *radial_rule;

static void make_rule(void)
{
    radial_rule = gsl_integration_glfixed_table_alloc(RADIAL_NODES);
}

static Nats add_panel(const Model *model, Level level, double x, Interval span, Nats sum)
{
    for (size_t node = 0; node < RADIAL_NODES && span.high > span.low; node++) {
        State state = {.x = x};
        double weight;
        gsl_integration_glfixed_point(span.low, span.high, node, &state.real[1], &weight,
                                      radial_rule);
        sum = log_add(sum, log(weight) + model_log_weight(model, level, &state));
    }
    return sum;
}

static Nats add_stretch(const Model *model, Level level, double x, const RadialStretch *stretch,
                        Nats sum)
{
    const double low = stretch->span.low + stretch->blend[0];
    const double high = stretch->span.high - stretch->blend[1],
                 panel = (high - low) / RADIAL_PANELS;
    sum = add_panel(model, level, x, (Interval){stretch->span.low, low}, sum);
    for (int i = 0; i < RADIAL_PANELS; i++)
        sum = add_panel(model, level, x, (Interval){low + i * panel, low + (i + 1) * panel}, sum);
    return add_panel(model, level, x, (Interval){high, stretch->span.high}, sum);
}

Nats mixture_log_marginal(const Model *model, Level level, double x)
{
    const Mixture *mixture = mixture_of(&model->spec);
    const State on_axis = {.x = x};
    if (!model->spec.folded_axes)
        return model_log_weight(model, level, &on_axis);
    if (model->spec.constant_volume)
        return level.t * model->type->energy(model, &on_axis) - level.d * mixture->log_volume[0] +
               model->spec.folded_axes / 2.0 *
                   log(M_PI / (level.t * model->spec.beta * fall(mixture, 0)));
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_rule);
    Nats term[MAX_COMPONENTS] = {0}, top = -INFINITY, sum = -INFINITY;
    for (int k = 0; k < mixture->components; k++)
        term[k] = mixture_log_term(mixture, k, x, 0);
    RadialStretch stretches[MAX_COMPONENTS];
    int count = 0;
    for (int k = 0; k < mixture->components; k++)
        if (find_lead(mixture, term, k, &stretches[count])) {
            trim(model, level, k, x, &stretches[count]);
            top = fmax(top, stretches[count++].top);
        }
    for (int i = 0; i < count; i++)
        if (stretches[i].top > top - 2 * RADIAL_DEPTH)
            sum = add_stretch(model, level, x, &stretches[i], sum);
    return sum;
}

/* A mixture of round Gaussians whose means lie on the first axis. In more dimensions than one, a
 * state is that coordinate and the radius of the rest. */
#ifndef METASTAB_MODELS_MIXTURE_MIXTURE_H
#define METASTAB_MODELS_MIXTURE_MIXTURE_H

#include "metastab/core/model_exact.h"

#include "models/density/density.h"
#include "models/line/line.h"

enum { MAX_JUMPS = MAX_COMPONENTS * (MAX_COMPONENTS - 1) };

typedef struct {
    Line line;
    int components, dimensions, leaps;
    double mean[MAX_COMPONENTS], sigma[MAX_COMPONENTS], weight[MAX_COMPONENTS]; /* of sum 1 */
    double step;
    /* In a Model: a component's log term is log_height - ((x - mean)² + r²) / (2σ²). */
    Nats log_height[MAX_COMPONENTS], log_volume[MAX_COMPONENTS];
    Nats log_sphere; /* the area at radius 1 */
} Mixture;

typedef struct {
    LineConstants line;
    LeapPath path;
    float negligible; /* a term this far below the largest is lost in a float */
    float most_added; /* to the largest term by all the others */
    float beta, per_beta, mean[MAX_COMPONENTS], curvature[MAX_COMPONENTS];
    float log_height[MAX_COMPONENTS], log_volume[MAX_COMPONENTS];
    ChiTable chi;
} MixtureConstants;
_Static_assert(sizeof(MixtureConstants) <= MODEL_KERNEL_BYTES, "KernelConstants must hold it");

static inline const Mixture *mixture_of(const ModelSpec *spec)
{
    return (const Mixture *)spec->own;
}

static inline Nats mixture_log_term(const Mixture *mixture, int k, double x, double radius)
{
    const double z = (x - mixture->mean[k]) / mixture->sigma[k], out = radius / mixture->sigma[k];
    return mixture->log_height[k] - (z * z + out * out) / 2;
}

extern const MoveType mixture_metropolis_move, mixture_mala_move, mixture_hmc_move;
extern const ModelExact mixture_exact;
extern const Setting mixture_settings[];
extern const OtherNames mixture_other_names[];

bool mixture_resolve(Spec *spec, Error *error);
double mixture_narrowest(const Mixture *mixture);
double mixture_widest(const Mixture *mixture);
/* Half the largest distance between neighbouring means, which is 1 for the usual ±1. */
double mixture_separation(const Mixture *mixture);
/* The t at which the widest component reaches across that distance. */
double mixture_usual_hottest(const Spec *spec);
/* Of βH, along each real coordinate. */
void mixture_slope(const Model *model, const State *state, double slope[MAX_REALS]);
/* step · σ / √(d tβ), the length scale of the moves. */
double mixture_step_width(const Chain *chain, Level level);
/* On the axis, the places, ascending, where the largest component changes, and V with it. Returns
 * how many. */
int mixture_jumps(const Mixture *mixture, double jumps[MAX_JUMPS]);
/* ln ∫ exp(model_log_weight) over any radius, at one x. */
Nats mixture_log_marginal(const Model *model, Level level, double x);
/* ln ∫ exp(that) over the allowed part of an interval; its ends may be infinite. */
Nats mixture_log_integral(const Model *model, Level level, Interval span);

#endif

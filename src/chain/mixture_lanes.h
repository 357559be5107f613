/* What the moves on the mixture share. */
#ifndef METASTAB_CHAIN_MIXTURE_LANES_H
#define METASTAB_CHAIN_MIXTURE_LANES_H

#include "line_lanes.h"

/* A term this far below the largest is lost in a float's sum, so it need not be worked out. */
#define NEGLIGIBLE_NATS 16.0F

typedef struct {
    Proposal at;
    Lanes slope; /* of the energy */
} MixturePoint;

/* ln Σ exp(term), summed relative to the largest term so far. */
INLINE MixturePoint mixture_at(Form form, Lanes x)
{
    const KernelConstants *constants = form.constants;
    Lanes offset = constants->mixture.mean[0] - x, pull = offset * constants->mixture.curvature[0];
    Lanes top = constants->mixture.log_height[0] - offset * pull;
    Lanes log_volume = splat(constants->mixture.log_sigma[0]), sum = splat(1), pulls = pull;
    bool overlap = false;
    EACH (i, form.size - 1) {
        offset = constants->mixture.mean[i + 1] - x;
        pull = offset * constants->mixture.curvature[i + 1];
        const Lanes term = constants->mixture.log_height[i + 1] - offset * pull;
        const Lanes apart = magnitude(term - top);
        const Mask leads = WHERE(term > top), near = WHERE(apart < NEGLIGIBLE_NATS);
        if (anywhere(near)) {
            const Lanes ratio = pick(near, exponential(-apart), splat(0));
            sum = pick(leads, sum * ratio + 1.0F, sum + ratio);
            pulls = pick(leads, pulls * ratio + pull, pulls + ratio * pull);
            overlap = true;
        } else {
            sum = pick(leads, splat(1), sum);
            pulls = pick(leads, pull, pulls);
        }
        log_volume = pick(leads, splat(constants->mixture.log_sigma[i + 1]), log_volume);
        top = larger(term, top);
    }
    if (overlap) {
        top += logarithm(sum);
        pulls /= sum;
    }
    const float beta = constants->mixture.beta;
    return (MixturePoint){{x, top * beta, log_volume}, pulls * (2 * beta)};
}

INLINE Lanes mixture_log_ratio(Form form, const Replica *replica, Proposal proposal,
                               LevelLanes level)
{
    const Lanes gain = proposal.energy - replica->energy;
    return form.laddered ? level.t * gain - level.d * (proposal.log_volume - replica->log_volume)
                         : gain;
}

INLINE void run_mixture(const MoveOps *ops, KernelJob *job)
{
    if (job->constants->size == 2 && !job->record)
        run_scheme(ops, job, 2, NULL);
    else
        run_scheme(ops, job, job->constants->size, job->record);
}

#endif

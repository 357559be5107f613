/* What the moves on the mixture share. */
#ifndef METASTAB_CHAIN_MIXTURE_LANES_H
#define METASTAB_CHAIN_MIXTURE_LANES_H

#include "line_lanes.h"

typedef struct {
    Proposal at;
    Lanes half_slope; /* of the energy */
} MixturePoint;

/* A component's term, times β, and half its slope. */
INLINE Lanes component_at(Form form, int k, Lanes x, Lanes *pull)
{
    const Lanes offset = form.constants->mixture.mean[k] - x;
    *pull = offset * form.constants->mixture.curvature[k];
    return multiply_add(-offset, *pull, splat(form.constants->mixture.log_height[k]));
}

/* The largest term alone. It is the whole sum but where `overlap` is negative. */
INLINE MixturePoint leading_term(Form form, Lanes x, IntLanes *overlap)
{
    const KernelConstants *constants = form.constants;
    MixturePoint top = {.at = {.x = x, .log_volume = splat(constants->mixture.log_sigma[0])}};
    top.at.energy = component_at(form, 0, x, &top.half_slope);
    *overlap = NOWHERE;
    EACH (i, form.size - 1) {
        Lanes pull;
        const Lanes term = component_at(form, i + 1, x, &pull), behind = top.at.energy - term;
        const Mask leads = negative((IntLanes)bits_of(behind));
        *overlap |= (IntLanes)bits_of(magnitude(behind) - constants->mixture.negligible);
        top.half_slope = pick(leads, pull, top.half_slope);
        top.at.log_volume =
            pick(leads, splat(constants->mixture.log_sigma[i + 1]), top.at.log_volume);
        top.at.energy = larger(term, top.at.energy);
    }
    return top;
}

/* Adds the other terms, in the lanes that `overlap`. The sums are relative to the largest so far.
 */
INLINE MixturePoint whole_sum(Form form, MixturePoint top, Mask overlap)
{
    const KernelConstants *constants = form.constants;
    Lanes pulls, sum = splat(1), largest = component_at(form, 0, top.at.x, &pulls);
    EACH (i, form.size - 1) {
        Lanes pull;
        const Lanes term = component_at(form, i + 1, top.at.x, &pull);
        const Lanes ratio = exponential(magnitude(largest - term) * -constants->mixture.per_beta);
        const Mask leads = less(largest, term);
        sum = i ? pick(leads, multiply_add(sum, ratio, splat(1)), sum + ratio) : ratio + 1.0F;
        pulls = pick(leads, multiply_add(pulls, ratio, pull), multiply_add(pull, ratio, pulls));
        largest = larger(term, largest);
    }
    top.at.energy =
        pick(overlap, multiply_add(logarithm(sum), splat(constants->mixture.beta), top.at.energy),
             top.at.energy);
    top.half_slope = pick(overlap, pulls / sum, top.half_slope);
    return top;
}

INLINE MixturePoint mixture_at(Form form, Lanes x)
{
    IntLanes overlap;
    const MixturePoint top = leading_term(form, x, &overlap);
    return anywhere(overlap) ? whole_sum(form, top, negative(overlap)) : top;
}

INLINE Lanes mixture_log_ratio(Form form, const Replica *replica, Proposal proposal,
                               LevelLanes level)
{
    const Lanes gain = proposal.energy - replica->energy;
    if (is_dampened(form))
        return multiply_add(level.t, gain, level.d * (replica->log_volume - proposal.log_volume));
    return form.laddered ? level.t * gain : gain;
}

INLINE void run_mixture(const MoveOps *ops, KernelJob *job)
{
    const KernelConstants *constants = job->constants;
    if (constants->size > 2 || constants->restriction != RESTRICT_NONE || job->record)
        run_scheme(ops, job, (Form){.size = constants->size, .record = job->record});
    else if (constants->dampened)
        run_scheme(ops, job, (Form){.size = 2, .plain = true});
    else
        run_scheme(ops, job, (Form){.size = 2, .plain = true, .undampened = true});
}

#endif

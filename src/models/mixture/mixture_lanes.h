/* What the moves on the mixture share. */
#ifndef METASTAB_MODELS_MIXTURE_MIXTURE_LANES_H
#define METASTAB_MODELS_MIXTURE_MIXTURE_LANES_H

#include "mixture.h"
#include "models/line/density_lanes.h"

INLINE const MixtureConstants *mixture_constants(Form form)
{
    return (const MixtureConstants *)form.constants->own;
}

/* A component's term, times β, and half its slope. */
INLINE Lanes component_at(Form form, int k, Lanes x, Lanes *pull)
{
    const Lanes offset = mixture_constants(form)->mean[k] - x;
    *pull = offset * mixture_constants(form)->curvature[k];
    return multiply_add(-offset, *pull, splat(mixture_constants(form)->log_height[k]));
}

/* The largest term alone. It is the whole sum but where `overlap` is negative. */
INLINE DensityPoint leading_term(Form form, Lanes x, IntLanes *overlap)
{
    const MixtureConstants *own = mixture_constants(form);
    DensityPoint top = {.at = {.x = x, .log_volume = splat(own->log_sigma[0])}};
    top.at.energy = component_at(form, 0, x, &top.half_slope);
    *overlap = NOWHERE;
    EACH (i, form.size - 1) {
        Lanes pull;
        const Lanes term = component_at(form, i + 1, x, &pull), behind = top.at.energy - term;
        const Mask leads = negative((IntLanes)bits_of(behind));
        *overlap |= (IntLanes)bits_of(magnitude(behind) - own->negligible);
        top.half_slope = pick(leads, pull, top.half_slope);
        top.at.log_volume = pick(leads, splat(own->log_sigma[i + 1]), top.at.log_volume);
        top.at.energy = larger(term, top.at.energy);
    }
    return top;
}

/* Adds the other terms, in the lanes that `overlap`. The sums are relative to the largest so far.
 */
INLINE DensityPoint whole_sum(Form form, DensityPoint top, Mask overlap)
{
    const MixtureConstants *own = mixture_constants(form);
    Lanes pulls, sum = splat(1), largest = component_at(form, 0, top.at.x, &pulls);
    EACH (i, form.size - 1) {
        Lanes pull;
        const Lanes term = component_at(form, i + 1, top.at.x, &pull);
        const Lanes ratio = exponential(magnitude(largest - term) * -own->per_beta);
        const Mask leads = less(largest, term);
        sum = i ? pick(leads, multiply_add(sum, ratio, splat(1)), sum + ratio) : ratio + 1.0F;
        pulls = pick(leads, multiply_add(pulls, ratio, pull), multiply_add(pull, ratio, pulls));
        largest = larger(term, largest);
    }
    top.at.energy =
        pick(overlap, multiply_add(logarithm(sum), splat(own->beta), top.at.energy), top.at.energy);
    top.half_slope = pick(overlap, pulls / sum, top.half_slope);
    return top;
}

INLINE float most_added(Form form)
{
    return mixture_constants(form)->most_added;
}

static const Density mixture_density = {leading_term, whole_sum, most_added};

INLINE void run_mixture(const MoveOps *ops, KernelJob *job)
{
    const KernelConstants *constants = job->constants;
    if (constants->size < 2 || constants->size > MAX_COMPONENTS)
        __builtin_unreachable();
    if (constants->size > 2 || constants->restriction != RESTRICT_NONE || job->record)
        run_scheme(ops, job, (Form){.size = constants->size, .reals = 1, .record = job->record});
    else if (constants->dampened)
        run_scheme(ops, job, (Form){.size = 2, .reals = 1, .plain = true});
    else
        run_scheme(ops, job, (Form){.size = 2, .reals = 1, .plain = true, .undampened = true});
}

#endif

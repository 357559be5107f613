/* What the moves on the mixture share. */
#ifndef METASTAB_MODELS_MIXTURE_MIXTURE_LANES_H
#define METASTAB_MODELS_MIXTURE_MIXTURE_LANES_H

#include "mixture.h"
#include "models/density/density_lanes.h"
#include "models/line/line_lanes.h"

INLINE const MixtureConstants *mixture_constants(Form form)
{
    return (const MixtureConstants *)form.constants->own;
}

/* A component's term, times β, and half its slope. */
INLINE Lanes component_at(Form form, int k, const DensityPoint *point, Lanes pull[MOVE_AXES])
{
    const MixtureConstants *own = mixture_constants(form);
    Lanes term = splat(own->log_height[k]);
    EACH (axis, move_axes(form)) {
        const Lanes offset = axis ? -point->x[axis] : own->mean[k] - point->x[0];
        pull[axis] = offset * own->curvature[k];
        term = multiply_add(-offset, pull[axis], term);
    }
    return term;
}

/* The largest term alone. It is the whole sum but where the components overlap. */
INLINE void leading_term(Form form, DensityPoint *top, int vectors, bool sloped)
{
    (void)vectors;
    (void)sloped;
    const MixtureConstants *own = mixture_constants(form);
    top->log_volume = splat(own->log_volume[0]);
    top->energy = component_at(form, 0, top, top->half_slope);
    top->rough = NOWHERE;
    EACH (i, form.size - 1) {
        Lanes pull[MOVE_AXES];
        const Lanes term = component_at(form, i + 1, top, pull), behind = top->energy - term;
        const Mask leads = negative((IntLanes)bits_of(behind));
        top->rough |= (IntLanes)bits_of(magnitude(behind) - own->negligible);
        EACH (axis, move_axes(form))
            top->half_slope[axis] = pick(leads, pull[axis], top->half_slope[axis]);
        top->log_volume = pick(leads, splat(own->log_volume[i + 1]), top->log_volume);
        top->energy = larger(term, top->energy);
    }
}

/* Adds the other terms. The sums are relative to the largest so far. */
INLINE void whole_sum(Form form, DensityPoint *top)
{
    const MixtureConstants *own = mixture_constants(form);
    Lanes pulls[MOVE_AXES], sum = splat(1), largest = component_at(form, 0, top, pulls);
    EACH (i, form.size - 1) {
        Lanes pull[MOVE_AXES];
        const Lanes term = component_at(form, i + 1, top, pull);
        const Lanes ratio = exponential(magnitude(largest - term) * -own->per_beta);
        const Mask leads = less(largest, term);
        sum = i ? pick(leads, multiply_add(sum, ratio, splat(1)), sum + ratio) : ratio + 1.0F;
        EACH (axis, move_axes(form))
            pulls[axis] = pick(leads, multiply_add(pulls[axis], ratio, pull[axis]),
                               multiply_add(pull[axis], ratio, pulls[axis]));
        largest = larger(term, largest);
    }
    const Mask overlap = negative(top->rough);
    top->energy =
        pick(overlap, multiply_add(logarithm(sum), splat(own->beta), top->energy), top->energy);
    EACH (axis, move_axes(form))
        top->half_slope[axis] = pick(overlap, pulls[axis] / sum, top->half_slope[axis]);
}

INLINE float most_added(Form form)
{
    return mixture_constants(form)->most_added;
}

INLINE Mask admitted(Form form, const Proposal *proposal)
{
    return form.plain ? EVERYWHERE : line_admits(form, proposal->real[0]);
}

INLINE const ChiTable *chi_table(Form form)
{
    return &mixture_constants(form)->chi;
}

static const Density mixture_density = {leading_term, admitted, whole_sum, most_added, chi_table};

INLINE void run_mixture(const MoveOps *ops, KernelJob *job)
{
    const KernelConstants *constants = job->constants;
    if (constants->size < 2 || constants->size > MAX_COMPONENTS)
        __builtin_unreachable();
    if (constants->reals > 1)
        run_scheme(
            ops, job,
            (Form){.size = constants->size, .reals = 2, .folded = true, .record = job->record});
    else if (constants->size > 2 || constants->restriction != RESTRICT_NONE || job->record)
        run_scheme(ops, job, (Form){.size = constants->size, .reals = 1, .record = job->record});
    else if (constants->dampened)
        run_scheme(ops, job, (Form){.size = 2, .reals = 1, .plain = true});
    else
        run_scheme(ops, job, (Form){.size = 2, .reals = 1, .plain = true, .undampened = true});
}

#endif

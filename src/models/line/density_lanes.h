/* Metropolis and HMC, written once for any density on the line. */
#ifndef METASTAB_MODELS_LINE_DENSITY_LANES_H
#define METASTAB_MODELS_LINE_DENSITY_LANES_H

#include "line_lanes.h"

typedef struct {
    Proposal at;
    Lanes half_slope; /* of the energy */
} DensityPoint;

typedef struct {
    /* A quick value, which is exact but where `rough` is negative. */
    DensityPoint (*estimate)(Form form, Lanes x, IntLanes *rough);
    /* Makes it exact there, which adds at most `slack` to the energy. */
    DensityPoint (*refine)(Form form, DensityPoint estimate, Mask rough);
    float (*slack)(Form form);
} Density;

INLINE DensityPoint density_at(const Density *density, Form form, Lanes x)
{
    IntLanes rough;
    const DensityPoint point = density->estimate(form, x, &rough);
    return anywhere(rough) ? density->refine(form, point, negative(rough)) : point;
}

INLINE Lanes density_log_ratio(Form form, const Replica *replica, Proposal proposal,
                               LevelLanes level)
{
    const Lanes gain = proposal.energy - replica->energy;
    if (is_dampened(form))
        return multiply_add(level.t, gain, level.d * (replica->log_volume - proposal.log_volume));
    return form.laddered ? level.t * gain : gain;
}

/* The Gaussian random walk. */
INLINE Mask density_metropolis(const Density *density, Form form, Replica *replica,
                               LevelLanes level, int at, Mask active)
{
    IntLanes rough;
    DensityPoint point = density->estimate(
        form, multiply_add(level.width, load(&form.draws->extra[at]), replica->real[0]), &rough);
    Lanes log_ratio = density_log_ratio(form, replica, point.at, level);
    /* Most proposals that need refining fail, whatever that adds. */
    const Lanes shortfall = load(&form.draws->log_uniform[at]) - log_ratio;
    const IntLanes hopeful = (IntLanes)bits_of(shortfall - density->slack(form));
    if (__builtin_expect(anywhere(rough & hopeful & active), 0) || form.record) {
        point = density->refine(form, point, negative(rough));
        log_ratio = density_log_ratio(form, replica, point.at, level);
    }
    return line_decide(form, replica, point.at, log_ratio, at, active);
}

#define LEAP_IN_WIDTHS 0.2F

/* Hamiltonian Monte Carlo. V is piecewise constant, so it enters only the test. */
INLINE Mask density_hmc(const Density *density, int leaps, Form form, Replica *replica,
                        LevelLanes level, int at, Mask active)
{
    const Lanes leap = level.width * LEAP_IN_WIDTHS, kick = leap * level.t;
    const Lanes first_momentum = load(&form.draws->extra[at]);
    DensityPoint point = density_at(density, form, replica->real[0]);
    Lanes momentum = first_momentum + kick * point.half_slope;
    for (int i = 1; i < leaps; i++) {
        point = density_at(density, form, multiply_add(leap, momentum, point.at.x));
        momentum = multiply_add(kick + kick, point.half_slope, momentum);
    }
    point = density_at(density, form, multiply_add(leap, momentum, point.at.x));
    momentum += kick * point.half_slope;
    const Lanes log_ratio = density_log_ratio(form, replica, point.at, level) +
                            (first_momentum * first_momentum - momentum * momentum) * 0.5F;
    const Mask converged = WHERE(magnitude(log_ratio) < INFINITY);
    return line_decide(form, replica, point.at, log_ratio, at, active & converged);
}

#endif

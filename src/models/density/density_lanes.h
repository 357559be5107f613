/* Metropolis, MALA and HMC, written once for any density.
 *
 * A radius stands for many axes that the density cannot tell apart. A move stays in the space of
 * the first axis, the radius, and the part of its noise that is square to both, so it takes three.
 */
#ifndef METASTAB_MODELS_DENSITY_DENSITY_LANES_H
#define METASTAB_MODELS_DENSITY_DENSITY_LANES_H

#include "density.h"
#include "schemes/scheme_lanes.h"

enum { MOVE_AXES = 1 + FURTHER_NORMALS };

typedef struct {
    Lanes x[MOVE_AXES], energy, log_volume;
    Lanes half_slope[MOVE_AXES]; /* of the energy */
    IntLanes rough;              /* negative where the values are only an estimate */
} DensityPoint;

typedef struct {
    /* Fills in the points from their x. */
    void (*estimate)(Form form, DensityPoint *points, int vectors, bool sloped);
    Mask (*admits)(Form form, const Proposal *proposal);
    /* Both or neither: makes a point exact, which adds at most `slack` to its energy. */
    void (*refine)(Form form, DensityPoint *point);
    float (*slack)(Form form);
    const ChiTable *(*chi)(Form form); /* for a radius, of one dimension less than it folds */
} Density;

INLINE int move_axes(Form form)
{
    return form.reals + form.folded;
}

INLINE Lanes chi_of(const ChiTable *table, Lanes normal)
{
    const Lanes place = linear(normal, CHI_PIECES / 2.0F, CHI_PIECES / (2 * CHI_REACH));
    const IntLanes piece = clamp_int(to_int(place), CHI_PIECES - 1);
    const Lanes offset = place - to_real(piece) - 0.5F;
    Lanes length = look_up(table->term[CHI_TERMS - 1], CHI_PIECES, piece);
#pragma GCC unroll 8
    for (int power = CHI_TERMS - 2; power >= 0; power--)
        length = multiply_add(length, offset, look_up(table->term[power], CHI_PIECES, piece));
    return length;
}

INLINE Lanes noise_along(const Density *density, Form form, int axis, int at)
{
    const Lanes normal = load(axis ? &form.draws->further[axis - 1][at] : &form.draws->extra[at]);
    return axis < form.reals || !density->chi ? normal : chi_of(density->chi(form), normal);
}

INLINE Lanes place_along(Form form, const Replica *replica, int axis)
{
    return axis < form.reals ? replica->real[axis] : splat(0);
}

INLINE Lanes radius_squared(const DensityPoint *point)
{
    return multiply_add(point->x[1], point->x[1], point->x[2] * point->x[2]);
}

INLINE Lanes density_log_ratio(Form form, const Mover *mover, const DensityPoint *point)
{
    const Lanes gain = point->energy - mover->replica->energy;
    if (is_dampened(form))
        return multiply_add(mover->level.t, gain,
                            mover->level.d * (mover->replica->log_volume - point->log_volume));
    return form.laddered ? mover->level.t * gain : gain;
}

INLINE void density_decide(const Density *density, Form form, Mover *mover,
                           const DensityPoint *point, Lanes log_ratio, int at, Mask possible)
{
    Proposal proposal = {.energy = point->energy, .log_volume = point->log_volume};
    EACH (k, form.reals)
        proposal.real[k] = k && form.folded ? square_root(radius_squared(point)) : point->x[k];
    mover->changed = decide(form, mover->replica, proposal, log_ratio, at,
                            possible & density->admits(form, &proposal));
}

/* The Gaussian random walk. */
INLINE void density_metropolis(const Density *density, Form form, Mover *movers, int vectors,
                               int first)
{
    DensityPoint points[MOST_VECTORS];
    EACH_VECTOR (i, vectors)
        EACH (k, move_axes(form))
            points[i].x[k] = multiply_add(mover_level(form, &movers[i]).width,
                                          noise_along(density, form, k, first + i * LANES),
                                          place_along(form, movers[i].replica, k));
    density->estimate(form, points, vectors, false);
    EACH_VECTOR (i, vectors) {
        const int at = first + i * LANES;
        Lanes log_ratio = density_log_ratio(form, &movers[i], &points[i]);
        if (density->refine) {
            /* Most proposals that need refining fail, whatever that adds. */
            const Lanes shortfall = load(&form.draws->log_uniform[at]) - log_ratio;
            const IntLanes hopeful = (IntLanes)bits_of(shortfall - density->slack(form));
            if (__builtin_expect(
                    anywhere(points[i].rough & hopeful & mover_active(form, &movers[i])), 0) ||
                form.record) {
                density->refine(form, &points[i]);
                log_ratio = density_log_ratio(form, &movers[i], &points[i]);
            }
        }
        density_decide(density, form_for_lane(form, i), &movers[i], &points[i], log_ratio, at,
                       mover_active(form, &movers[i]));
    }
}

INLINE void slopes_at(const Density *density, Form form, DensityPoint *points, int vectors)
{
    density->estimate(form, points, vectors, true);
    EACH_VECTOR (i, vectors)
        if (density->refine && anywhere(points[i].rough))
            density->refine(form, &points[i]);
}

typedef struct {
    Lanes leap, half_kick, momentum[MOVE_AXES];
    Lanes spent; /* the first momentum's square, less at the end the last one's */
} Flight;

INLINE void leap_on(const Density *density, Form form, const Flight *flights, DensityPoint *points,
                    int vectors)
{
    EACH_VECTOR (i, vectors)
        EACH (k, move_axes(form))
            points[i].x[k] = multiply_add(flights[i].leap, flights[i].momentum[k], points[i].x[k]);
    slopes_at(density, form, points, vectors);
}

/* Hamiltonian Monte Carlo, and so MALA. V is piecewise constant, so it enters only the test. */
INLINE void density_leaps(const Density *density, LeapPath path, Form form, Mover *movers,
                          int vectors, int first)
{
    DensityPoint points[MOST_VECTORS];
    Flight flights[MOST_VECTORS];
    EACH_VECTOR (i, vectors)
        EACH (k, move_axes(form))
            points[i].x[k] = place_along(form, movers[i].replica, k);
    if (form.folded || !movers->replica->knows_slope) {
        slopes_at(density, form, points, vectors);
        EACH_VECTOR (i, vectors) {
            movers[i].replica->knows_slope = true;
            EACH (k, form.reals)
                movers[i].replica->half_slope[k] = points[i].half_slope[k];
        }
    }
    EACH_VECTOR (i, vectors) {
        Flight *flight = &flights[i];
        flight->spent = splat(0);
        flight->leap = mover_level(form, &movers[i]).width * path.leap;
        flight->half_kick = flight->leap * mover_level(form, &movers[i]).t;
        EACH (k, move_axes(form)) {
            const Lanes noise = noise_along(density, form, k, first + i * LANES);
            flight->spent += noise * noise;
            const Lanes half_slope = k < form.reals ? movers[i].replica->half_slope[k] : splat(0);
            flight->momentum[k] = noise + flight->half_kick * half_slope;
        }
    }
    leap_on(density, form, flights, points, vectors);
    for (int leap = 1; leap < path.leaps; leap++) {
        EACH_VECTOR (i, vectors)
            EACH (k, move_axes(form))
                flights[i].momentum[k] =
                    multiply_add(flights[i].half_kick + flights[i].half_kick,
                                 points[i].half_slope[k], flights[i].momentum[k]);
        leap_on(density, form, flights, points, vectors);
    }
    EACH_VECTOR (i, vectors) {
        Lanes spent = flights[i].spent;
        EACH (k, move_axes(form)) {
            const Lanes last =
                flights[i].momentum[k] + flights[i].half_kick * points[i].half_slope[k];
            spent -= last * last;
        }
        const Lanes log_ratio = density_log_ratio(form, &movers[i], &points[i]) + spent * 0.5F;
        density_decide(density, form_for_lane(form, i), &movers[i], &points[i], log_ratio,
                       first + i * LANES,
                       mover_active(form, &movers[i]) & WHERE(magnitude(log_ratio) < INFINITY));
        Lanes *kept = movers[i].replica->half_slope;
        EACH (k, form.reals)
            kept[k] = pick(movers[i].changed, points[i].half_slope[k], kept[k]);
    }
}

#endif

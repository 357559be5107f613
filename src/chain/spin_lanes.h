/* What the moves on spin counts share. */
#ifndef METASTAB_CHAIN_SPIN_LANES_H
#define METASTAB_CHAIN_SPIN_LANES_H

#include "schemes.h"

INLINE IntLanes largest_count(Form form, const Replica *replica)
{
    IntLanes largest = replica->count[0];
    EACH (k, form.size - 1)
        largest = larger_int(largest, replica->count[k + 1]);
    return largest;
}

INLINE IntLanes spins_core(Form form, const Replica *replica)
{
    IntLanes core = splat_int(0);
    EACH (i, form.size) {
        const int k = form.size - 1 - i;
        core = pick_int(WHERE(replica->count[k] > form.constants->spins.core_above[k]),
                        splat_int(form.constants->spins.core_number[k]), core);
    }
    return pick_int(WHERE(largest_count(form, replica) < form.constants->spins.disordered_below),
                    splat_int(1), core);
}

INLINE Mask spins_at_home(Form form, const Replica *replica)
{
    const int half = form.constants->spins.n / 2;
    return form.constants->spins.home_is_ordered ? WHERE(replica->count[0] > half)
                                                 : WHERE(largest_count(form, replica) <= half);
}

INLINE Mask spins_allowed(Form form, const Replica *replica)
{
    if (form.constants->restriction == RESTRICT_HOME)
        return spins_at_home(form, replica);
    Mask sorted = EVERYWHERE;
    EACH (k, form.size - 1)
        sorted &= WHERE(replica->count[k] >= replica->count[k + 1]);
    return sorted;
}

/* A colour in each lane, with its count. */
typedef struct {
    IntLanes index, count;
} Colour;

INLINE Colour colour_at(Form form, const Replica *replica, IntLanes index)
{
    IntLanes count = replica->count[0];
    EACH (k, form.size - 1)
        count = pick_int(WHERE(index == k + 1), replica->count[k + 1], count);
    return (Colour){index, count};
}

/* The colour of a uniform spin. */
INLINE Colour colour_of_spin(Form form, const Replica *replica, BitLanes bits)
{
    const IntLanes spin = scale_bits(bits, (uint32_t)form.constants->spins.n);
    Colour colour = {splat_int(0), replica->count[0]};
    IntLanes before = splat_int(0);
    EACH (k, form.size - 1) {
        before += replica->count[k];
        const Mask past = WHERE(spin >= before);
        colour.index -= past;
        colour.count = pick_int(past, replica->count[k + 1], colour.count);
    }
    return colour;
}

INLINE void recolour(Form form, Replica *out, const Replica *in, IntLanes from, IntLanes to,
                     Mask where)
{
    EACH (k, form.size)
        out->count[k] = in->count[k] + (where & (WHERE(from == k) - WHERE(to == k)));
}

INLINE Mask recolouring_allowed(Form form, const Replica *replica, IntLanes from, IntLanes to)
{
    if (__builtin_expect(form.constants->restriction == RESTRICT_NONE, 1))
        return EVERYWHERE;
    Replica after;
    after.count[0] = splat_int(0);
    recolour(form, &after, replica, from, to, EVERYWHERE);
    return spins_allowed(form, &after);
}

/* What recolouring one spin adds to βH and to ln V. */
typedef struct {
    Lanes energy, log_volume;
} Gain;

INLINE Gain gain_of(Form form, Colour from, Colour to)
{
    const KernelConstants *constants = form.constants;
    Gain gain = {to_real(to.count + 1 - from.count) * constants->spins.coupling_per_spin, splat(0)};
    if (constants->spins.has_field)
        gain.energy += look_up(constants->spins.field, form.size, to.index) -
                       look_up(constants->spins.field, form.size, from.index);
    if (form.laddered && constants->dampened)
        gain.log_volume = logarithm(to_real(from.count) / to_real(to.count + 1));
    return gain;
}

INLINE void accept_recolouring(Form form, Replica *replica, Colour from, Colour to, Gain gain,
                               Mask where)
{
    recolour(form, replica, replica, from.index, to.index, where);
    if (form.laddered) {
        replica->energy = pick(where, replica->energy + gain.energy, replica->energy);
        replica->log_volume =
            pick(where, replica->log_volume + gain.log_volume, replica->log_volume);
    }
}

INLINE void record_recolouring(Form form, const Replica *replica, Colour from, Colour to)
{
    form.record->from = form.record->to = first_state(form, replica);
    form.record->to.count[LANE(from.index, 0)]--;
    form.record->to.count[LANE(to.index, 0)]++;
}

INLINE void run_spins(const MoveOps *ops, KernelJob *job)
{
    const int q = job->constants->size;
    if (q == 3 && !job->record)
        run_scheme(ops, job, 3, NULL);
    else if (q == 2 && !job->record)
        run_scheme(ops, job, 2, NULL);
    else
        run_scheme(ops, job, q, job->record);
}

#endif

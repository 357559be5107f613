/* What the moves on a line share. */
#ifndef METASTAB_CHAIN_LINE_LANES_H
#define METASTAB_CHAIN_LINE_LANES_H

#include "schemes.h"

/* Negative inside a core. There are no more wells than `size`, and any further cores are empty. */
INLINE IntLanes within_reach(Form form, const Replica *replica, int well, Lanes reach)
{
    return (IntLanes)bits_of(magnitude(replica->x - form.constants->line.core_centre[well]) -
                             reach);
}

INLINE IntLanes line_core(Form form, const Replica *replica)
{
    IntLanes core = splat_int(0);
    EACH (i, form.size)
        core = pick_int(
            negative(within_reach(form, replica, i, splat(form.constants->line.core_reach[i]))),
            splat_int(i + 1), core);
    return core;
}

INLINE void line_other_cores(Form form, IntLanes last, CoreEdges *edges)
{
    EACH (i, form.size)
        edges->reach[i] =
            pick(WHERE(last == i + 1), splat(0), splat(form.constants->line.core_reach[i]));
}

INLINE IntLanes line_within(Form form, const Replica *replica, const CoreEdges *edges)
{
    IntLanes within = NOWHERE;
    EACH (i, form.size)
        within |= within_reach(form, replica, i, edges->reach[i]);
    return within;
}

INLINE Mask line_at_home(Form form, const Replica *replica)
{
    return less(replica->x, splat(form.constants->line.home_edge));
}

#define LINE_OPS(move)                                                                             \
    {                                                                                              \
        false, move, line_other_cores, line_within, line_core, line_at_home                        \
    }

typedef struct {
    Lanes x, energy, log_volume;
} Proposal;

/* `log_ratio` is the whole Metropolis ratio. */
INLINE Mask line_decide(Form form, Replica *replica, Proposal proposal, Lanes log_ratio, int at,
                        Mask possible)
{
    const Mask allowed =
        form.plain ? possible : possible & less(proposal.x, splat(form.constants->line.wall));
    if (form.record) {
        form.record->from = first_state(form, replica);
        form.record->to.x =
            isfinite(LANE(proposal.x, 0)) ? LANE(proposal.x, 0) : form.record->from.x;
        record_test(form, STEP_PROPOSAL, at, log_ratio, allowed);
    }
    const Mask changed = allowed & passes(form, at, log_ratio);
    replica->x = pick(changed, proposal.x, replica->x);
    replica->energy = pick(changed, proposal.energy, replica->energy);
    if (is_dampened(form))
        replica->log_volume = pick(changed, proposal.log_volume, replica->log_volume);
    return changed;
}

#endif

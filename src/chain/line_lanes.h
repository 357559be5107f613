/* What the moves on a line share. */
#ifndef METASTAB_CHAIN_LINE_LANES_H
#define METASTAB_CHAIN_LINE_LANES_H

#include "schemes.h"

/* There are no more wells than `size`, and the cores past the last are empty. */
INLINE IntLanes line_core(Form form, const Replica *replica)
{
    IntLanes core = splat_int(0);
    EACH (i, form.size)
        core = pick_int(WHERE(replica->x >= form.constants->line.core_low[i]) &
                            WHERE(replica->x <= form.constants->line.core_high[i]),
                        splat_int(i + 1), core);
    return core;
}

INLINE Mask line_at_home(Form form, const Replica *replica)
{
    return WHERE(replica->x < form.constants->line.home_edge);
}

typedef struct {
    Lanes x, energy, log_volume;
} Proposal;

/* `log_ratio` is the whole Metropolis ratio. */
INLINE Mask line_decide(Form form, Replica *replica, Proposal proposal, Lanes log_ratio, int at,
                        Mask possible)
{
    const Mask allowed = possible & WHERE(proposal.x < form.constants->line.wall);
    if (form.record) {
        form.record->from = first_state(form, replica);
        form.record->to.x =
            isfinite(LANE(proposal.x, 0)) ? LANE(proposal.x, 0) : form.record->from.x;
        record_test(form, STEP_PROPOSAL, at, log_ratio, allowed);
    }
    const Mask changed = allowed & passes(form, at, log_ratio);
    replica->x = pick(changed, proposal.x, replica->x);
    replica->energy = pick(changed, proposal.energy, replica->energy);
    if (form.laddered)
        replica->log_volume = pick(changed, proposal.log_volume, replica->log_volume);
    return changed;
}

#endif

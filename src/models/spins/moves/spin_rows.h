/* What the exact rows of the local spin moves share. */
#ifndef METASTAB_MODELS_SPINS_MOVES_SPIN_ROWS_H
#define METASTAB_MODELS_SPINS_MOVES_SPIN_ROWS_H

#include "spin_moves.h"

static inline State spin_recoloured(const State *state, int from, int to)
{
    State after = *state;
    after.count[from]--;
    after.count[to]++;
    return after;
}

/* ln ρ(after) / ρ(before) for one configuration of the spins. */
static inline Nats spin_log_ratio(const Model *model, Level level, const State *state, int from,
                                  int to)
{
    if (from == to)
        return 0;
    const double leaving = state->count[from], joined = state->count[to] + 1;
    const Nats gain = (joined - leaving) / model->spec.n + spins_of(model)->field[to] -
                      spins_of(model)->field[from];
    return level.t * spins_of(model)->coupling * gain -
           (level.d == 0 ? 0 : level.d * log(leaving / joined));
}

#endif

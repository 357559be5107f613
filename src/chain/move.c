#include "metastab/chain/move.h"

#include "metastab/model/mixture.h"

#include <math.h>

extern const MoveType spin_metropolis_move, spin_glauber_move, swendsen_wang_move,
    valley_metropolis_move, mixture_metropolis_move, mixture_hmc_move;

static const MoveType *const registry[] = {
    &spin_metropolis_move,   &spin_glauber_move,       &swendsen_wang_move,
    &valley_metropolis_move, &mixture_metropolis_move, &mixture_hmc_move,
};

const MoveType *move_find(MoveId id, Space space)
{
    for (int i = 0; i < LENGTH(registry); i++)
        if (registry[i]->id == id && registry[i]->space == space)
            return registry[i];
    return NULL;
}

double move_step_width(const Chain *chain, Level level)
{
    const ModelSpec *model = &chain->spec.model;
    return chain->spec.step * mixture_narrowest(model) / sqrt(level.t * model->beta);
}

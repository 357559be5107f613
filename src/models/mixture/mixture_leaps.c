/* MALA and HMC on the mixture. */
#include "mixture_lanes.h"

INLINE Mask leaps(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    Mover mover = {replica, level, active, NOWHERE};
    density_leaps(&mixture_density, mixture_constants(form)->path, form, &mover, 1, at);
    return mover.changed;
}

DECLARE_KERNELS(MoveKernel, mixture_leaps);
void VARIANT(mixture_leaps)(KernelJob *job)
{
    static const MoveOps ops = LINE_OPS(leaps);
    run_mixture(&ops, job);
}

#if LANES == 1
static State proposal_mean(const Chain *chain, Level level, const State *from)
{
    double slope[MAX_REALS];
    mixture_slope(&chain->model, from, slope);
    return density_drift(chain, level, from, slope);
}

const MoveType mixture_mala_move = {
    DENSITY_MOVE("mala", mixture_leaps),
    .refusal = "mala needs a gradient; use the mixture or a potential",
    .proposal_width = mixture_step_width,
    .proposal_mean = proposal_mean,
};

static Steps cost(const Spec *spec)
{
    return (Steps)mixture_of(&spec->model)->leaps;
}

const MoveType mixture_hmc_move = {
    DENSITY_MOVE("hmc", mixture_leaps),
    .refusal = "hmc needs a gradient; use the mixture or a potential",
    .cost = cost,
};
#endif

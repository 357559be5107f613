#include "mixture_lanes.h"

INLINE Mask hmc(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    const int leaps = mixture_constants(form)->leaps;
    return density_hmc(&mixture_density, leaps, form, replica, level, at, active);
}

DECLARE_KERNELS(MoveKernel, mixture_hmc);
void VARIANT(mixture_hmc)(KernelJob *job)
{
    static const MoveOps ops = LINE_OPS(hmc);
    run_mixture(&ops, job);
}

#if LANES == 1
static Steps cost(const Spec *spec)
{
    return (Steps)mixture_of(&spec->model)->leaps;
}

const MoveType mixture_hmc_move = {
    .name = "hmc",
    .refusal = "hmc and langevin need a gradient; use the mixture",
    .cost = cost,
    .draw_needs = NEEDS_LOG | NEEDS_NORMAL,
    .kernels = {LIST_KERNELS(mixture_hmc)},
};
#endif

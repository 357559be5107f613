#include "mixture_lanes.h"

INLINE Mask metropolis(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    return density_metropolis(&mixture_density, form, replica, level, at, active);
}

DECLARE_KERNELS(MoveKernel, mixture_metropolis);
void VARIANT(mixture_metropolis)(KernelJob *job)
{
    static const MoveOps ops = LINE_OPS(metropolis);
    run_mixture(&ops, job);
}

#if LANES == 1
const MoveType mixture_metropolis_move = {
    .name = "metropolis",
    .proposal_width = mixture_step_width,
    .draw_needs = NEEDS_LOG | NEEDS_NORMAL,
    .kernels = {LIST_KERNELS(mixture_metropolis)},
};
#endif

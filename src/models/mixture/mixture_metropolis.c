#include "mixture_lanes.h"

INLINE Mask metropolis(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    return density_metropolis(&mixture_density, form, replica, level, at, active);
}

static void run(KernelJob *job)
{
    static const MoveOps ops = LINE_OPS(metropolis);
    run_mixture(&ops, job);
}

const Kernel VARIANT(mixture_metropolis) = {NEEDS_LOG | NEEDS_NORMAL, run};

#if LANES == 1
DECLARE_KERNELS(const Kernel, mixture_metropolis);
const MoveType mixture_metropolis_move = {
    .name = "metropolis",
    .proposal_width = mixture_step_width,
    .kernels = {LIST_KERNELS(mixture_metropolis)},
};
#endif

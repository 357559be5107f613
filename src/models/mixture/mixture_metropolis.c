#include "mixture_lanes.h"

INLINE Mask metropolis(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    Mover mover = {replica, level, active, NOWHERE};
    density_metropolis(&mixture_density, form, &mover, 1, at);
    return mover.changed;
}

DECLARE_KERNELS(MoveKernel, mixture_metropolis);
void VARIANT(mixture_metropolis)(KernelJob *job)
{
    static const MoveOps ops = LINE_OPS(metropolis);
    run_mixture(&ops, job);
}

#if LANES == 1
const MoveType mixture_metropolis_move = {DENSITY_MOVE("metropolis", mixture_metropolis),
                                          .proposal_width = mixture_step_width};
#endif

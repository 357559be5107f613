#include "potential_lanes.h"

INLINE void metropolis(Form form, Mover *movers, int vectors, int at)
{
    density_metropolis(&potential_density, form, movers, vectors, at);
}

DECLARE_KERNELS(MoveKernel, potential_metropolis);
void VARIANT(potential_metropolis)(KernelJob *job)
{
    static const MoveOps ops = POTENTIAL_OPS(metropolis);
    run_potential(&ops, job);
}

#if LANES == 1
const MoveType potential_metropolis_move = {DENSITY_MOVE("metropolis", potential_metropolis),
                                            .proposal_width = potential_step_width};
#endif

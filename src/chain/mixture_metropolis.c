/* The Gaussian random walk on the mixture. */
#include "mixture_lanes.h"

INLINE Mask metropolis(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    const Proposal proposal =
        mixture_at(form, replica->x + level.width * load(&form.draws->extra[at])).at;
    return line_decide(form, replica, proposal, mixture_log_ratio(form, replica, proposal, level),
                       at, active);
}

static void run(KernelJob *job)
{
    static const MoveOps ops = {false, metropolis, line_core, line_at_home};
    run_mixture(&ops, job);
}

const Kernel VARIANT(mixture_metropolis) = {NEEDS_LOG | NEEDS_NORMAL, run};

#if LANES == 1
#include "metastab/chain/move.h"

DECLARE_KERNELS(mixture_metropolis);
const MoveType mixture_metropolis_move = {
    .id = MOVE_METROPOLIS,
    .space = SPACE_REALS,
    .title = "Metropolis",
    .proposal_width = move_step_width,
    .kernels = {LIST_KERNELS(mixture_metropolis)},
};
#endif

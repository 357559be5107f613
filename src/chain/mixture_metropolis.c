/* The Gaussian random walk on the mixture. */
#include "mixture_lanes.h"

INLINE Mask metropolis(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    IntLanes overlap;
    MixturePoint point = leading_term(
        form, multiply_add(level.width, load(&form.draws->extra[at]), replica->x), &overlap);
    Lanes log_ratio = mixture_log_ratio(form, replica, point.at, level);
    /* Most proposals that fall between two components fail, whatever the other terms add. */
    const Lanes shortfall = load(&form.draws->log_uniform[at]) - log_ratio;
    const IntLanes hopeful = (IntLanes)bits_of(shortfall - form.constants->mixture.most_added);
    if (__builtin_expect(anywhere(overlap & hopeful & active), 0) || form.record) {
        point = whole_sum(form, point, negative(overlap));
        log_ratio = mixture_log_ratio(form, replica, point.at, level);
    }
    return line_decide(form, replica, point.at, log_ratio, at, active);
}

static void run(KernelJob *job)
{
    static const MoveOps ops = LINE_OPS(metropolis);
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

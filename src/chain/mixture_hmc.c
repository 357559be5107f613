/* Hamiltonian Monte Carlo on the mixture. V is piecewise constant, so it enters only the test. */
#include "mixture_lanes.h"

#define LEAP_IN_WIDTHS 0.2F

INLINE Mask hmc(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    const Lanes leap = level.width * LEAP_IN_WIDTHS, kick = leap * level.t;
    const Lanes first_momentum = load(&form.draws->extra[at]);
    MixturePoint point = mixture_at(form, replica->x);
    Lanes momentum = first_momentum + kick * point.half_slope;
    for (int i = 1; i < form.constants->mixture.leaps; i++) {
        point = mixture_at(form, multiply_add(leap, momentum, point.at.x));
        momentum = multiply_add(kick + kick, point.half_slope, momentum);
    }
    point = mixture_at(form, multiply_add(leap, momentum, point.at.x));
    momentum += kick * point.half_slope;
    const Lanes log_ratio = mixture_log_ratio(form, replica, point.at, level) +
                            (first_momentum * first_momentum - momentum * momentum) * 0.5F;
    const Mask converged = WHERE(magnitude(log_ratio) < INFINITY);
    return line_decide(form, replica, point.at, log_ratio, at, active & converged);
}

static void run(KernelJob *job)
{
    static const MoveOps ops = LINE_OPS(hmc);
    run_mixture(&ops, job);
}

const Kernel VARIANT(mixture_hmc) = {NEEDS_LOG | NEEDS_NORMAL, run};

#if LANES == 1
#include "metastab/chain/move.h"

static Steps cost(const Spec *spec)
{
    return (Steps)spec->leaps;
}

DECLARE_KERNELS(mixture_hmc);
const MoveType mixture_hmc_move = {
    .id = MOVE_HMC,
    .space = SPACE_REALS,
    .title = "HMC",
    .cost = cost,
    .kernels = {LIST_KERNELS(mixture_hmc)},
};
#endif

/* MALA and HMC on a potential. */
#include "potential_lanes.h"

INLINE void leaps(Form form, Mover *movers, int vectors, int at)
{
    density_leaps(&potential_density, potential_constants(form)->path, form, movers, vectors, at);
}

DECLARE_KERNELS(MoveKernel, potential_leaps);
void VARIANT(potential_leaps)(KernelJob *job)
{
    static const MoveOps ops = POTENTIAL_OPS(leaps);
    run_potential(&ops, job);
}

#if LANES == 1
static State proposal_mean(const Chain *chain, Level level, const State *from)
{
    double slope[MAX_REALS] = {0};
    potential_gradient(&chain->model.spec, from, slope);
    for (int k = 0; k < MAX_REALS; k++)
        slope[k] *= -chain->model.spec.beta;
    return density_drift(chain, level, from, slope);
}

const MoveType potential_mala_move = {DENSITY_MOVE("mala", potential_leaps),
                                      .proposal_width = potential_step_width,
                                      .proposal_mean = proposal_mean};

static Steps cost(const Spec *spec)
{
    return (Steps)potential_of(&spec->model)->leaps;
}

const MoveType potential_hmc_move = {DENSITY_MOVE("hmc", potential_leaps), .cost = cost};
#endif

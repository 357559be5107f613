#include "density.h"

#include <string.h>

#define HMC_LEAP 0.2F
#define NEGLIGIBLE_LEVEL 18.0 /* nats */

static bool is_hmc(const MoveType *move)
{
    return !strcmp(move->name, "hmc");
}

LeapPath density_path(const Chain *chain, int leaps)
{
    return is_hmc(chain->move) ? (LeapPath){leaps, HMC_LEAP} : (LeapPath){1, 1};
}

const char *density_leaps_lacks(const Spec *spec)
{
    return is_hmc(spec->move) ? NULL : "the move hmc";
}

void density_fill_widths(KernelConstants *constants, const Chain *chain, double width)
{
    for (int i = 0; i < chain->ladder.count; i++)
        constants->width[i] =
            (float)(density_width(chain, chain->ladder.level[i], width) / chain->model.unit);
}

State density_drift(const Chain *chain, Level level, const State *from, const double *slope)
{
    const double width = chain->move->proposal_width(chain, level);
    State mean = *from;
    for (int k = 0; k < chain->model.spec.reals; k++)
        mean.real[k] += isfinite(slope[k]) ? width * width * level.t * slope[k] / 2 : 0;
    return mean;
}

Holding density_holding(const Chain *chain, const State *state, LevelLeaving *leaving,
                        const void *context)
{
    const Ladder *ladder = &chain->ladder;
    Nats weight[MAX_LEVELS], total = -INFINITY, rate = -INFINITY;
    for (int i = 0; i < ladder->count; i++) {
        weight[i] =
            ladder->log_weight[i] + model_log_weight(&chain->model, ladder->level[i], state);
        total = log_add(total, weight[i]);
    }
    for (int i = 0; i < ladder->count; i++)
        if (!(weight[i] - total < rate - NEGLIGIBLE_LEVEL))
            rate = log_add(rate, weight[i] - total + leaving(context, i, state));
    return (Holding){log(chain->schedule.move_share) + rate, *state};
}

#include "metastab/chain/chain.h"

#include "metastab/base/pool.h"
#include "metastab/chain/move.h"

#include "pilot.h"

#include <string.h>

static void lay_out_levels(Ladder *ladder, const Spec *spec)
{
    ladder->count = spec->scheme == SCHEME_SINGLE ? 1 : spec->ladder.levels;
    for (int i = 0; i + 1 < ladder->count; i++) {
        Error error; /* spec_resolve has already evaluated these */
        ladder->level[i].t = spec->ladder.t[i];
        ladder_dampening(&spec->ladder, spec->ladder.t[i], &ladder->level[i].d, &error);
    }
    ladder->level[ladder->count - 1] = COLD_LEVEL;
}

void chain_sketch(Chain *chain, const Spec *spec)
{
    memset(chain, 0, sizeof *chain);
    chain->spec = *spec;
    model_init(&chain->model, &spec->model);
    chain->move = move_find(spec->move, chain->model.type->space);
    chain->cost = chain->move->cost ? chain->move->cost(spec) : 1;
    lay_out_levels(&chain->ladder, spec);
}

static bool has_weights(const Spec *spec, LevelWeights weights)
{
    return spec_uses(spec, SETTING_LEVEL_WEIGHTS) && spec->ladder.weights == weights;
}

bool chain_needs_pilot(const Spec *spec)
{
    return has_weights(spec, WEIGHTS_LEARNED) ||
           (spec_uses(spec, SETTING_LADDER) && spec->ladder.shape == LADDER_TUNED);
}

typedef struct {
    Chain *chain;
    const Cancel *cancel;
} Weighing;

static void weigh_level(void *context, int level, int thread)
{
    (void)thread;
    const Weighing *weighing = context;
    const Model *model = &weighing->chain->model;
    Ladder *ladder = &weighing->chain->ladder;
    if (!cancelled(weighing->cancel))
        ladder->log_weight[level] = -model->type->log_mass(model, ladder->level[level], REGION_ALL);
}

bool chain_build(Chain *chain, const Spec *spec, const BuildWatch *watch)
{
    const BuildWatch unwatched = {0};
    watch = watch ? watch : &unwatched;
    chain_sketch(chain, spec);
    if (chain_needs_pilot(spec) && !pilot_run(chain, has_weights(spec, WEIGHTS_LEARNED), watch))
        return false;
    if (has_weights(spec, WEIGHTS_EXACT))
        pool_run(watch->pool, chain->ladder.count, weigh_level, &(Weighing){chain, watch->cancel});
    return !cancelled(watch->cancel);
}

int chain_cycle(const Chain *chain)
{
    const bool in_turn =
        spec_uses(&chain->spec, SETTING_SWAPS) && chain->spec.swaps == SWAPS_EVEN_ODD;
    return in_turn ? 3 * chain->ladder.count - 1 : 1;
}

double chain_step_cost(const Chain *chain)
{
    const int levels = chain->ladder.count, cycle = chain_cycle(chain);
    const double moves = levels == 1 ? 1 : cycle > 1 ? 2.0 * levels / cycle : 0.5;
    return 1 + moves * ((double)chain->cost - 1);
}

static Nats unweighted_ratio(const Chain *chain, const State *state, int from, int to)
{
    const Model *model = &chain->model;
    const Level a = chain->ladder.level[from], b = chain->ladder.level[to];
    const Nats heat = (b.t - a.t) * model->type->energy(model, state);
    return a.d == b.d ? heat : heat - (b.d - a.d) * model->type->log_volume(model, state);
}

Nats chain_level_ratio(const Chain *chain, const State *state, int from, int to)
{
    return unweighted_ratio(chain, state, from, to) + chain->ladder.log_weight[to] -
           chain->ladder.log_weight[from];
}

Nats chain_swap_ratio(const Chain *chain, int pair, const State *lower, const State *upper)
{
    return unweighted_ratio(chain, lower, pair, pair + 1) -
           unweighted_ratio(chain, upper, pair, pair + 1);
}

/* Metropolis in the valley: one step to the left or the right. */
#include "line_lanes.h"

INLINE Mask metropolis(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    const float slope = form.constants->valley.slope;
    const Mask leftwards = bit_is_set((BitLanes)load_int(&form.draws->bits[at]), 31);
    const Lanes x = replica->x + negate_where(leftwards, splat(1));
    const Lanes log_ratio = (magnitude(x) - magnitude(replica->x)) * (level.t * slope);
    return line_decide(form, replica, (Proposal){x, magnitude(x) * slope, splat(0)}, log_ratio, at,
                       active & ~less(x, splat(form.constants->valley.low)));
}

static void run(KernelJob *job)
{
    static const MoveOps ops = LINE_OPS(metropolis);
    run_scheme(&ops, job, (Form){.size = 2, .undampened = true, .record = job->record});
}

const Kernel VARIANT(valley_metropolis) = {NEEDS_LOG, run};

#if LANES == 1
#include "metastab/base/numbers.h"
#include "metastab/chain/move.h"

static void row(const Chain *chain, Level level, const State *state, RowSink sink, void *context)
{
    const Model *model = &chain->model;
    const Nats slope = model_log_weight(model, level, &(State){.x = 1});
    for (int step = -1; step <= 1; step += 2) {
        const State after = {.x = state->x + step};
        if (after.x >= -model->spec.left && after.x <= model->spec.right &&
            model_allows(model, &after))
            sink(context, &after, metropolis_chance(slope * (fabs(after.x) - fabs(state->x))) / 2);
    }
}

static double row_work(const Model *model)
{
    return 60 * model_state_count(model);
}

DECLARE_KERNELS(valley_metropolis);
const MoveType valley_metropolis_move = {
    .id = MOVE_METROPOLIS,
    .space = SPACE_INTEGERS,
    .title = "Metropolis",
    .local = true,
    .row = row,
    .row_work = row_work,
    .kernels = {LIST_KERNELS(valley_metropolis)},
};
#endif

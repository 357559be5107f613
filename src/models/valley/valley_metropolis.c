/* Metropolis in the valley: one step to the left or the right. */
#include "models/line/line_lanes.h"
#include "valley.h"

INLINE Mask metropolis(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    const ValleyConstants *valley = (const ValleyConstants *)form.constants->own;
    const float slope = valley->slope;
    const Mask leftwards = bit_is_set((BitLanes)load_int(&form.draws->bits[at]), 31);
    const Lanes x = replica->real[0] + negate_where(leftwards, splat(1));
    const Lanes log_ratio = (magnitude(x) - magnitude(replica->real[0])) * (level.t * slope);
    return line_decide(form, replica, (Proposal){{x}, magnitude(x) * slope, splat(0)}, log_ratio,
                       at, active);
}

DECLARE_KERNELS(MoveKernel, valley_metropolis);
void VARIANT(valley_metropolis)(KernelJob *job)
{
    static const MoveOps ops = LINE_OPS(metropolis);
    run_scheme(&ops, job, (Form){.size = 2, .reals = 1, .undampened = true, .record = job->record});
}

#if LANES == 1
static void row(const Chain *chain, Level level, const State *state, RowSink sink, void *context)
{
    const Model *model = &chain->model;
    const Nats slope = model_log_weight(model, level, &(State){.x = 1});
    for (int step = -1; step <= 1; step += 2) {
        const State after = {.x = state->x + step};
        if (after.x >= model->order_range.low && after.x <= model->order_range.high &&
            model_allows(model, &after))
            sink(context, &after, metropolis_chance(slope * (fabs(after.x) - fabs(state->x))) / 2);
    }
}

const MoveType valley_metropolis_move = {
    .name = "metropolis",
    .local = true,
    .row = row,
    .draw_needs = NEEDS_LOG,
    .kernels = {LIST_KERNELS(valley_metropolis)},
};
#endif

/* Metropolis on spins: a uniform spin is offered a uniform colour, its own included. */
#include "spin_lanes.h"

INLINE Mask metropolis(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    /* The whole part of q · bits / 2^32 is the colour, and the fraction picks the spin. */
    const BitLanes bits = (BitLanes)load_int(&form.draws->bits[at]);
    const uint32_t q = (uint32_t)form.size;
    const Colour to = colour_at(form, replica, (IntLanes)(((bits >> 4) * q) >> 28));
    const Colour from = colour_of_spin(form, replica, bits * q);
    const Gain gain = gain_of(form, from, to);
    const Lanes log_ratio =
        form.laddered ? level.t * gain.energy - level.d * gain.log_volume : gain.energy;
    const Mask allowed = recolouring_allowed(form, replica, from.index, to.index);
    const Mask differs = WHERE(from.index != to.index);
    if (form.record) {
        record_recolouring(form, replica, from, to);
        record_test(form, STEP_PROPOSAL, at, pick(differs, log_ratio, splat(0)), allowed);
    }
    const Mask changed = active & allowed & differs & passes(form, at, log_ratio);
    accept_recolouring(form, replica, from, to, gain, changed);
    return changed;
}

static void run(KernelJob *job)
{
    static const MoveOps ops = {true, metropolis, spins_core, spins_at_home};
    run_spins(&ops, job);
}

const Kernel VARIANT(spin_metropolis) = {NEEDS_LOG, run};

#if LANES == 1
#include "metastab/base/numbers.h"

#include "spin_rows.h"

static void row(const Chain *chain, Level level, const State *state, RowSink sink, void *context)
{
    const Model *model = &chain->model;
    const int q = model->spec.q;
    for (int from = 0; from < q; from++)
        for (int to = 0; to < q && state->count[from] > 0; to++) {
            const State after = spin_recoloured(state, from, to);
            if (from != to && model_allows(model, &after))
                sink(context, &after,
                     (double)state->count[from] / model->spec.n / q *
                         metropolis_chance(spin_log_ratio(model, level, state, from, to)));
        }
}

DECLARE_KERNELS(spin_metropolis);
const MoveType spin_metropolis_move = {
    .id = MOVE_METROPOLIS,
    .space = SPACE_COUNTS,
    .title = "Metropolis",
    .local = true,
    .row = row,
    .row_work = spin_row_work,
    .kernels = {LIST_KERNELS(spin_metropolis)},
};
#endif

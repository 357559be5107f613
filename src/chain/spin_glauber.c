/* Glauber dynamics: a uniform spin redraws its colour from the level's law given the others. */
#include "spin_lanes.h"

#define FORBIDDEN (-1e30F)

INLINE Lanes log_odds(Form form, const Replica *replica, LevelLanes level, Colour from, int colour)
{
    const KernelConstants *constants = form.constants;
    const Lanes others = to_real(replica->count[colour] + WHERE(from.index == colour));
    Lanes odds = others * constants->spins.coupling_per_spin + constants->spins.field[colour];
    if (form.laddered)
        odds *= level.t;
    if (form.laddered && constants->dampened)
        odds += level.d * logarithm(others + 1.0F);
    return pick(recolouring_allowed(form, replica, from.index, splat_int(colour)), odds,
                splat(FORBIDDEN));
}

INLINE Mask glauber(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    const Colour from = colour_of_spin(form, replica, (BitLanes)load_int(&form.draws->bits[at]));
    Lanes odds[MAX_COLOURS], best_odds = splat(FORBIDDEN);
    IntLanes best = splat_int(0);
    EACH (k, form.size) {
        odds[k] = log_odds(form, replica, level, from, k);
        best = pick_int(WHERE(odds[k] > best_odds), splat_int(k), best);
        best_odds = larger(odds[k], best_odds);
    }
    /* The likeliest colour takes the top of the range, where a float is coarsest. */
    Lanes rest = splat(0);
    EACH (k, form.size) {
        rest += pick(WHERE(best == k), splat(0), exponential(odds[k] - best_odds));
        odds[k] = rest;
    }
    const Lanes draw = load(&form.draws->extra[at]), target = draw * (rest + 1.0F);
    IntLanes index = splat_int(0);
    EACH (k, form.size)
        index -= WHERE(target >= odds[k]);
    const Colour to = colour_at(form, replica, pick_int(WHERE(target >= rest), best, index));
    if (form.record) {
        record_recolouring(form, replica, from, to);
        form.record->kind = STEP_REDRAW;
        form.record->draw = LANE(draw, 0);
        form.record->accepted = true;
        for (int k = 0; k < form.size; k++)
            form.record->odds[k] =
                (k == LANE(best, 0) ? 1 : LANE(odds[k], 0) - (k ? LANE(odds[k - 1], 0) : 0)) /
                (LANE(rest, 0) + 1);
    }
    const Mask changed = active & WHERE(from.index != to.index);
    accept_recolouring(form, replica, from, to, gain_of(form, from, to), changed);
    return changed;
}

static void run(KernelJob *job)
{
    static const MoveOps ops = {true, glauber, spins_core, spins_at_home};
    run_spins(&ops, job);
}

const Kernel VARIANT(spin_glauber) = {NEEDS_UNIFORM, run};

#if LANES == 1
#include "spin_rows.h"

static void row(const Chain *chain, Level level, const State *state, RowSink sink, void *context)
{
    const Model *model = &chain->model;
    const int q = model->spec.q;
    for (int from = 0; from < q; from++) {
        if (state->count[from] == 0)
            continue;
        double odds[MAX_COLOURS] = {0}, top = 0, total = 0;
        for (int to = 0; to < q; to++) {
            const State after = spin_recoloured(state, from, to);
            odds[to] = to == from || model_allows(model, &after)
                           ? spin_log_ratio(model, level, state, from, to)
                           : -INFINITY;
            top = fmax(top, odds[to]);
        }
        for (int to = 0; to < q; to++)
            total += odds[to] = exp(odds[to] - top);
        for (int to = 0; to < q; to++) {
            const State after = spin_recoloured(state, from, to);
            if (to != from && odds[to] > 0)
                sink(context, &after,
                     (double)state->count[from] / model->spec.n * odds[to] / total);
        }
    }
}

DECLARE_KERNELS(spin_glauber);
const MoveType spin_glauber_move = {
    .id = MOVE_GLAUBER,
    .space = SPACE_COUNTS,
    .title = "Glauber",
    .local = true,
    .row = row,
    .row_work = spin_row_work,
    .kernels = {LIST_KERNELS(spin_glauber)},
};
#endif

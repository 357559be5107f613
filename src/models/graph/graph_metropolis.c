/* A step of P, put to the Metropolis test for the law π^(tβ); and the census. */
#include "metastab/core/census_lanes.h"

#include "graph.h"
#include "graph_tables.h"
#include "schemes/scheme_lanes.h"

INLINE const GraphConstants *graph_constants(Form form)
{
    return (const GraphConstants *)form.constants->own;
}

INLINE IntLanes fetch(const void *table, IntLanes index)
{
    static const int32_t lanes[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return gather(table, index - load_int(lanes));
}

INLINE IntLanes label_of(Form form, const Replica *replica)
{
    return fetch(graph_constants(form)->label, replica->count[0]);
}

/* Where a chance's leading bits do not decide, the rest of the word does, and past that the uniform
 * of the Metropolis test, which resolves far smaller chances. Returns ln of the share of that
 * uniform which stands for the rarer vertex: 0 for all, and -infinity for none. */
static __attribute__((noinline)) float break_tie(float chance, uint32_t bits, int width_bits)
{
    const double left = ldexp(chance, 32 - width_bits) - (bits << width_bits >> width_bits);
    return left >= 1 ? 0 : left <= 0 ? -INFINITY : (float)log(left);
}

/* `spent` is ln of the share of the uniform that is left for the test. */
INLINE IntLanes propose(Form form, IntLanes from, int at, Lanes *spent)
{
    const GraphConstants *graph = graph_constants(form);
    const BitLanes bits = (BitLanes)load_int(&form.draws->bits[at]);
    const IntLanes row = fetch(graph->row, from);
    const BitLanes width_bits = (BitLanes)row & ((1 << WIDTH_BITS) - 1);
    const IntLanes column = (row >> WIDTH_BITS) + (IntLanes)(bits >> (32 - width_bits));
    const IntLanes word = fetch(graph->column, column);
    const IntLanes excess = (IntLanes)(bits << width_bits >> (32 - CHANCE_BITS)) -
                            (IntLanes)((BitLanes)word >> 2 * VERTEX_BITS);
    Mask rarer = negative(excess);
    for (unsigned ties = lane_set(WHERE(excess == 0)); __builtin_expect(ties, 0);
         ties &= ties - 1) {
        const int lane = LANES == 1 ? 0 : __builtin_ctz(ties);
        const float share = break_tie(graph->chance[LANE(column, lane)], LANE(bits, lane),
                                      (int)LANE(width_bits, lane));
        if (share == 0 || form.draws->log_uniform[at + lane] < share) {
            LANE(rarer, lane) = -1;
            LANE(*spent, lane) = share;
        }
    }
    const IntLanes to = pick_int(rarer, word >> VERTEX_BITS, word) & VERTEX_MASK;
    return pick_int(WHERE(to == STAY), from, to);
}

INLINE Mask metropolis(Form form, Replica *replica, LevelLanes level, int at, Mask active)
{
    const GraphConstants *graph = graph_constants(form);
    Lanes spent = splat(0), log_ratio = splat(0);
    const IntLanes from = replica->count[0], to = propose(form, from, at, &spent);
    Mask taken = active;
    if (form.laddered || !graph->as_typed) {
        const Lanes height = from_bits((BitLanes)fetch(graph->height, to));
        const Lanes rise = height - from_bits((BitLanes)fetch(graph->height, from));
        log_ratio = (level.t * graph->beta - 1) * rise;
        if (form.constants->restriction == RESTRICT_HOME)
            active &= negative(fetch(graph->label, to));
        /* A uniform may round to 1, and a sure step must still be taken. */
        taken = active & (WHERE(log_ratio >= 0) | passes(form, at, log_ratio + spent));
        replica->energy = pick(taken, height * graph->beta, replica->energy);
    }
    if (form.record) {
        form.record->from = first_state(form, replica);
        form.record->to = vertex_state(LANE(to, 0));
        record_test(form, STEP_PROPOSAL, at, log_ratio, active);
        form.record->draw *= exp(-(double)LANE(spent, 0));
        form.record->accepted = LANE(taken, 0);
    }
    replica->count[0] = pick_int(taken, to, from);
    return taken & WHERE(to != from);
}

INLINE void other_cores(Form form, IntLanes last, CoreEdges *edges)
{
    (void)form;
    edges->whole[0] = last;
}

INLINE IntLanes core_at(Form form, const Replica *replica)
{
    return label_of(form, replica) & LABEL_BYTE;
}

INLINE IntLanes within(Form form, const Replica *replica, const CoreEdges *edges)
{
    const IntLanes here = core_at(form, replica);
    return WHERE(here != 0) & WHERE(here != edges->whole[0]);
}

INLINE Mask at_home(Form form, const Replica *replica)
{
    return negative(label_of(form, replica));
}

INLINE IntLanes tick(Form form, const Replica *replica)
{
    return label_of(form, replica) >> LABEL_RANK_SHIFT & VERTEX_MASK;
}

INLINE IntLanes basin(Form form, const Replica *replica)
{
    return label_of(form, replica) >> LABEL_BASIN_SHIFT & LABEL_BYTE;
}

void VARIANT(graph_census)(const CensusJob *job)
{
    static const CensusOps ops = {.tick = tick, .basin = basin, .is_home = at_home};
    run_census(&ops, job, (Form){.wholes = 1});
}

DECLARE_KERNELS(MoveKernel, graph_metropolis);
void VARIANT(graph_metropolis)(KernelJob *job)
{
    static const MoveOps ops = {.move = metropolis,
                                .other_cores = other_cores,
                                .within = within,
                                .core = core_at,
                                .is_home = at_home};
    run_scheme(&ops, job,
               (Form){.size = 1, .wholes = 1, .undampened = true, .record = job->record});
}

#if LANES == 1
static void exact_row(const Chain *chain, Level level, const State *state, RowSink sink,
                      void *context)
{
    const ModelSpec *spec = &chain->model.spec;
    const Network *network = graph_of(spec)->chain;
    const int from = state->count[0];
    for (size_t link = network->first[from]; link < network->first[from + 1]; link++) {
        const State to = vertex_state(network->to[link]);
        if (model_allows(&chain->model, &to))
            sink(context, &to,
                 network->rate[link] * link_acceptance(network, from, link, level.t * spec->beta));
    }
}

const MoveType graph_metropolis_move = {
    .name = "metropolis",
    .local = true,
    .row = exact_row,
    .draw_needs = NEEDS_LOG,
    .kernels = {LIST_KERNELS(graph_metropolis)},
};
#endif

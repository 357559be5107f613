/* The kernels' bookkeeping, their random numbers and the pilot run. */
#include "tests/support/chains.h"

#include "metastab/core/order_law.h"

#include "metastab/core/kernel.h"
#include "metastab/core/lanes.h"
#include "schemes/schemes.h"

static const char *const chains[] = {
    "--n 30",
    "--q 6 --n 20 --move glauber --scheme tempering --levels 40 --dampening entropy",
    "--n 24 --scheme tempering --levels 4 --dampening entropy --field 0.01,0,0",
    "--n 15 --scheme swapping --levels 4",
    "--model ising --n 12 --scheme swapping --swaps even-odd --levels 5 --dampening power",
    "--n 20 --move swendsen-wang --scheme tempering --levels 2",
    "--model valley --left 3 --right 4 --scheme tempering --levels 3",
    "--model mixture --sigma 0.45",
    "--model mixture --means -1,0,2 --sigma .2,.1,.3 --scheme tempering --dampening entropy",
    "--model mixture --sigma 0.3 --move hmc --scheme swapping --swaps even-odd --levels 3",
    "--model mixture --sigma 0.5,0.4 --dimensions 9 --move mala --scheme swapping --levels 3",
    "--model potential --potential x^2/20+cos(x) --beta 2 --move mala --step 2",
    ("--model potential --potential (x^2-1)^2 --beta 4 "
     "--scheme swapping --swaps even-odd --levels 3"),
    "--model potential --potential muller-brown --move mala --scheme tempering --levels 4 --step 2",
    ("--model potential --potential (y^2-1)^2+x^2 --beta 2 --move hmc --home y<x "
     "--scheme swapping --levels 3"),
};
static const int walker_counts[] = {1, 37};

static void assert_same_walkers(const Ensemble *a, const Ensemble *b)
{
    for (int walker = 0; walker < a->walkers; walker++)
        for (int replica = 0; replica < a->replicas; replica++) {
            const State x = ensemble_state(a, walker, replica),
                        y = ensemble_state(b, walker, replica);
            assert_true(same_state(&x, &y));
            assert_int_equal(ensemble_level(a, walker, replica),
                             ensemble_level(b, walker, replica));
            assert_int_equal(a->lifetime[walker], b->lifetime[walker]);
        }
}

TEST(a_walk_does_not_depend_on_the_instructions_or_the_batches)
{
    enum { STEPS = 2500 };
    for (int i = 0; i < LENGTH(chains) * LENGTH(walker_counts); i++) {
        const Chain *chain = chain_of("%s", chains[i / 2]);
        Ensemble *whole = ensemble_new(chain, walker_counts[i % 2], 0);
        step_all(whole, 0, STEPS);
        for (int variant = KERNEL_BASELINE; variant <= (int)kernel_best(); variant++) {
            Ensemble *pieces = ensemble_new(chain, walker_counts[i % 2], 0);
            pieces->instructions = (KernelVariant)variant;
            Steps step = 0;
            for (Steps size = 1; step + size < STEPS; step += size++)
                step_all(pieces, step, step + size);
            step_all(pieces, step, STEPS);
            assert_same_walkers(whole, pieces);
            ensemble_free(pieces);
        }
        ensemble_free(whole);
    }
}

typedef struct {
    int core;
    bool was_cold, was_hot;
} Journey;

static void recount(const Ensemble *ensemble, int walker, Journey *journeys, Events *events)
{
    for (int replica = 0; replica < ensemble->replicas; replica++) {
        Journey *journey = &journeys[ensemble_label(ensemble, walker, replica)];
        const int level = ensemble_level(ensemble, walker, replica);
        journey->was_hot |= level == 0 && journey->was_cold && ensemble->chain.ladder.count > 1;
        if (level < ensemble->chain.ladder.count - 1)
            continue;
        const State state = ensemble_state(ensemble, walker, replica);
        const int core = ensemble->chain.model.type->core(&ensemble->chain.model, &state) + 1;
        events->round_trips += journey->was_hot;
        events->switches += core && journey->core && core != journey->core;
        *journey = (Journey){core ? core : journey->core, true, false};
    }
}

TEST(switches_round_trips_and_escapes_are_exact_to_the_step)
{
    enum { STEPS = 3000, WALKERS = 19 };
    Count switches = 0, round_trips = 0;
    for (int i = 0; i < LENGTH(chains); i++) {
        const Chain *chain = chain_of("%s", chains[i]);
        Ensemble *fast = ensemble_new(chain, WALKERS, 0), *slow = ensemble_new(chain, WALKERS, 0);
        const Events counted = step_all(fast, 0, STEPS);
        Events seen = {0};
        Journey journeys[WALKERS][5] = {0};
        Steps escape[WALKERS] = {0};
        for (Steps step = 0; step <= STEPS; step++) {
            for (int walker = 0; walker < WALKERS; walker++) {
                recount(slow, walker, journeys[walker], &seen);
                const State now = ensemble_state(slow, walker, slow->replicas - 1);
                if (!escape[walker] && !chain->model.type->is_home(&chain->model, &now))
                    escape[walker] = step;
            }
            step_all(slow, step, step + 1);
        }
        assert_int_equal(counted.switches, seen.switches);
        assert_int_equal(counted.round_trips, seen.round_trips);
        for (int walker = 0; walker < WALKERS; walker++) {
            assert_int_equal(fast->lifetime[walker], escape[walker] ? escape[walker] : STEPS);
            assert_int_equal(ensemble_is_watched(fast, walker), !escape[walker]);
        }
        switches += seen.switches;
        round_trips += seen.round_trips;
        ensemble_free(fast);
        ensemble_free(slow);
    }
    assert_true(switches > 1000 && round_trips > 1000);
}

static void check_census(const Ensemble *ensemble)
{
    const Model *model = &ensemble->chain.model;
    const OrderScale scale = model->order_scale;
    double sums[CENSUS_WELLS + MAX_WELLS + 2 * MAX_COORDINATES][BLOCK_LANES] = {0};
    Census census;
    census_take(&census, ensemble, 0, false, (CensusSums){sums[0], BLOCK_LANES});
    for (int lane = 0; lane < ensemble_block_size(ensemble, 0); lane++) {
        const State state = ensemble_state(ensemble, lane, ensemble->replicas - 1);
        const bool cold = ensemble_level(ensemble, lane, ensemble->replicas - 1) ==
                          ensemble->chain.ladder.count - 1;
        const double tick = (model->type->order(model, &state) - scale.low) * scale.ticks_per_unit;
        assert_within(sums[CENSUS_COLD][lane], cold, 0);
        assert_within(sums[CENSUS_HOME][lane], cold && model->type->is_home(model, &state), 0);
        assert_within(sums[CENSUS_WELLS + model->type->basin(model, &state)][lane], cold, 0);
        assert_int_equal(census.counted >> lane & 1, cold);
        if (!cold)
            continue;
        assert_within(census.coordinate[0][lane] + 0.5, fmin(fmax(tick, 0), scale.last_tick), 0.6);
        for (int i = 0; i < 1 + model->followed; i++) {
            const double value = i ? state.count[i - 1] : census.coordinate[0][lane];
            assert_within(sums[CENSUS_WELLS + model->well_count + 2 * i][lane], value, 0);
            assert_within(sums[CENSUS_WELLS + model->well_count + 2 * i + 1][lane], value * value,
                          0);
        }
    }
}

TEST(a_census_finds_the_walkers_where_the_model_says)
{
    static const char *const more[] = {"--n 12 --beta 3.3", "--n 20 --beta 1", "--q 2 --n 9",
                                       "--n 20 --field 0,0.4,0", "--model ising --beta 0.5"};
    for (int i = 0; i < 2 * (LENGTH(chains) + LENGTH(more)); i++) {
        const char *line = i / 2 < LENGTH(more) ? more[i / 2] : chains[i / 2 - LENGTH(more)];
        Ensemble *ensemble = ensemble_new(chain_of("%s", line), i % 2 ? 21 : 1, 0);
        for (Steps step = 0; step < 1000; step += 10) {
            ensemble->instructions = (KernelVariant)(KERNEL_BASELINE + step / 10 % kernel_best());
            step_all(ensemble, step, step + 10);
            check_census(ensemble);
        }
        ensemble_free(ensemble);
    }
}

static void check_record(const Chain *chain, const StepRecord *record, const Ensemble *after)
{
    const Model *model = &chain->model;
    const bool swap = record->kind == STEP_SWAP;
    const State state = ensemble_state(after, 0, after->replicas > 1 ? record->level : 0);
    assert_true(same_state(&state, record->accepted ? &record->to : &record->from));
    if (record->kind == STEP_REDRAW || isinf(record->log_ratio))
        return;
    assert_int_equal(record->accepted, record->draw < exp(record->log_ratio));
    const Level level = chain->ladder.level[record->level];
    const double configurations = model->type->lumped;
    const Nats within = model_log_weight(model, level, &record->to) -
                        model_log_weight(model, level, &record->from) -
                        configurations * (model_log_volume(model, &record->to) -
                                          model_log_volume(model, &record->from));
    const Nats ratio =
        swap ? chain_swap_ratio(chain, record->level, &record->from, &record->to)
        : record->kind == STEP_LEVEL
            ? chain_level_ratio(chain, &record->from, record->level, record->other_level)
            : within;
    const bool is_symmetric = chain->move->row || !strcmp(chain->move->name, "metropolis");
    if (swap || is_symmetric)
        assert_within(record->log_ratio, ratio, 1e-4 + 1e-5 * fabs(ratio));
}

TEST(a_recorded_step_is_the_step_that_was_taken)
{
    for (int i = 0; i < LENGTH(chains) * LENGTH(walker_counts); i++) {
        const Chain *chain = chain_of("%s", chains[i / 2]);
        const int walkers = walker_counts[i % 2] > 1 ? 20 : 1;
        Ensemble *recorded = ensemble_new(chain, walkers, 0),
                 *plain = ensemble_new(chain, walkers, 0);
        for (Steps step = 0; step < 300; step++) {
            StepRecord record = {0};
            for (int block = recorded->blocks - 1; block >= 0; block--)
                ensemble_step(recorded, block, step, step + 1, &(Events){0}, &record);
            assert_int_not_equal(record.kind, STEP_NONE);
            check_record(chain, &record, recorded);
        }
        step_all(plain, 0, 300);
        assert_same_walkers(recorded, plain);
        ensemble_free(recorded);
        ensemble_free(plain);
    }
}

TEST(logarithms_and_exponentials_keep_a_floats_digits)
{
    for (int i = 0; i <= 8000; i++) {
        const float x = -0.01F * (float)i, a = (float)(1 + 12 * i);
        assert_close(exponential(x), exp((double)x), 3e-7 - 1e-7 * x);
        assert_within(logarithm(expf(x)), log((double)expf(x)), 1e-7 - 2e-7 * x);
        assert_within(log_quotient(a, 33333), log(a / 33333.0),
                      2e-8 + 3e-7 * fabs(log(a / 33333.0)));
    }
}

TEST(normal_and_exponential_draws_have_the_right_tails)
{
    enum { ROUNDS = 10000, EDGES = 10 };
    static Draws draws;
    Ensemble *ensemble = ensemble_new(chain_of("--model mixture"), BLOCK_LANES, 0);
    double above[EDGES] = {0}, below[EDGES] = {0}, unlucky[EDGES] = {0}, product = 0;
    for (int round = 0; round < ROUNDS; round++) {
        draw_rows_baseline((Streams *)ensemble->words, &draws, 0, DRAW_ROWS, BLOCK_LANES,
                           NEEDS_LOG | NEEDS_NORMAL);
        for (int i = 0; i < DRAW_ROWS * BLOCK_LANES; i++) {
            const int half_sigmas = (int)fminf(2 * fabsf(draws.extra[i]), EDGES - 1);
            (draws.extra[i] > 0 ? above : below)[half_sigmas]++;
            unlucky[(int)fminf(-draws.log_uniform[i], EDGES - 1)]++;
            product += draws.extra[i] * draws.extra[i ^ BLOCK_LANES] / 2;
        }
    }
    const double trials = (double)ROUNDS * DRAW_ROWS * BLOCK_LANES;
    for (int edge = 0; edge < EDGES; edge++) {
        const bool last = edge + 1 == EDGES;
        const Probability band =
            (erfc(edge / 2.0 / M_SQRT2) - (last ? 0 : erfc((edge + 1) / 2.0 / M_SQRT2))) / 2;
        assert_frequency(above[edge], trials, band);
        assert_frequency(below[edge], trials, band);
        assert_frequency(unlucky[edge], trials, exp(-edge) - (last ? 0 : exp(-edge - 1)));
    }
    assert_within(product, 0, 4.7 * sqrt(trials / 2));
    ensemble_free(ensemble);
}

TEST(learned_weights_come_close_to_the_exact_ones)
{
    static const char *const lines[] = {"--n 200 --beta 2.6 --dampening entropy", "--model valley",
                                        "--model mixture --sigma 0.3,0.1",
                                        "--model ising --n 200 --levels 24"};
    for (int i = 0; i < LENGTH(lines); i++) {
        static PilotHistory history;
        history.rounds = 0;
        Chain built = *chain_of("%s --scheme tempering --level-weights equal", lines[i]);
        Spec spec = built.spec;
        spec.ladder.weights = WEIGHTS_LEARNED;
        assert_true(chain_build(&built, &spec, &(BuildWatch){.history = &history}));
        const Chain *chain = &built;
        const Model *model = &chain->model;
        const Nats first = model->type->log_mass(model, chain->ladder.level[0], REGION_ALL);
        assert_int_equal(history.rounds, PILOT_ROUNDS);
        for (int level = 0; level < chain->ladder.count; level++)
            assert_within(
                chain->ladder.log_weight[level],
                first - model->type->log_mass(model, chain->ladder.level[level], REGION_ALL), 0.25);
    }
}

TEST(respacing_keeps_a_ladder_in_order_whatever_the_swaps_do)
{
    static const Probability rejections[][4] = {
        {0, 0, 0, 0}, {1, 1, 1, 1}, {0, 0, 0, 1}, {0.9, 0, 0.1, 0}};
    static const double t[] = {0, 0.25, 0.5, 0.75, 1};
    for (int i = 0; i < LENGTH(rejections); i++) {
        double respaced[LENGTH(t)];
        pilot_respace(t, rejections[i], LENGTH(t), respaced);
        assert_true(respaced[0] == 0 && respaced[4] == 1);
        for (int level = 1; level < LENGTH(t); level++)
            assert_true(respaced[level] > respaced[level - 1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_does_not_depend_on_the_instructions_or_the_batches),
        cmocka_unit_test(switches_round_trips_and_escapes_are_exact_to_the_step),
        cmocka_unit_test(a_census_finds_the_walkers_where_the_model_says),
        cmocka_unit_test(a_recorded_step_is_the_step_that_was_taken),
        cmocka_unit_test(logarithms_and_exponentials_keep_a_floats_digits),
        cmocka_unit_test(normal_and_exponential_draws_have_the_right_tails),
        cmocka_unit_test(learned_weights_come_close_to_the_exact_ones),
        cmocka_unit_test(respacing_keeps_a_ladder_in_order_whatever_the_swaps_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

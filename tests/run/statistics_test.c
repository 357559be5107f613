/* The shares' errors, the sample size, R-hat and the verdict, against exact values. */
#include "tests/support/measured.h"
#include "tests/support/random_settings.h"
#include "tests/support/whole_chain.h"

#include "metastab/exact/theory.h"
#include "models/spins/spins.h"

#include <gsl/gsl_linalg.h>

/* Of a function's mean over the cold level. */
typedef struct {
    double mean, variance;
    double long_run; /* the mean's variance, times the steps */
} Exact;

typedef double (*Observable)(const Model *model, const State *state, int colour);

static double at_home(const Model *model, const State *state, int colour)
{
    (void)colour;
    return model->type->is_home(model, state);
}

static double coordinate(const Model *model, const State *state, int colour)
{
    return colour == NO_COLOUR ? model->type->order(model, state) : state->count[colour];
}

/* By Poisson's equation (I - P + 1π) g = y, for y = f - its mean on the cold level and 0 off it. */
static Exact exact_of(const Chain *chain, Observable observe, int colour)
{
    const WholeChain whole = whole_chain(chain);
    const size_t nodes = (size_t)whole.nodes;
    double *mass = allocate(4 * nodes, sizeof *mass), *y = mass + nodes, *cold = y + nodes;
    double total = 0, cold_mass = 0;
    Exact exact = {0};
    for (int node = 0; node < whole.nodes; node++) {
        const State *state = &whole.site[site_on(&whole, node, whole.levels - 1)];
        cold[node] = whole.swapping || node / whole.sites == whole.levels - 1;
        y[node] = observe(&chain->model, state, colour);
        total += mass[node] = exp(node_weight(&whole, node));
        cold_mass += mass[node] * cold[node];
        exact.mean += mass[node] * cold[node] * y[node];
    }
    exact.mean /= cold_mass;
    gsl_matrix *system = gsl_matrix_alloc(nodes, nodes);
    for (int node = 0; node < whole.nodes; node++) {
        double *row = gsl_matrix_ptr(system, (size_t)node, 0);
        whole_row(&whole, node, 0, row);
        for (int to = 0; to < whole.nodes; to++)
            row[to] = (to == node) - row[to] + mass[to] / total;
        y[node] = cold[node] * (y[node] - exact.mean);
    }
    gsl_vector_view g = gsl_vector_view_array(cold + nodes, nodes);
    memcpy(g.vector.data, y, nodes * sizeof *y);
    gsl_linalg_HH_svx(system, &g.vector);
    for (size_t node = 0; node < nodes; node++) {
        exact.variance += mass[node] * y[node] * y[node] / cold_mass;
        exact.long_run +=
            mass[node] * y[node] * (2 * g.vector.data[node] - y[node]) * total / pow(cold_mass, 2);
    }
    gsl_matrix_free(system);
    free(mass);
    return exact;
}

static double exact_samples_a_step(const Chain *chain)
{
    const int colours = chain->spec.model.type == &potts_model ? chain->spec.model.q : 0;
    double least = INFINITY;
    for (int colour = NO_COLOUR; colour < colours; colour++) {
        const Exact exact = exact_of(chain, coordinate, colour);
        least = fmin(least, exact.variance / exact.long_run);
    }
    return least;
}

/* Every model under every reversible scheme, in turn. */
static const Chain *small_chain(int turn, SettingsLine *line)
{
    *line = small_model(turn);
    if (turn / 3 % 3 == 1)
        line_add(line, " --scheme tempering --levels %d", from_to(2, 6));
    else if (turn / 3 % 3 == 2)
        line_add(line, " --scheme swapping --levels 2 %s", turn % 3 ? "" : "--n 4");
    return chain_of("%s", line->text);
}

static double exact_answer(const Chain *chain, Quantity quantity, double at)
{
    return theory_answer(&chain->spec, quantity, at).value;
}

TEST(the_sample_size_is_that_of_the_exact_chain)
{
    static const int walker_counts[] = {1, 8, 200};
    for (int turn = 0; turn < 18; turn++) {
        SettingsLine line;
        const Chain *chain = small_chain(turn, &line);
        const int walkers = walker_counts[from_to(0, 2)];
        const double rate = exact_samples_a_step(chain), gap = exact_answer(chain, QUANTITY_GAP, 0);
        const Steps steps = (Steps)(8000 / rate / int_min(walkers, BLOCK_LANES));
        const Diagnostics found = measure(chain, walkers, steps, (Seed)turn).found;
        const double got = found.effective_samples / (double)steps / walkers;
        if (!(fabs(got / rate - 1) < 0.25) || !(fabs(found.r_hat - 1) < 0.02))
            fail_msg("%s, %d walkers: %g samples a step, not %g; R-hat %g", line.text, walkers, got,
                     rate, found.r_hat);
        /* No function forgets more slowly than the slowest mode. */
        assert_true(chain->spec.scheme->wanders || got > 0.75 * gap / 2);
    }
}

/* 40 runs give each ratio to 11%, and all of them together to 4%. */
TEST(thinning_adds_little_to_a_shares_error_and_the_run_knows_it)
{
    enum { TURNS = 9, RUNS = 40 };
    double overall = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        SettingsLine line;
        const Chain *chain = small_chain(turn, &line);
        const Exact home = exact_of(chain, at_home, 0);
        const int walkers = turn % 2 ? 1 : 16;
        const Steps steps = (Steps)((walkers == 1 ? 500 : 200) * home.long_run / home.variance);
        const double own = home.long_run / (double)steps / walkers;
        double error = 0, stated = 0;
        for (int run = 0; run < RUNS; run++) {
            const Measured measured = measure(chain, walkers, steps, (Seed)run);
            error += pow(measured.home_share - home.mean, 2) / own / RUNS;
            stated += pow(measured.found.home_stderr, 2) / own / RUNS;
        }
        if (!(sqrt(stated) > 0.85 && sqrt(stated) < 1.25 && sqrt(error) < 1.6))
            fail_msg("%s: the error is %g of the chain's own, and is stated as %g", line.text,
                     sqrt(error), sqrt(stated));
        overall += error / TURNS;
    }
    assert_within(sqrt(overall), 1, 0.15);
}

/* Here the visits would be over a hundred steps apart, were it not for the share. */
TEST(a_long_run_of_a_fast_chain_keeps_its_precision)
{
    enum { WALKERS = 128, STEPS = 400000 };
    const Chain *chain = chain_of("--model valley --left 2 --right 3");
    const Exact home = exact_of(chain, at_home, 0);
    const double own = sqrt(home.long_run / STEPS / WALKERS);
    const Measured measured = measure(chain, WALKERS, STEPS, 0);
    assert_within(measured.found.home_stderr / own, 1, 0.25);
    assert_within(measured.home_share, home.mean, 4.5 * own);
}

TEST(the_mixtures_sample_size_follows_its_gap)
{
    for (int turn = 0; turn < 4; turn++) {
        const double sigma = between(0.26, 0.33);
        const Chain *chain = chain_of("--model mixture --sigma %.3f", sigma);
        const double gap = exact_answer(chain, QUANTITY_GAP, 0);
        const Steps steps = (Steps)(1000 / gap);
        const Measured measured = measure(chain, 16, steps, (Seed)turn);
        /* The side that it is on accounts for all of the variance but σ². */
        assert_close(measured.found.effective_samples, 16 * steps * gap / 2 * (1 + sigma * sigma),
                     0.2);
        assert_close(measured.found.home_stderr, sqrt(0.5 / gap / 16 / (double)steps), 0.45);
    }
}

/* Within a well the walk is Metropolis on a normal law, whose time is 8.4 steps. */
TEST(a_stuck_walk_shows_the_time_within_its_well_at_any_length)
{
    const Chain *chain = chain_of("--model mixture --sigma 0.1");
    for (Steps steps = 100000; steps <= 2000000; steps *= 20) {
        const Diagnostics found = measure(chain, 8, steps, 0).found;
        double time = -1;
        for (int lag = 0; lag < found.lag_count; lag++)
            time += 2 * found.autocorrelation[lag];
        assert_int_equal(found.lag_steps, 1);
        assert_close(time, 8.4, 0.1);
        assert_close(found.effective_samples, 8 * steps / 8.4, 0.1);
        assert_int_equal(found.verdict, VERDICT_STUCK);
    }
}

TEST(r_hat_sees_walkers_in_different_colours)
{
    const Diagnostics found = measure(chain_of("--n 300 --beta 6"), 8, 100000, 0).found;
    assert_true(found.r_hat > 1.8);
    assert_within(found.effective_samples, 8, 2);
}

TEST(the_verdict_agrees_with_the_exact_distance)
{
    int far = 0, near = 0;
    for (int turn = 0; turn < 40; turn++) {
        SettingsLine line = {""};
        line_add(&line, "%s", ONE_OF("--start ordered", "--model ising", "--restrict sorted"));
        line_add(&line, " --n %d", from_to(20, 60));
        line_add(&line, " --beta %.2f*betac", between(0.3, 1.3));
        const Chain *chain = chain_of("%s", line.text);
        const Steps steps = (Steps)pow(10, turn % 2 ? between(1, 2.5) : between(4.5, 5));
        const Diagnostics found = measure(chain, 64, steps, 0).found;
        /* The visits are spread over the whole run, so its first 1% may be anywhere. */
        const bool is_far = exact_answer(chain, QUANTITY_DISTANCE, (double)steps) > 0.25;
        const bool is_near = exact_answer(chain, QUANTITY_DISTANCE, round(steps / 100.0)) < 0.01;
        if ((is_far && (found.verdict == VERDICT_MIXED || found.law_error < 0.2)) ||
            (is_near && found.verdict != VERDICT_MIXED))
            fail_msg("%s after %g steps is called %s, with an error of %g", line.text,
                     (double)steps, verdict_names[found.verdict], found.law_error);
        far += is_far;
        near += is_near;
    }
    assert_true(far >= 3 && near >= 3);
}

TEST(one_well_is_no_proof_of_mixing)
{
    static const char *const lines[] = {
        "--n 10000 --beta 2.74 --start ordered",
        "--n 100000 --beta 10 --start ordered --field 0.001,0,0",
        "--model mixture --means 0,1 --sigma 0.6,0.006 --weights 1,1e-9 --step 0.01"};
    for (int i = 0; i < LENGTH(lines); i++) {
        const Diagnostics found = measure(chain_of("%s", lines[i]), 1, i ? 3000 : 1000000, 0).found;
        assert_int_equal(found.verdict, VERDICT_STUCK);
        /* The later two stay in a cell of some mass, or in two of an eighth each. */
        assert_true(found.law_error > (i == 0 ? 0.999 : 0.75));
    }
    const Chain *unsummed = chain_of("--q 4 --n 1001 --beta 1 --restrict sorted");
    assert_int_equal(measure(unsummed, 1, 1000, 0).found.verdict, VERDICT_UNKNOWN);
}

TEST(switches_are_asked_for_just_where_other_wells_hold_mass)
{
    const Chain *walled = chain_of("--model mixture --sigma 0.4 --weights 1,4 --restrict home");
    assert_int_equal(measure(walled, 1, 100000, 0).found.verdict, VERDICT_MIXED);
    const Chain *many =
        chain_of("--model mixture --sigma 0.02 --means 0,1,2,3,4 --weights 1000,9,9,9,9");
    assert_int_equal(measure(many, 1, 100000, 0).found.verdict, VERDICT_STUCK);
}

/* At β = 0 each count has the time 2n - 1. */
TEST(many_colours_do_not_bias_the_sample_size)
{
    const Chain *chain = chain_of("--q 12 --n 20 --beta 0");
    double mean = 0;
    for (Seed salt = 0; salt < 8; salt++)
        mean += measure(chain, 256, 1500, salt).found.effective_samples / 8;
    assert_close(mean, 256 * 1500 / 39.0, 0.08);
}

TEST(a_pair_that_was_never_tried_has_no_acceptance)
{
    static const struct {
        const char *scheme;
        int walkers, tried; /* the coldest pairs, in one step */
    } cases[] = {{"swapping", 1, 0},
                 {"tempering", 1, 0},
                 {"tempering", 1000, 1},
                 {"swapping --swaps even-odd", 1000, 0},
                 {"swapping", 1000, 11}};
    for (int i = 0; i < LENGTH(cases); i++) {
        const Chain *chain = chain_of("--model ising --n 60 --scheme %s", cases[i].scheme);
        const Totals totals = measure(chain, cases[i].walkers, 1, 0).totals;
        for (int pair = 0; pair < 11; pair++)
            assert_int_equal(!isnan(totals_pair_acceptance(&totals, pair)),
                             pair >= 11 - cases[i].tried);
    }
}

TEST(a_pairs_acceptance_is_its_exact_chance)
{
    for (int turn = 3; turn < 9; turn++) {
        SettingsLine line;
        const Chain *chain = small_chain(turn, &line);
        const WholeChain whole = whole_chain(chain);
        double passed = 0, tried = 0;
        for (int a = 0; a < whole.sites; a++)
            for (int b = 0; b < (whole.swapping ? whole.sites : 1); b++) {
                const Nats here =
                    site_weight(&whole, 0, a) + whole.swapping * site_weight(&whole, 1, b);
                const Nats there =
                    site_weight(&whole, 1, a) + whole.swapping * site_weight(&whole, 0, b);
                tried += exp(here);
                passed += exp(fmin(here, there));
            }
        const Totals totals = measure(chain, 32, 50000, 0).totals;
        assert_within(totals_pair_acceptance(&totals, 0), passed / tried, 0.02);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROPERTY(the_sample_size_is_that_of_the_exact_chain),
        PROPERTY(thinning_adds_little_to_a_shares_error_and_the_run_knows_it),
        cmocka_unit_test(a_long_run_of_a_fast_chain_keeps_its_precision),
        PROPERTY(the_mixtures_sample_size_follows_its_gap),
        cmocka_unit_test(a_stuck_walk_shows_the_time_within_its_well_at_any_length),
        cmocka_unit_test(r_hat_sees_walkers_in_different_colours),
        PROPERTY(the_verdict_agrees_with_the_exact_distance),
        cmocka_unit_test(one_well_is_no_proof_of_mixing),
        cmocka_unit_test(switches_are_asked_for_just_where_other_wells_hold_mass),
        cmocka_unit_test(many_colours_do_not_bias_the_sample_size),
        cmocka_unit_test(a_pair_that_was_never_tried_has_no_acceptance),
        PROPERTY(a_pairs_acceptance_is_its_exact_chance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

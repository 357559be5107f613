#include "tests/support/check.h"

#include "metastab/base/numbers.h"
#include "metastab/core/chart.h"
#include "metastab/core/order_law.h"
#include "models/mixture/mixture.h"

static Model model_of(const char *line)
{
    const Spec spec = spec_of(line);
    Model model;
    model_init(&model, &spec.model);
    return model;
}

static Probability mass(const Model *model, Level level, int region)
{
    return exp(model->type->log_mass(model, level, region) -
               model->type->log_mass(model, level, REGION_ALL));
}

TEST(home_masses_match_an_independent_solver)
{
    static const struct {
        const char *line;
        Probability mass;
    } cases[] = {
        {"--n 30", 0.292418918574},
        {"--n 9000", 0.471110596543},
        {"--n 40 --beta 3 --field 0.02,0,-0.01", 0.0955804511998},
        {"--q 4 --n 20", 0.367542078333},
        {"--n 120 --beta 2.9 --restrict sorted", 0.13031618563},
        {"--model ising --n 100 --field 0.05", 3.12017224499e-06},
        {"--model valley --left 80 --right 120", 9.09494701772e-13},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const Model model = model_of(cases[i].line);
        assert_close(mass(&model, COLD_LEVEL, REGION_HOME), cases[i].mass, 1e-9);
    }
}

TEST(closed_sums_match_a_list_of_the_states)
{
    static const char *const lines[] = {
        "--n 900",
        "--n 701 --beta 6 --field 0.1,0,-0.3",
        "--n 800 --beta 2.76 --restrict sorted",
        "--n 600 --restrict home",
        "--n 500 --start ordered --restrict home",
        "--q 4 --n 150",
        "--q 5 --n 31 --beta 4 --restrict sorted --field 0.1,0,0.2,0,0",
        "--q 7 --n 14 --field 0,0.1,0,0,0,0,-0.1",
        "--n 1",
        "--model ising --n 50001 --field 0.01",
        "--model ising --n 5000 --restrict sorted",
        "--model valley --beta 0.3 --restrict home",
    };
    static const Level levels[] = {{1, 0}, {0, 1}, {0.02, 0.98}, {0, 0}, {0.5, -2}, {0.3, 1.5}};
    for (int i = 0; i < LENGTH(lines); i++)
        for (int j = 0; j < LENGTH(levels); j++) {
            const Model model = model_of(lines[i]);
            const Nats total = model.type->log_mass(&model, levels[j], REGION_ALL);
            Probability listed[REGION_WELL + MAX_WELLS] = {0};
            State at = model.type->first_state(&model);
            double count = 0;
            do {
                count++;
                if (!model_allows(&model, &at))
                    continue;
                const Probability p = exp(model_log_weight(&model, levels[j], &at) - total);
                listed[REGION_ALL] += p;
                listed[REGION_HOME] += model.type->is_home(&model, &at) ? p : 0;
                const int well = model.type->basin(&model, &at);
                if (well != NO_WELL)
                    listed[REGION_WELL + well] += p;
            } while (model.type->next_state(&model, &at));
            assert_close(count, model.states, 1e-12);
            for (int region = 0; region < REGION_WELL + model.well_count; region++)
                assert_within(exp(model.type->log_mass(&model, levels[j], region) - total),
                              listed[region], 2e-9 * listed[region] + 1e-300);
        }
}

TEST(sums_hold_at_the_largest_size)
{
    const Model model = model_of("--q 12 --n 100000");
    /* At t = 0 the sum is q^n, and with all the entropy removed it counts the states. */
    assert_within(model.type->log_mass(&model, (Level){0, 0}, REGION_ALL), 1e5 * log(12), 1e-7);
    assert_within(model.type->log_mass(&model, (Level){0, 1}, REGION_ALL), log(model.states), 1e-8);
}

TEST(wells_are_those_of_the_continuous_simplex)
{
    static const struct {
        const char *line;
        int wells;
    } cases[] = {
        {"--beta 0", 1},
        {"--beta betas-0.001", 1},
        {"--beta betas+0.001", 4},
        {"--beta betac", 4},
        {"--beta 2.999", 4},
        {"--beta 3.001", 3},
        {"--beta 100", 3},
        {"--q 10", 11},
        {"--q 12 --beta 13", 12},
        {"--q 4 --beta betas-0.001", 1},
        {"--beta 4 --field 0,0,-2", 2},
        {"--beta 2.9 --restrict sorted", 2},
        {"--model ising --beta 1", 1},
        {"--model ising --beta 1.01", 2},
        {"--model ising --field 0.05", 2},
        {"--model ising --field 0.5", 1},
        {"--model mixture", 2},
        {"--model mixture --sigma 1.1", 1},
        {"--model mixture --sigma 0.3,0.003", 2},
        {"--model mixture --means -2,0,5 --sigma 0.01", 3},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const Model model = model_of(cases[i].line);
        if (model.well_count != cases[i].wells)
            fail_msg("%s has %d wells", cases[i].line, model.well_count);
        for (int well = 0; well < model.well_count; well++) {
            assert_int_equal(model.type->core(&model, &model.wells[well].peak), well);
            assert_int_equal(model.type->basin(&model, &model.wells[well].peak), well);
        }
    }
    assert_string_equal(model_of("--model ising --beta 1").wells[0].name, "disordered");
    /* At the transition the peaks are at 1/q and 1 - 1/q, and the pass at a half. */
    const Model potts = model_of("");
    assert_within(potts.wells[0].core.high, 1.0 / 3 + 0.05, 1e-6);
    assert_within(potts.wells[2].core.low, 2.0 / 3 - 0.05, 1e-6);
}

TEST(mixture_integrals_match_the_normal_law)
{
    const Model model = model_of("--model mixture --sigma 0.4,0.2 --weights 3,7");
    assert_within(model.type->log_mass(&model, COLD_LEVEL, REGION_ALL), 0, 1e-12);
    assert_close(mass(&model, COLD_LEVEL, REGION_HOME),
                 0.15 * erfc(-2.5 / M_SQRT2) + 0.35 * erfc(5 / M_SQRT2), 1e-12);
}

TEST(dampening_keeps_a_narrow_mode)
{
    const Model model = model_of("--model mixture --sigma 0.3,0.003");
    double jumps[MAX_JUMPS];
    assert_int_equal(mixture_jumps(mixture_of(&model.spec), jumps), 2);
    const Level levels[] = {{0.1, 0}, {0.1, 0.9}};
    const Probability shares[] = {0.015, 0.495};
    for (int i = 0; i < LENGTH(levels); i++)
        assert_within(exp(mixture_log_integral(&model, levels[i], (Interval){jumps[0], jumps[1]}) -
                          model.type->log_mass(&model, levels[i], REGION_ALL)),
                      shares[i], 0.001);
}

TEST(charts_hold_every_state_and_all_the_mass)
{
    static const char *const lines[] = {"--n 30", "--n 500", "--q 5 --n 20",
                                        "--model ising --n 2500", "--model valley"};
    static float law[CHART_BINS];
    for (int i = 0; i < LENGTH(lines); i++) {
        const Model model = model_of(lines[i]);
        Chart chart;
        chart_init(&chart, &model);
        State at = model.type->first_state(&model);
        do {
            const int bin = chart_bin_of(&chart, &model, &at);
            assert_in_range(bin, 0, chart.bins - 1);
            assert_int_equal(chart_bin_at(&chart, chart_place(&chart, &model, &at)), bin);
            assert_true(chart.type->coverage(&chart, bin) > 0);
        } while (model.type->next_state(&model, &at));
        assert_int_equal(chart_law(&chart, &model, COLD_LEVEL, law), EXACT);
        double total = 0;
        for (int bin = 0; bin < chart.bins; bin++)
            total += law[bin];
        assert_within(total, 1, 1e-5);
    }
}

TEST(a_triangles_bins_are_the_sums_of_their_states)
{
    static const char *const lines[] = {"--n 1500", "--n 1300 --beta 10 --start ordered",
                                        "--n 1201 --beta 2.9 --restrict sorted",
                                        "--n 1400 --beta 3.2 --restrict home --field 0.01,0,-0.02"};
    static const Level levels[] = {{1, 0}, {0, 1}, {0.03, 0.97}, {0.3, 1.5}};
    static float law[CHART_BINS];
    static double listed[CHART_BINS];
    for (int i = 0; i < LENGTH(lines) * LENGTH(levels); i++) {
        const Model model = model_of(lines[i / LENGTH(levels)]);
        const Level level = levels[i % LENGTH(levels)];
        const Nats total = model.type->log_mass(&model, level, REGION_ALL);
        Chart chart;
        chart_init(&chart, &model);
        memset(listed, 0, sizeof listed);
        State at = model.type->first_state(&model);
        do
            if (model_allows(&model, &at))
                listed[chart_bin_of(&chart, &model, &at)] +=
                    exp(model_log_weight(&model, level, &at) - total);
        while (model.type->next_state(&model, &at));
        assert_int_equal(chart_law(&chart, &model, level, law), EXACT);
        for (int bin = 0; bin < chart.bins; bin++)
            assert_within(law[bin], listed[bin], 1e-5 * listed[bin] + 1e-33);
    }
}

TEST(equal_wells_are_drawn_equal_however_narrow)
{
    static const char *const lines[] = {"--n 3000 --beta 10", "--n 100000 --beta 30",
                                        "--n 99999 --beta 3.5", "--q 5 --n 3000 --beta 10",
                                        "--q 7 --n 50000 --beta 8"};
    static float law[CHART_BINS];
    for (int i = 0; i < LENGTH(lines); i++) {
        const Model model = model_of(lines[i]);
        Chart chart;
        chart_init(&chart, &model);
        chart_law(&chart, &model, COLD_LEVEL, law);
        for (int k = 0; k < chart.corners; k++) {
            double sum = 0;
            for (int bin = 0; bin < chart.bins; bin++) {
                const Point at = chart_bin_centre(&chart, bin), corner = chart.corner[k];
                sum += hypot(at.x - corner.x, at.y - corner.y) < 0.4 ? law[bin] : 0;
            }
            assert_close(sum, 1.0 / chart.corners, 1e-5);
        }
    }
}

TEST(a_polygon_gives_each_basin_its_mass)
{
    static const char *const lines[] = {"--q 10 --n 200", "--q 5 --n 3000", "--q 4 --n 300",
                                        "--q 5 --n 100 --field 0.01,0,0,0,-0.01"};
    static float law[CHART_BINS];
    for (int i = 0; i < LENGTH(lines); i++) {
        const Model model = model_of(lines[i]);
        Chart chart;
        chart_init(&chart, &model);
        assert_int_equal(chart_law(&chart, &model, COLD_LEVEL, law), ASYMPTOTIC);
        Probability drawn[MAX_WELLS] = {0};
        for (int bin = 0; bin < chart.bins; bin++) {
            const Point centre = chart_bin_centre(&chart, bin);
            State at;
            /* A bin on the edge has its centre just outside. */
            if (chart_state_at(&chart, &model, centre, &at) ||
                chart_state_at(&chart, &model, (Point){0.96 * centre.x, 0.96 * centre.y}, &at))
                drawn[model.type->basin(&model, &at)] += law[bin];
        }
        for (int well = 0; well < model.well_count; well++)
            assert_close(drawn[well], mass(&model, COLD_LEVEL, REGION_WELL + well), 0.01);
    }
}

TEST(the_order_parameters_law_matches_a_list_of_the_states)
{
    static const char *const lines[] = {"--n 700",
                                        "--n 500 --beta 2.9 --restrict sorted",
                                        "--n 400 --beta 1 --start ordered --restrict home",
                                        "--q 4 --n 120 --field 0.01,0,0,0",
                                        "--q 6 --n 30 --beta 1",
                                        "--q 5 --n 30 --restrict sorted",
                                        "--model ising --n 4001 --field 1e-4",
                                        "--model ising --n 300 --beta 0.5 --restrict sorted",
                                        "--model valley --base 1.1",
                                        "--model valley --base 1.1 --restrict home"};
    for (int i = 0; i < LENGTH(lines); i++) {
        const Model model = model_of(lines[i]);
        const OrderScale scale = model.order_scale;
        const Nats total = model.type->log_mass(&model, COLD_LEVEL, REGION_ALL);
        Count *visits = calloc((size_t)scale.bins, sizeof *visits);
        State at = model.type->first_state(&model);
        do
            if (model_allows(&model, &at))
                visits[(int)((model.type->order(&model, &at) - scale.low) *
                             scale.ticks_per_unit)] +=
                    (Count)(1e18 * exp(model_log_weight(&model, COLD_LEVEL, &at) - total));
        while (model.type->next_state(&model, &at));
        OrderLaw law;
        order_law_init(&law, &model);
        assert_true(law.cells >= 6);
        assert_within(order_law_distance(&law, visits), 0, 1e-8);
        free(visits);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(home_masses_match_an_independent_solver),
        cmocka_unit_test(closed_sums_match_a_list_of_the_states),
        cmocka_unit_test(sums_hold_at_the_largest_size),
        cmocka_unit_test(wells_are_those_of_the_continuous_simplex),
        cmocka_unit_test(mixture_integrals_match_the_normal_law),
        cmocka_unit_test(dampening_keeps_a_narrow_mode),
        cmocka_unit_test(charts_hold_every_state_and_all_the_mass),
        cmocka_unit_test(a_triangles_bins_are_the_sums_of_their_states),
        cmocka_unit_test(equal_wells_are_drawn_equal_however_narrow),
        cmocka_unit_test(a_polygon_gives_each_basin_its_mass),
        cmocka_unit_test(the_order_parameters_law_matches_a_list_of_the_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The lab: quenches, races, undo, searches and its threads. */
#include "tests/support/chains.h"

#include "metastab/live/service.h"

#include <poll.h>

static Plan plan_of(const char *first, const char *second)
{
    Plan plan = {.revision = 1, .chain_count = second ? 2 : 1};
    plan.chain[0] = (ChainPlan){.spec = spec_of(first), .identity = 1};
    plan.chain[1] = (ChainPlan){.spec = spec_of(second ? second : ""), .identity = 2};
    return plan;
}

static Lab *lab_of(const Plan *plan, int threads)
{
    Lab *lab = lab_new(LAB_OFFLINE, threads);
    lab_submit(lab, plan);
    return lab;
}

static const ChainSnapshot *run(Lab *lab, Steps work)
{
    lab_run(lab, work);
    return lab_snapshot(lab)->chain;
}

static void change(Lab *lab, Plan *plan, const char *line)
{
    plan->revision++;
    plan->chain[0].spec = spec_of(line);
    lab_submit(lab, plan);
}

static void assert_same_results(const ChainSnapshot *a, const ChainSnapshot *b)
{
    assert_int_equal(a->steps, b->steps);
    assert_memory_equal(&a->totals, &b->totals, sizeof a->totals);
    assert_memory_equal(a->cold, b->cold, (size_t)a->chart.bins * sizeof *a->cold);
    for (int walker = 0; walker < a->walker_count; walker++)
        assert_true(same_state(&a->walker[walker].state, &b->walker[walker].state));
}

TEST(threads_and_pace_do_not_change_a_result)
{
    const Plan plan = plan_of("--n 40 --scheme tempering --levels 4 --walkers 200",
                              "--model mixture --scheme swapping --levels 3 --walkers 9");
    Lab *one = lab_of(&plan, 1), *many = lab_of(&plan, 5);
    run(many, 7);
    run(many, 993);
    const ChainSnapshot *a = run(one, 3000), *b = run(many, 2000);
    assert_same_results(a, b);
    assert_same_results(a + 1, b + 1);
    lab_free(one);
    lab_free(many);
}

TEST(the_cold_histogram_matches_the_target)
{
    const Plan plan = plan_of("--n 20 --scheme tempering --levels 4 --walkers 256", NULL);
    Lab *lab = lab_of(&plan, 2);
    const ChainSnapshot *chain = run(lab, 100000);
    double distance = 0;
    for (int bin = 0; bin < chain->chart.bins; bin++)
        distance += fabsf(chain->cold[bin] - chain->target.law[bin]) / 2;
    assert_within(distance, 0, 0.03);
    assert_int_equal(chain->diagnostics.verdict, VERDICT_MIXED);
    assert_within(chain->diagnostics.r_hat, 1, 0.05);
    assert_int_equal(chain->survival.escaped, 256);
    assert_int_equal(chain->timeline.column[chain->timeline.count - 1].end, 100000);
    lab_free(lab);
}

TEST(a_change_keeps_the_walkers_and_restarts_the_counts)
{
    Plan plan = plan_of("--beta 5 --walkers 40", NULL);
    Lab *lab = lab_of(&plan, 2);
    const State before = run(lab, 20000)->walker[7].state;
    change(lab, &plan, "--beta 1 --walkers 40");
    const ChainSnapshot *chain = run(lab, 0);
    assert_true(same_state(&chain->walker[7].state, &before));
    assert_int_equal(chain->steps, 20000);
    assert_int_equal(chain->counted + chain->totals.cold_visits, 0);
    assert_string_equal(chain->timeline.mark[0].label, "β 5→1");
    change(lab, &plan, "--beta 1 --walkers 50 --n 600 --scheme swapping");
    assert_int_equal(run(lab, 0)->walker[47].state.count[1], 2 * before.count[1]);
    plan.restarts++;
    lab_submit(lab, &plan);
    assert_int_equal(run(lab, 0)->steps, 0);
    lab_free(lab);
}

TEST(undo_restores_the_walkers_the_counts_and_the_streams)
{
    Plan plan = plan_of("--n 50 --walkers 40 --scheme tempering", NULL);
    const Plan first = plan;
    Lab *undone = lab_of(&plan, 2), *straight = lab_of(&plan, 1);
    run(undone, 501);
    change(undone, &plan, "--model valley");
    run(undone, 100);
    lab_recall(undone, &first);
    assert_same_results(run(undone, 499), run(straight, 1000));
    lab_recall(undone, &plan);
    assert_int_equal(run(undone, 0)->steps, 100);
    lab_free(undone);
    lab_free(straight);
}

TEST(a_race_is_at_equal_work_and_recounts_together)
{
    Plan plan = plan_of("--n 50", "--n 50 --move swendsen-wang");
    Lab *lab = lab_of(&plan, 2);
    assert_int_equal(run(lab, 1049)[1].steps, 20);
    assert_int_equal(run(lab, 1)[1].steps, 21);
    change(lab, &plan, "--n 50 --move glauber");
    assert_int_equal(run(lab, 100)[1].counted, 2);
    lab_step_once(lab, 1);
    const ChainSnapshot *chain = run(lab, 0);
    assert_int_equal(chain[1].last_step.kind, STEP_REDRAW);
    assert_int_equal(chain[0].counted, 150);
    lab_free(lab);
}

TEST(a_search_stops_on_the_step_of_the_first_switch)
{
    static const char *const lines[] = {
        "--n 300 --walkers 3", "--model mixture --sigma 0.25 --walkers 50",
        "--n 60 --scheme swapping --levels 4 --walkers 2", "--n 60 --scheme tempering --levels 4"};
    for (int i = 0; i < LENGTH(lines); i++) {
        const Plan plan = plan_of(lines[i], NULL);
        Lab *seeking = lab_of(&plan, 2), *straight = lab_of(&plan, 1);
        lab_seek_switch(seeking, 0);
        const ChainSnapshot *found = run(seeking, 100000000);
        const Crossing *crossing = &found->crossing;
        const Model *model = &found->chain.model;
        assert_true(lab_snapshot(seeking)->paused);
        assert_int_equal(run(straight, found->steps - 1)->totals.switches, 0);
        assert_same_results(found, run(straight, 1));
        assert_true(found->totals.switches > 0 && crossing->count >= 2);
        assert_int_equal(model_core(model, &crossing->point[0].state), crossing->from_well);
        assert_int_equal(model_core(model, &crossing->point[crossing->count - 1].state),
                         crossing->to_well);
        lab_free(seeking);
        lab_free(straight);
    }
}

TEST(a_ramp_shows_hysteresis)
{
    Plan plan = plan_of("--model ising --n 500 --walkers 16", NULL);
    plan.chain[0].ramp = (Ramp){true, SETTING_FIELD, {-0.4, 0.4}, 400000};
    Lab *lab = lab_of(&plan, 1);
    const Loop *loop = &run(lab, 800000)->loop;
    assert_int_equal(loop->count, 80);
    assert_true(fabs(loop->point[20].value) < 1e-6 && fabs(loop->point[60].value) < 1e-6);
    assert_true(loop->point[20].rising && loop->point[20].order < -0.8);
    assert_true(!loop->point[60].rising && loop->point[60].order > 0.8);
    lab_free(lab);
}

TEST(stuck_chains_are_called_stuck)
{
    const Plan healthy =
        plan_of("--model mixture --sigma 0.1 --walkers 8", "--beta 100 --start ordered");
    Lab *lab = lab_of(&healthy, 1);
    const ChainSnapshot *chain = run(lab, 50000);
    assert_within(chain[0].diagnostics.r_hat, 1, 0.02);
    assert_within(chain[0].diagnostics.well_error, 0.5, 1e-6);
    assert_int_equal(chain[0].diagnostics.verdict, VERDICT_STUCK);
    assert_int_equal(chain[1].diagnostics.verdict, VERDICT_STUCK);
    assert_true(isnan(chain[1].diagnostics.effective_samples));
    lab_free(lab);

    const Plan scattered = plan_of("--model ising --n 301 --beta 3 --walkers 64", NULL);
    Plan placed = scattered;
    placed.placements++;
    placed.placed = (State){.count = {151, 150}};
    lab = lab_of(&scattered, 1);
    run(lab, 1);
    lab_submit(lab, &placed);
    chain = run(lab, 100000);
    assert_int_equal(chain->diagnostics.verdict, VERDICT_STUCK);
    assert_true(chain->diagnostics.r_hat > 2);
    assert_within(chain->diagnostics.effective_samples, 64, 8); /* one for each walker */
    lab_free(lab);
}

TEST(a_tuned_ladder_has_even_acceptance)
{
    const Plan plan = plan_of("--model ising --n 100 --scheme swapping --swaps even-odd --levels 8 "
                              "--ladder tuned --walkers 64",
                              NULL);
    Lab *lab = lab_of(&plan, 2);
    assert_true(isnan(totals_pair_acceptance(&run(lab, 0)->totals, 0)));
    const Totals *totals = &run(lab, 400000)->totals;
    for (int pair = 1; pair < 7; pair++)
        assert_within(totals_pair_acceptance(totals, pair), totals_pair_acceptance(totals, 0),
                      0.06);
    lab_free(lab);
}

static const Snapshot *next_snapshot(Lab *lab)
{
    struct pollfd wait = {.fd = lab_descriptor(lab), .events = POLLIN};
    assert_int_equal(poll(&wait, 1, 60000), 1);
    return lab_snapshot(lab);
}

TEST(a_live_lab_gives_what_an_offline_one_does)
{
    Plan plan = plan_of("--n 900 --scheme tempering --ladder tuned --walkers 100", NULL);
    Lab *live = lab_new(LAB_LIVE, 3);
    lab_submit(live, &plan);
    for (int i = 0; i < 20; i++) {
        plan.restarts++;
        change(live, &plan,
               "--n 30 --scheme tempering --levels 3 --level-weights learned --walkers 100");
    }
    const Snapshot *snapshot = next_snapshot(live);
    while (snapshot->revision != plan.revision || snapshot->work < 2000)
        snapshot = next_snapshot(live);
    lab_pause(live, true);
    while (!snapshot->paused)
        snapshot = next_snapshot(live);
    Lab *offline = lab_of(&plan, 1);
    assert_same_results(snapshot->chain, run(offline, snapshot->work));
    lab_free(live);
    lab_free(offline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_pace_do_not_change_a_result),
        cmocka_unit_test(the_cold_histogram_matches_the_target),
        cmocka_unit_test(a_change_keeps_the_walkers_and_restarts_the_counts),
        cmocka_unit_test(undo_restores_the_walkers_the_counts_and_the_streams),
        cmocka_unit_test(a_race_is_at_equal_work_and_recounts_together),
        cmocka_unit_test(a_search_stops_on_the_step_of_the_first_switch),
        cmocka_unit_test(a_ramp_shows_hysteresis),
        cmocka_unit_test(stuck_chains_are_called_stuck),
        cmocka_unit_test(a_tuned_ladder_has_even_acceptance),
        cmocka_unit_test(a_live_lab_gives_what_an_offline_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

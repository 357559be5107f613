/* The service: quenches, races, undo, searches and its threads. */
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

static LiveService *live_of(const Plan *plan, int threads)
{
    LiveService *service = live_new(OFFLINE, threads);
    live_submit(service, plan, false);
    return service;
}

static const ChainSnapshot *advance(LiveService *service, Steps work)
{
    live_run(service, work);
    return live_snapshot(service)->chain;
}

static void change(LiveService *service, Plan *plan, const char *line)
{
    plan->revision++;
    plan->chain[0].spec = spec_of(line);
    live_submit(service, plan, false);
}

static void assert_same_results(const ChainSnapshot *a, const ChainSnapshot *b)
{
    assert_int_equal(a->steps, b->steps);
    assert_memory_equal(&a->totals, &b->totals, sizeof a->totals);
    assert_memory_equal(a->occupancy.cold, b->occupancy.cold,
                        (size_t)a->chart.bins * sizeof *a->occupancy.cold);
    for (int walker = 0; walker < a->walker_count; walker++)
        assert_true(same_state(&a->walker[walker].state, &b->walker[walker].state));
}

TEST(threads_and_pace_do_not_change_a_result)
{
    const Plan plan = plan_of("--n 40 --scheme tempering --levels 4 --walkers 200",
                              "--model mixture --scheme swapping --levels 3 --walkers 9");
    LiveService *one = live_of(&plan, 1), *many = live_of(&plan, 5);
    advance(many, 7);
    advance(many, 993);
    const ChainSnapshot *a = advance(one, 3000), *b = advance(many, 2000);
    assert_same_results(a, b);
    assert_same_results(a + 1, b + 1);
    live_free(one);
    live_free(many);
}

TEST(the_cold_histogram_matches_the_target)
{
    const Plan plan = plan_of("--n 20 --scheme tempering --levels 4 --walkers 256", NULL);
    LiveService *service = live_of(&plan, 2);
    const ChainSnapshot *chain = advance(service, 100000);
    double distance = 0;
    for (int bin = 0; bin < chain->chart.bins; bin++)
        distance += fabsf(chain->occupancy.cold[bin] - chain->target.law[bin]) / 2;
    assert_within(distance, 0, 0.03);
    assert_int_equal(chain->diagnostics.verdict, VERDICT_MIXED);
    assert_within(chain->diagnostics.r_hat, 1, 0.05);
    assert_int_equal(chain->survival.escaped, 256);
    assert_int_equal(chain->timeline.column[chain->timeline.count - 1].end, 100000);
    live_free(service);
}

TEST(a_change_keeps_the_walkers_and_restarts_the_counts)
{
    Plan plan = plan_of("--beta 5 --walkers 40", NULL);
    LiveService *service = live_of(&plan, 2);
    const State before = advance(service, 20000)->walker[7].state;
    change(service, &plan, "--beta 1 --walkers 40");
    const ChainSnapshot *chain = advance(service, 0);
    assert_true(same_state(&chain->walker[7].state, &before));
    assert_int_equal(chain->steps, 20000);
    assert_int_equal(chain->counted + chain->totals.cold_visits, 0);
    assert_string_equal(chain->timeline.mark[0].label, "β 5→1");
    change(service, &plan, "--beta 1 --walkers 50 --n 600 --scheme swapping");
    assert_int_equal(advance(service, 0)->walker[47].state.count[1], 2 * before.count[1]);
    plan.restarts++;
    live_submit(service, &plan, false);
    assert_int_equal(advance(service, 0)->steps, 0);
    live_free(service);
}

TEST(undo_restores_the_walkers_the_counts_and_the_streams)
{
    Plan plan = plan_of("--n 50 --walkers 40 --scheme tempering", NULL);
    const Plan first = plan;
    LiveService *undone = live_of(&plan, 2), *straight = live_of(&plan, 1);
    advance(undone, 501);
    change(undone, &plan, "--model valley");
    advance(undone, 100);
    live_submit(undone, &first, true);
    assert_same_results(advance(undone, 499), advance(straight, 1000));
    live_submit(undone, &plan, true);
    assert_int_equal(advance(undone, 0)->steps, 100);
    live_free(undone);
    live_free(straight);
}

TEST(a_race_is_at_equal_work_and_recounts_together)
{
    Plan plan = plan_of("--n 50", "--n 50 --move swendsen-wang");
    LiveService *service = live_of(&plan, 2);
    assert_int_equal(advance(service, 1049)[1].steps, 20);
    assert_int_equal(advance(service, 1)[1].steps, 21);
    change(service, &plan, "--n 50 --move glauber");
    assert_int_equal(advance(service, 100)[1].counted, 2);
    live_step_once(service, 1);
    const ChainSnapshot *chain = advance(service, 0);
    assert_int_equal(chain[1].last_step.kind, STEP_REDRAW);
    assert_int_equal(chain[0].counted, 150);
    live_free(service);
}

TEST(a_search_stops_on_the_step_of_the_first_switch)
{
    static const char *const lines[] = {
        "--n 300 --walkers 3", "--model mixture --sigma 0.25 --walkers 50",
        "--n 60 --scheme swapping --levels 4 --walkers 2", "--n 60 --scheme tempering --levels 4"};
    for (int i = 0; i < LENGTH(lines); i++) {
        const Plan plan = plan_of(lines[i], NULL);
        LiveService *seeking = live_of(&plan, 2), *straight = live_of(&plan, 1);
        live_seek_switch(seeking, 0);
        const ChainSnapshot *found = advance(seeking, 100000000);
        const Crossing *crossing = &found->crossing;
        const Model *model = &found->chain.model;
        assert_true(live_snapshot(seeking)->paused);
        assert_int_equal(advance(straight, found->steps - 1)->totals.switches, 0);
        assert_same_results(found, advance(straight, 1));
        assert_true(found->totals.switches > 0 && crossing->count >= 2);
        assert_int_equal(model->type->core(model, &crossing->point[0].state), crossing->from_well);
        assert_int_equal(model->type->core(model, &crossing->point[crossing->count - 1].state),
                         crossing->to_well);
        live_free(seeking);
        live_free(straight);
    }
}

TEST(a_ramp_shows_hysteresis)
{
    Plan plan = plan_of("--model ising --n 500 --walkers 16", NULL);
    plan.chain[0].ramp = (Ramp){true, setting_named("field"), {-0.4, 0.4}, 400000};
    LiveService *service = live_of(&plan, 1);
    const Loop *loop = &advance(service, 800000)->loop;
    assert_int_equal(loop->count, 80);
    assert_true(fabs(loop->point[20].value) < 1e-6 && fabs(loop->point[60].value) < 1e-6);
    assert_true(loop->point[20].rising && loop->point[20].order < -0.8);
    assert_true(!loop->point[60].rising && loop->point[60].order > 0.8);
    live_free(service);
}

TEST(a_ramp_skips_a_stop_that_has_no_law)
{
    Plan plan = plan_of("--model potential --potential (h*x)^2 --field 1", NULL);
    plan.chain[0].ramp = (Ramp){true, setting_named("field"), {-1, 1}, 4000};
    LiveService *service = live_of(&plan, 1);
    const Loop *loop = &advance(service, 3000)->loop;
    assert_within(loop->point[19].value, -0.05, 1e-6);
    assert_within(loop->point[20].value, 0.05, 1e-6);
    live_free(service);
}

TEST(stuck_chains_are_called_stuck)
{
    const Plan healthy =
        plan_of("--model mixture --sigma 0.1 --walkers 8", "--beta 100 --start ordered");
    LiveService *service = live_of(&healthy, 1);
    const ChainSnapshot *chain = advance(service, 50000);
    assert_within(chain[0].diagnostics.r_hat, 1, 0.02);
    assert_within(chain[0].diagnostics.well_error, 0.5, 1e-6);
    assert_int_equal(chain[0].diagnostics.verdict, VERDICT_STUCK);
    assert_int_equal(chain[1].diagnostics.verdict, VERDICT_STUCK);
    assert_true(isnan(chain[1].diagnostics.effective_samples));
    live_free(service);

    const Plan scattered = plan_of("--model ising --n 301 --beta 3 --walkers 64", NULL);
    Plan placed = scattered;
    placed.placements++;
    placed.placed = (State){.count = {151, 150}};
    service = live_of(&scattered, 1);
    advance(service, 1);
    live_submit(service, &placed, false);
    chain = advance(service, 100000);
    assert_int_equal(chain->diagnostics.verdict, VERDICT_STUCK);
    assert_true(chain->diagnostics.r_hat > 2);
    assert_within(chain->diagnostics.effective_samples, 64, 8); /* one for each walker */
    live_free(service);
}

TEST(a_tuned_ladder_has_even_acceptance)
{
    const Plan plan = plan_of("--model ising --n 100 --scheme swapping --swaps even-odd --levels 8 "
                              "--ladder tuned --walkers 64",
                              NULL);
    LiveService *service = live_of(&plan, 2);
    assert_true(isnan(totals_pair_acceptance(&advance(service, 0)->totals, 0)));
    const Totals *totals = &advance(service, 400000)->totals;
    for (int pair = 1; pair < 7; pair++)
        assert_within(totals_pair_acceptance(totals, pair), totals_pair_acceptance(totals, 0),
                      0.06);
    live_free(service);
}

static const Snapshot *next_snapshot(LiveService *service)
{
    struct pollfd wait = {.fd = live_descriptor(service), .events = POLLIN};
    assert_int_equal(poll(&wait, 1, 60000), 1);
    return live_snapshot(service);
}

TEST(a_threaded_service_gives_what_an_offline_one_does)
{
    Plan plan = plan_of("--n 900 --scheme tempering --ladder tuned --walkers 100", NULL);
    LiveService *live = live_new(THREADED, 3);
    live_submit(live, &plan, false);
    for (int i = 0; i < 20; i++) {
        plan.restarts++;
        change(live, &plan,
               "--n 30 --scheme tempering --levels 3 --level-weights learned --walkers 100");
    }
    const Snapshot *snapshot = next_snapshot(live);
    while (snapshot->revision != plan.revision || snapshot->work < 2000)
        snapshot = next_snapshot(live);
    live_pause(live, true);
    while (!snapshot->paused)
        snapshot = next_snapshot(live);
    LiveService *offline = live_of(&plan, 1);
    assert_same_results(snapshot->chain, advance(offline, snapshot->work));
    live_free(live);
    live_free(offline);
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
        cmocka_unit_test(a_ramp_skips_a_stop_that_has_no_law),
        cmocka_unit_test(stuck_chains_are_called_stuck),
        cmocka_unit_test(a_tuned_ladder_has_even_acceptance),
        cmocka_unit_test(a_threaded_service_gives_what_an_offline_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

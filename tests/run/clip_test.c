/* The lead's path, against a walk that is looked at after every step. */
#include "tests/support/stage.h"

#include "metastab/run/run.h"

static void assert_happened(const Chain *chain, const Footprint *path, int count)
{
    Ensemble *walk = ensemble_new(chain, chain->spec.walkers, 0);
    for (int i = 0; i < count; i++) {
        const Steps from = i ? path[i - 1].step : 0;
        assert_true(i == 0 || from < path[i].step);
        ensemble_step(walk, 0, from, path[i].step, &(Events){0}, NULL);
        const Sighting lead = sighting_of(walk, 0, ensemble_find(walk, 0, 0));
        assert_int_equal(lead.level, path[i].level);
        assert_int_equal(lead.well, path[i].well);
    }
    ensemble_free(walk);
}

static int longest_stride(const Clip *clip)
{
    int longest = 0;
    for (int i = 1; i < clip->count; i++)
        longest = int_max(longest, abs(clip->point[i].level - clip->point[i - 1].level));
    return longest;
}

TEST(a_crossing_is_sharp_and_true_at_any_speed)
{
    static const struct {
        const char *settings;
        Steps work;
    } cases[] = {
        {"--scheme tempering --levels 2 --hottest 0.03", 400},
        {"--scheme tempering --levels 2 --hottest 0.03", 2000000},
        {"--scheme tempering --levels 6", 20000},
        {"--scheme tempering --levels 6 --walkers 5", 2000000},
        {"--scheme tempering --levels 32", 4000000},
        {"--scheme tempering --levels 256", 4000000},
        {"--scheme swapping --levels 2 --hottest 0.03", 1000000},
        {"--scheme swapping --levels 8 --walkers 4", 1000000},
        {"--scheme swapping --levels 32 --swaps even-odd", 2000000},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        char settings[128];
        snprintf(settings, sizeof settings, "--model mixture --sigma 0.1 %s", cases[i].settings);
        Stage *stage = stage_new(settings, cases[i].work);
        const ChainSnapshot *chain = &stage->screen.snapshot->chain[0];
        const Clip *clip = &chain->clip;
        const int cold = chain->chain.ladder.count - 1;
        if (!clip->is_crossing)
            fail_msg("no crossing: %s", settings);
        const Footprint first = clip->point[0], last = clip->point[clip->count - 1];
        assert_int_equal(first.level, cold);
        assert_int_equal(last.level, cold);
        assert_int_not_equal(first.well, last.well);
        int hottest = cold;
        for (int k = 0; k < clip->count; k++)
            hottest = int_min(hottest, clip->point[k].level);
        assert_in_range(hottest, 0, 2 * cold / 3);
        assert_in_range(longest_stride(clip), 1, 2 + cold / 3);
        assert_happened(&chain->chain, clip->point, clip->count);
        stage_free(stage);
    }
}

TEST(the_only_crossing_is_caught_and_kept)
{
    Stage *stage =
        stage_new("--model valley --left 40 --right 60 --scheme tempering --levels 8", 4000000);
    const ChainSnapshot *chain = &stage->screen.snapshot->chain[0];
    assert_int_equal(chain->totals.switches, 1);
    assert_true(chain->clip.is_crossing);
    assert_happened(&chain->chain, chain->clip.point, chain->clip.count);
    stage_free(stage);
}

TEST(without_a_crossing_a_recent_window_shows_the_walk)
{
    const Steps work = 2000000;
    Stage *stage =
        stage_new("--model mixture --sigma 0.05 --scheme tempering --levels 8 --hottest 0.5", work);
    const ChainSnapshot *chain = &stage->screen.snapshot->chain[0];
    const Clip *clip = &chain->clip;
    assert_false(clip->is_crossing);
    assert_in_range(clip->point[0].step, work * 3 / 4, work);
    assert_in_range(clip->point[clip->count - 1].step - clip->point[0].step, 500, 1000);
    for (int i = 1; i < clip->count; i++)
        assert_in_range(clip->point[i].step - clip->point[i - 1].step, 1, 16);
    assert_happened(&chain->chain, clip->point, clip->count);
    stage_free(stage);
}

TEST(a_crossing_outlasts_a_change_only_until_there_is_another_clip)
{
    Stage *stage =
        stage_new("--model mixture --sigma 0.3 --scheme tempering --levels 8 --hottest 0.5", 50000);
    const Steps begun = stage->screen.snapshot->chain[0].clip.point[0].step;
    stage->plan.chain[0].spec =
        spec_of("--model mixture --sigma 0.05 --scheme tempering --levels 8 --hottest 0.5");
    stage_submit(stage);
    stage_run(stage, 0);
    const Clip *clip = &stage->screen.snapshot->chain[0].clip;
    assert_true(clip->is_crossing);
    assert_int_equal(clip->point[0].step, begun);
    stage_run(stage, 1000000);
    clip = &stage->screen.snapshot->chain[0].clip;
    assert_false(clip->is_crossing);
    assert_true(clip->count > 50 && clip->point[0].step > 50000);
    stage_free(stage);
}

TEST(a_new_ladder_drops_the_old_crossing)
{
    Stage *stage = stage_new("--model mixture --sigma 0.1 --scheme tempering --levels 8", 20000);
    assert_true(stage->screen.snapshot->chain[0].clip.is_crossing);
    stage->plan.chain[0].spec =
        spec_of("--model mixture --sigma 0.1 --scheme tempering --levels 3");
    stage_submit(stage);
    stage_run(stage, 0);
    assert_false(stage->screen.snapshot->chain[0].clip.is_crossing);
    stage_free(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crossing_is_sharp_and_true_at_any_speed),
        cmocka_unit_test(the_only_crossing_is_caught_and_kept),
        cmocka_unit_test(without_a_crossing_a_recent_window_shows_the_walk),
        cmocka_unit_test(a_crossing_outlasts_a_change_only_until_there_is_another_clip),
        cmocka_unit_test(a_new_ladder_drops_the_old_crossing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

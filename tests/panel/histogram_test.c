/* What the picture of a law on a line must show. */
#include "tests/support/stage.h"

/* A smooth canvas that measures the areas drawn on it. */
typedef struct {
    Canvas canvas;
    int calls;
    double overshoot;     /* of any area above its clip */
    double ghost, visits; /* the heights of the exact law and of the simulated one */
    int peaks;            /* of the simulated one */
    Interval mass;        /* the columns where the exact law can be seen */
} Gauge;

static void gauge_fill(Canvas *canvas, Box box, Ink ink)
{
    (void)box;
    (void)ink;
    ((Gauge *)canvas)->calls++;
}

static void gauge_area(Canvas *canvas, const Spot *spots, int count, double base, Ink ink)
{
    Gauge *gauge = (Gauge *)canvas;
    const bool simulated = ink >= INK_PALE_WELL && ink < INK_PALE_WELL + WELL_COLOURS;
    gauge->calls++;
    for (int i = 0; i < count; i++) {
        const double height = base - spots[i].y;
        gauge->overshoot = fmax(gauge->overshoot, canvas->clip.y - spots[i].y);
        if (ink == INK_GHOST && height > 0.02) {
            gauge->ghost = fmax(gauge->ghost, height);
            gauge->mass =
                (Interval){fmin(gauge->mass.low, spots[i].x), fmax(gauge->mass.high, spots[i].x)};
        } else if (simulated) {
            gauge->visits = fmax(gauge->visits, height);
            gauge->peaks += height > 1 && i > 0 && i + 1 < count && spots[i].y < spots[i - 1].y &&
                            spots[i].y <= spots[i + 1].y;
        }
    }
}

static Gauge gauge_of(const Stage *stage)
{
    static const CanvasType type = {.fill = gauge_fill, .area = gauge_area};
    const Box bounds = {0, 0, 80, 24};
    Gauge gauge = {
        .canvas = {&type, bounds, bounds, {.dot = {0.05, 0.025}, .aspect = 2, .smooth = true}},
        .mass = {INFINITY, 0}};
    screen_draw(&gauge.canvas, &stage->screen);
    return gauge;
}

static Stage *histogram_of(const char *settings, Steps work)
{
    Stage *stage = stage_new(settings, work);
    stage_show(stage, "histogram", 0);
    return stage;
}

TEST(the_visits_stay_under_the_top_while_they_fill)
{
    static const char *const chains[] = {"--model mixture --sigma 0.3",
                                         "--model mixture --sigma 0.1 --walkers 1000",
                                         "--model mixture --sigma 0.2 --step 0.05 --weights 1,4",
                                         "--model ising --n 200 --walkers 20", "--model valley"};
    for (int i = 0; i < LENGTH(chains); i++) {
        Stage *stage = histogram_of(chains[i], 0);
        for (Steps work = 1; work < 3000; work *= 2) {
            stage_run(stage, work);
            const Gauge gauge = gauge_of(stage);
            assert_true(gauge.visits > 0 && gauge.ghost > 0);
            assert_within(gauge.overshoot, 0, 0.02);
            assert_in_range(gauge.calls, 1, 9);
        }
        stage_free(stage);
    }
}

TEST(a_thin_sample_grows_into_a_bell)
{
    Stage *stage = histogram_of("--model mixture --sigma 0.15", 30);
    Gauge gauge = gauge_of(stage);
    assert_true(gauge.visits < gauge.ghost / 2);
    assert_contains(stage_text(stage, 80, 24), "filling: 30 of");
    stage_run(stage, 2000);
    gauge = gauge_of(stage);
    assert_int_equal(gauge.peaks, 1);
    /* All its mass is in one of two wells. */
    assert_within(gauge.visits / gauge.ghost, 2, 0.25);
    stage_free(stage);
}

TEST(the_axis_frames_the_mass)
{
    Stage *stage = histogram_of("--model ising --n 2000 --beta 1 --field -1.5", 1000);
    const Gauge gauge = gauge_of(stage);
    assert_true(gauge.mass.high - gauge.mass.low > 30);
    stage_free(stage);
}

TEST(the_exact_law_shows_inside_and_beside_a_stuck_chain_in_a_small_panel)
{
    Stage *stage = histogram_of("--model mixture --sigma 0.15", 20000);
    const char *text = stage_text(stage, 29, 14);
    assert_contains(text, "▒▒");
    assert_contains(text, "██");
    assert_contains(text, "░░");
    stage_free(stage);
}

TEST(a_question_shows_the_start_and_no_other_well)
{
    Stage *stage = histogram_of("--model mixture --sigma 0.1 --means -1,7 --walkers 100", 0);
    stage->screen.exact_hidden = true;
    const char *text = stage_text(stage, 80, 24);
    assert_contains(text, "100 walkers start here");
    assert_contains(text, "●");
    assert_null(strpbrk(text, "567"));
    assert_null(strstr(text, "░"));
    stage_run(stage, 1000);
    stage_show(stage, "histogram", 1);
    assert_null(strstr(stage_text(stage, 80, 24), " 6 "));
    stage->screen.exact_hidden = false;
    assert_contains(stage_text(stage, 80, 24), " 6 ");
    stage_free(stage);
}

TEST(a_crossing_runs_down_a_lane_of_its_own)
{
    Stage *stage = histogram_of("--model mixture --sigma 0.25", 0);
    live_seek_switch(stage->service, 0);
    stage_run(stage, 1000000);
    assert_true(stage->screen.snapshot->chain[0].crossing.count > 1);
    const char *text = stage_text(stage, 80, 24);
    const char *const downwards[] = {"░", "○", "time", "↓", "steps", "●"};
    for (int i = 0; i < LENGTH(downwards); i++) {
        assert_contains(text, downwards[i]);
        text = strstr(text, downwards[i]);
    }
    stage_free(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_visits_stay_under_the_top_while_they_fill),
        cmocka_unit_test(a_thin_sample_grows_into_a_bell),
        cmocka_unit_test(the_axis_frames_the_mass),
        cmocka_unit_test(the_exact_law_shows_inside_and_beside_a_stuck_chain_in_a_small_panel),
        cmocka_unit_test(a_question_shows_the_start_and_no_other_well),
        cmocka_unit_test(a_crossing_runs_down_a_lane_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

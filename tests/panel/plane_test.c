/* What the plane's picture must show, in pixels and in cells. */
#include "tests/support/probe.h"

#include "metastab/base/text.h"

enum { SIMULATED_VIEW, EXACT_VIEW, HOT_VIEW, LEVELS_VIEW, TRACE_VIEW };
enum { COLUMNS = 60, ROWS = 20 };

#define TWO_WELLS "--model potential --potential (x^2-1)^2+y^2 --beta 6"
#define THIRTY "--model mixture --sigma 0.2,0.1 --dimensions 30 --scheme tempering"

static const ChainSnapshot *chain_on(const Stage *stage)
{
    return &stage->screen.snapshot->chain[0];
}

static Stage *plane_of(const char *settings, Steps work, int view)
{
    Stage *stage = stage_new(settings, work);
    stage_show(stage, "plane", view);
    return stage;
}

/* Where a spot of a picture in pixels lies, as the mouse would have it. */
static Point point_at(Stage *stage, Spot spot)
{
    const Hit a = screen_hit(&stage->screen, COLUMNS, ROWS, 20, 8),
              b = screen_hit(&stage->screen, COLUMNS, ROWS, 21, 9);
    assert_true(a.kind == HIT_STATE && b.kind == HIT_STATE);
    return (Point){a.state.real[0] + (spot.x - a.spot.x) * (b.state.real[0] - a.state.real[0]),
                   a.state.real[1] + (spot.y - a.spot.y) * (b.state.real[1] - a.state.real[1])};
}

static const Line *line_in(const Probe *probe, Ink ink, Stroke stroke)
{
    for (const Line *line = probe->line; line < probe->line + probe->line_count; line++)
        if (line->ink == ink && line->stroke == stroke)
            return line;
    return NULL;
}

static void assert_patches(const char *settings, Steps work, int view, int patches)
{
    Stage *stage = plane_of(settings, work, view);
    for (int smooth = 0; smooth < 2; smooth++) {
        const Probe *probe = probe_of(stage, COLUMNS, ROWS, smooth ? PROBE_PIXELS : PLAIN_CELLS);
        const int peaks = probe_peaks(probe, DENSITY_SHADES / 4);
        if (peaks != patches)
            fail_msg("%s shows %d wells in %s", settings, peaks, smooth ? "pixels" : "cells");
    }
    stage_free(stage);
}

TEST(wells_look_like_wells)
{
    assert_patches("--model potential --potential (x^2-1)^2+y^2 --beta 1", 0, EXACT_VIEW, 2);
    assert_patches("--model potential --potential (x^2-1)^2+(y^2-1)^2 --beta 90", 0, EXACT_VIEW, 4);
    assert_patches("--model mixture --sigma 0.2,0.1 --dimensions 30", 0, EXACT_VIEW, 2);
    assert_patches("--model potential --potential (x^2-1)^2+y^2 --beta 3 --walkers 32", 20000,
                   SIMULATED_VIEW, 2);
    assert_patches("--model potential --potential (x^2-1)^2+y^2 --beta 3 --walkers 32", 20000,
                   TRACE_VIEW, 1);
    assert_patches("--model potential --potential x^2+y^2", 300, SIMULATED_VIEW, 1);
}

TEST(contours_are_level_sets_and_one_parts_the_wells)
{
    Stage *stage = plane_of(TWO_WELLS, 0, EXACT_VIEW);
    const Probe *probe = probe_of(stage, COLUMNS, ROWS, PROBE_PIXELS);
    const Point origin = point_at(stage, (Spot){0, 0}), unit = point_at(stage, (Spot){1, 1});
    int at_the_pass = 0;
    assert_true(probe->line_count >= 10);
    for (const Line *line = probe->line; line < probe->line + probe->line_count; line++) {
        Interval seen = {INFINITY, -INFINITY};
        for (const Spot *spot = line->spot; spot < line->spot + line->count; spot++) {
            const double x = origin.x + spot->x * (unit.x - origin.x),
                         y = origin.y + spot->y * (unit.y - origin.y);
            const double height = pow(x * x - 1, 2) + y * y;
            seen = (Interval){fmin(seen.low, height), fmax(seen.high, height)};
        }
        assert_within(seen.high, seen.low, 0.005);
        at_the_pass += seen.low > 0.95 && seen.high < 1;
    }
    assert_int_equal(at_the_pass, 2);
    stage_free(stage);
}

TEST(the_walker_is_drawn_where_a_click_would_put_it)
{
    static const char *const settings[] = {
        TWO_WELLS, "--model potential --potential muller-brown",
        "--model potential --potential ((x-1e6)*1e3)^2+(y*1e3)^2"};
    for (int i = 0; i < LENGTH(settings); i++) {
        Stage *stage = plane_of(settings[i], 1000, SIMULATED_VIEW);
        const Point drawn = point_at(stage, probe_of(stage, COLUMNS, ROWS, PROBE_PIXELS)->disc[0]);
        const ChainSnapshot *chain = chain_on(stage);
        assert_within(drawn.x, chain->walker[0].state.real[0],
                      (chain->chart.span.high - chain->chart.span.low) / 1e3);
        assert_within(drawn.y, chain->walker[0].state.real[1],
                      (chain->chart.rise.high - chain->chart.rise.low) / 1e3);
        stage_free(stage);
    }
}

TEST(the_rim_follows_a_typed_home)
{
    Stage *stage = plane_of(TWO_WELLS " --home (x+1)^2+y^2<0.25", 100, SIMULATED_VIEW);
    assert_contains(stage_text(stage, COLUMNS, ROWS), "rim of S");
    const Line *rim =
        line_in(probe_of(stage, COLUMNS, ROWS, PROBE_PIXELS), INK_MUTED, STROKE_DASHED);
    assert_non_null(rim);
    for (int i = 0; i < rim->count; i += 8) {
        const Point point = point_at(stage, rim->spot[i]);
        assert_within(hypot(point.x + 1, point.y), 0.5, 0.002);
    }
    stage_free(stage);
}

TEST(a_single_step_shows_its_proposal)
{
    Stage *stage = plane_of(TWO_WELLS " --step 1.5", 100, SIMULATED_VIEW);
    int seen[2] = {0};
    for (int i = 0; i < 12; i++) {
        live_step_once(stage->service, 0);
        stage_run(stage, 0);
        const StepRecord *step = &chain_on(stage)->last_step;
        assert_contains(stage_text(stage, COLUMNS, ROWS), step->accepted ? "accepted" : "refused");
        const Line *line = line_in(probe_of(stage, COLUMNS, ROWS, PROBE_PIXELS),
                                   step->accepted ? INK_GOOD : INK_BAD, STROKE_SOLID);
        assert_non_null(line);
        const Point end = point_at(stage, line->spot[1]);
        assert_within(hypot(end.x - step->to.real[0], end.y - step->to.real[1]), 0, 1e-6);
        seen[step->accepted]++;
    }
    assert_true(seen[0] > 0 && seen[1] > 0);
    stage_run(stage, 1000);
    assert_int_equal(chain_on(stage)->last_step.kind, STEP_NONE);
    stage_free(stage);
}

static int rings_in(const Probe *probe, Ink ink)
{
    int count = 0;
    for (const Line *line = probe->line; line < probe->line + probe->line_count; line++)
        count += line->ink == ink;
    return count;
}

TEST(heat_drains_the_narrow_mode_of_its_ring)
{
    Stage *stage = plane_of(THIRTY, 0, LEVELS_VIEW);
    const Probe *probe = probe_of(stage, COLUMNS, ROWS, PROBE_PIXELS);
    assert_int_equal(rings_in(probe, ink_heat(0)), 2);
    assert_int_equal(rings_in(probe, ink_heat(1)), 1);
    stage_free(stage);
}

TEST(the_hot_chart_holds_the_visits_to_hot_levels)
{
    Stage *stage = plane_of(THIRTY " --walkers 32", 50000, HOT_VIEW);
    double share = 0;
    for (int bin = 0; bin < CHART_BINS; bin++)
        share += chain_on(stage)->occupancy.hot[bin];
    assert_within(share, 1, 0.03);
    stage_free(stage);
}

TEST(the_wells_are_named_with_their_shares)
{
    Stage *stage = stage_new(TWO_WELLS, 10);
    const char *text = stage_text(stage, 80, 24);
    assert_contains(text, "Potential plane");
    assert_null(strstr(text, "rim of S"));
    assert_contains(text, "V = (x^2-1)^2+y^2");
    assert_contains(text, "100%   50%");
    assert_contains(text, "0%   50%");
    stage_free(stage);
    stage = plane_of("--model potential --potential cos(x)+cos(y) --range -22,22,-22,22", 10,
                     SIMULATED_VIEW);
    assert_contains(stage_text(stage, 80, 24), " more");
    stage_free(stage);
}

TEST(a_race_of_long_formulas_shows_where_they_differ)
{
    char shared[400] = "--model potential --potential x^4-x^2", both[900];
    for (int i = 0; i < 40; i++)
        text_append(shared, sizeof shared, "+x^2/%d", 900 + i);
    snprintf(both, sizeof both, "%s+x/7|%s-x/9", shared, shared);
    Stage *stage = stage_new(both, 10);
    const char *text = stage_text(stage, 80, 24);
    assert_contains(text, "V = x^4-x^2+x^2/900");
    assert_contains(text, "939+x/7");
    assert_contains(text, "939-x/9");
    stage_free(stage);
}

static void assert_excerpt(const char *text, const char *other, const char *expected)
{
    char out[64];
    text_excerpt(out, sizeof out, text, 8, other);
    assert_string_equal(out, expected);
}

TEST(an_excerpt_keeps_whole_characters_on_one_row)
{
    assert_excerpt("β·x²+σ·y", "", "β·x²+σ·y");
    assert_excerpt("β·x²+σ·y²", "", "β·x²+σ·…");
    assert_excerpt("a-b\nb-c", "", "a-b b-c");
    assert_excerpt("ββββββββββββ1", "ββββββββββββ2", "…ββββββ1");
    assert_excerpt("aaaaaaaaaaaa1bbbbbbbb", "aaaaaaaaaaaa2bbbbbbbb", "…aa1bbb…");
    assert_excerpt("aaaaaaaaaaaa1", "aaaaaaaaaaaa1", "aaaaaaa…");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wells_look_like_wells),
        cmocka_unit_test(contours_are_level_sets_and_one_parts_the_wells),
        cmocka_unit_test(the_walker_is_drawn_where_a_click_would_put_it),
        cmocka_unit_test(the_rim_follows_a_typed_home),
        cmocka_unit_test(a_single_step_shows_its_proposal),
        cmocka_unit_test(heat_drains_the_narrow_mode_of_its_ring),
        cmocka_unit_test(the_hot_chart_holds_the_visits_to_hot_levels),
        cmocka_unit_test(the_wells_are_named_with_their_shares),
        cmocka_unit_test(a_race_of_long_formulas_shows_where_they_differ),
        cmocka_unit_test(an_excerpt_keeps_whole_characters_on_one_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What the simplex's picture must show, in pixels and in cells. */
#include "tests/support/probe.h"

enum { SIMULATED_VIEW, EXACT_VIEW, TRACE_VIEW = 4 };
enum { TOP_INK = INK_DENSITY + DENSITY_SHADES - 1 };

static const Model *model_on(const Stage *stage)
{
    return &stage->screen.snapshot->chain[0].chain.model;
}

static void assert_wells_apart(const char *settings, Steps work, int view)
{
    Stage *stage = stage_new(settings, work);
    stage_show(stage, "simplex", view);
    for (int smooth = 0; smooth < 2; smooth++) {
        const Probe *probe = probe_of(stage, 40, 18, smooth ? PROBE_PIXELS : PLAIN_CELLS);
        const int peaks = probe_peaks(probe, DENSITY_SHADES / 4);
        if (peaks != model_on(stage)->well_count)
            fail_msg("%s shows %d wells in %s", settings, peaks, smooth ? "pixels" : "cells");
    }
    stage_free(stage);
}

TEST(a_dark_pass_parts_the_wells)
{
    static const char *const settings[] = {"--n 300",
                                           "--n 1000",
                                           "--n 6000",
                                           "--n 100000",
                                           "--n 60 --beta 3.3",
                                           "--n 12 --beta 4",
                                           "--n 2000 --beta 5",
                                           "--n 300 --beta 2",
                                           "--n 2000 --beta 2.78",
                                           "--n 300 --q 4",
                                           "--n 200 --q 6",
                                           "--n 1500 --restrict sorted",
                                           "--n 300 --beta 3.2 --field 0.002,0,0"};
    for (int i = 0; i < LENGTH(settings); i++)
        assert_wells_apart(settings[i], 0, EXACT_VIEW);
    assert_wells_apart("--n 300 --walkers 64", 1000000, SIMULATED_VIEW);
    assert_wells_apart("--n 60 --q 5 --walkers 64", 200000, SIMULATED_VIEW);
}

TEST(a_thin_sample_has_no_more_peaks_than_wells)
{
    static const char *const settings[] = {"--n 300 --beta 2", "--n 3000 --beta 2 --walkers 8",
                                           "--n 300 --walkers 4",
                                           "--n 300 --scheme tempering --walkers 20"};
    for (int i = 0; i < LENGTH(settings); i++) {
        Stage *stage = stage_new(settings[i], 0);
        stage_show(stage, "simplex", SIMULATED_VIEW);
        for (Steps work = 2000; work < 100000; work *= 5) {
            stage_run(stage, work);
            const Probe *probe = probe_of(stage, 40, 18, PROBE_PIXELS);
            for (int pass = INK_DENSITY + 8; pass < TOP_INK; pass += 4)
                assert_true(probe_patches(probe, pass, TOP_INK, pass + 3) <=
                            model_on(stage)->well_count);
            assert_true(probe_patches(probe, TOP_INK - 1, TOP_INK, TOP_INK - 1) > 0);
        }
        stage_free(stage);
    }
}

TEST(a_visited_place_shows_and_an_unvisited_well_does_not)
{
    Stage *stage = stage_new("--n 3000 --walkers 8", 50000);
    stage_show(stage, "simplex", SIMULATED_VIEW);
    const ChainSnapshot *chain = &stage->screen.snapshot->chain[0];
    const Probe *probe = probe_of(stage, 80, 24, PROBE_PIXELS);
    int visited = 0, unseen = 0;
    for (int row = 0; row < 24; row++)
        for (int column = 0; column < 80; column++) {
            const Hit hit = screen_hit(&stage->screen, 80, 24, column, row);
            const int ink = probe->dot[12 * row + 6][6 * column + 3];
            if (hit.kind != HIT_STATE || ink == INK_NONE)
                continue;
            const int well = model_on(stage)->type->basin(model_on(stage), &hit.state);
            if (chain->occupancy.cold[chart_bin_of(&chain->chart, model_on(stage), &hit.state)] >
                0) {
                assert_true(ink >= INK_DENSITY + 3);
                visited++;
            } else if (model_on(stage)->type->core(model_on(stage), &hit.state) > 0) {
                assert_int_equal(chain->totals.well_visits[well], 0);
                assert_int_equal(ink, INK_DENSITY);
                unseen++;
            }
        }
    assert_true(visited > 5 && unseen > 50);
    stage_free(stage);
}

TEST(the_view_fills_the_panel_and_a_click_finds_the_walker)
{
    static const char *const settings[] = {"--n 480 --restrict sorted", "--n 480 --restrict home",
                                           "--n 480 --restrict home --start ordered",
                                           "--n 480 --q 5 --restrict sorted", "--n 480"};
    for (int i = 0; i < LENGTH(settings); i++) {
        Stage *stage = stage_new(settings[i], 3000);
        stage_show(stage, "simplex", SIMULATED_VIEW);
        const Probe *probe = probe_of(stage, 80, 19, PROBE_PIXELS);
        int rows = 0;
        for (int row = 0; row < probe->down; row++)
            rows += memcmp(probe->dot[row], probe->dot[0], sizeof probe->dot[0]) != 0;
        assert_true(rows * PROBE_PIXELS.dot.y > 0.8 * 17);
        int hits = 0;
        double nearest = INFINITY;
        const State *walker = &stage->screen.snapshot->chain[0].walker[0].state;
        const Chart *chart = &stage->screen.snapshot->chain[0].chart;
        const Point place = chart_place(chart, model_on(stage), walker);
        for (int cell = 0; cell < 80 * 19; cell++) {
            const Hit hit = screen_hit(&stage->screen, 80, 19, cell % 80, cell / 80);
            if (hit.kind != HIT_STATE)
                continue;
            hits++;
            assert_true(chart->corners > 3 || model_allows(model_on(stage), &hit.state));
            const Point point = chart_place(chart, model_on(stage), &hit.state);
            if (hypot(hit.spot.x - probe->disc[0].x, hit.spot.y - probe->disc[0].y) < 1.5)
                nearest = fmin(nearest, hypot(point.x - place.x, point.y - place.y));
        }
        assert_true(hits > 280);
        assert_true(nearest < 0.06);
        stage_free(stage);
    }
}

TEST(rivals_keep_one_steady_view_close_to_their_wells)
{
    Stage *stage = stage_new("--n 6000|--n 6000 --scheme tempering --dampening entropy", 0);
    stage_show(stage, "simplex", SIMULATED_VIEW);
    const Hit first = screen_hit(&stage->screen, 26, 13, 13, 3);
    assert_int_equal(first.kind, HIT_STATE);
    assert_int_equal(model_on(stage)->type->core(model_on(stage), &first.state), 1);
    assert_true(first.state.count[0] < 0.7 * 6000);
    assert_contains(stage_text(stage, 26, 13), "zoom");
    stage_run(stage, 100000);
    stage->screen.slot[0].chain = 1;
    const Hit second = screen_hit(&stage->screen, 26, 13, 13, 3);
    assert_memory_equal(first.state.count, second.state.count, sizeof first.state.count);
    stage_free(stage);
}

TEST(every_corner_is_named_at_every_size)
{
    Stage *stage = stage_new("--n 300", 0);
    stage_show(stage, "simplex", SIMULATED_VIEW);
    for (int columns = 18; columns < 50; columns++)
        for (int rows = 7; rows < 24; rows += 3)
            for (const char *name = "123"; *name; name++)
                if (!strchr(stage_text(stage, columns, rows), *name))
                    fail_msg("no %c in\n%s", *name, stage->text);
    stage_free(stage);
}

TEST(the_rim_shows_only_where_the_screen_speaks_of_it)
{
    Stage *stage = stage_new("--n 300", 1000);
    stage_show(stage, "simplex", SIMULATED_VIEW);
    assert_null(strstr(stage_text(stage, 80, 24), "rim of S"));
    stage_show(stage, "simplex", TRACE_VIEW);
    assert_contains(stage_text(stage, 80, 24), "rim of S");
    stage_show(stage, "simplex", SIMULATED_VIEW);
    stage->screen.slot[stage->screen.slot_count++] = (Slot){panel_find("survival", NULL), 0, 0};
    const Probe *probe = probe_of(stage, 80, 24, PROBE_PIXELS);
    assert_int_equal(probe->line[0].stroke, STROKE_DASHED);
    const Spot middle = probe->line[0].spot[1];
    const Hit above = screen_hit(&stage->screen, 80, 24, (int)middle.x, (int)middle.y - 1),
              below = screen_hit(&stage->screen, 80, 24, (int)middle.x, (int)middle.y + 1);
    assert_false(model_on(stage)->type->is_home(model_on(stage), &above.state));
    assert_true(model_on(stage)->type->is_home(model_on(stage), &below.state));
    stage_free(stage);
}

TEST(a_trail_is_short)
{
    Stage *stage = stage_new("--n 100", 0);
    stage_show(stage, "simplex", SIMULATED_VIEW);
    int trails = 0;
    for (int frame = 0; frame < 20; frame++) {
        stage_run(stage, frame < 10 ? 5 : 5000);
        const Probe *probe = probe_of(stage, 40, 18, PROBE_PIXELS);
        double columns = 0;
        for (const Line *line = probe->line; line < probe->line + probe->line_count; line++)
            for (const Spot *spot = line->spot + 1; spot < line->spot + line->count; spot++)
                columns += hypot(spot->x - spot[-1].x, 2 * (spot->y - spot[-1].y));
        assert_true(columns < 10);
        trails += columns > 0;
    }
    assert_true(trails > 0);
    stage_free(stage);
}

TEST(a_question_shows_its_start_and_not_its_wells)
{
    Stage *stage = stage_new("--n 3000", 0);
    stage_show(stage, "simplex", SIMULATED_VIEW);
    stage->screen.exact_hidden = true;
    assert_contains(stage_text(stage, 80, 24), "start");
    assert_int_equal(probe_of(stage, 80, 24, PROBE_PIXELS)->disc_count, 1);
    stage_run(stage, 1000);
    assert_contains(stage_text(stage, 80, 24), "disordered");
    assert_null(strstr(stage->text, "colour 1"));
    assert_null(strstr(stage->text, "start"));
    stage_free(stage);
}

/* One well's law is a Gaussian, so the area above a density gives that density. */
TEST(the_colour_bar_gives_the_densities_of_its_colours)
{
    Stage *stage = stage_new("--n 100 --beta 0", 0);
    stage_show(stage, "simplex", EXACT_VIEW);
    stage->screen.glyphs = GLYPHS_ASCII;
    const char *text = stage_text(stage, 80, 24), *line = strchr(text, '\n');
    enum { BAR_ROWS = 9, ROW = 4 };
    for (int row = 0; row < ROW; row++)
        line = strchr(line + 1, '\n');
    const double stated = strtod(line + 68, NULL) / 100;
    const Probe *probe = probe_of(stage, 80, 24, PROBE_PIXELS);
    double above = 0, all = 0;
    for (int y = 0; y < probe->down; y++)
        for (int x = 0; x < probe->across; x++) {
            above += probe->dot[y][x] >= ink_density(1 - (ROW + 0.5) / BAR_ROWS);
            all += probe->dot[y][x] != INK_NONE;
        }
    const double area = above / all * 3 * sqrt(3) / 4, variance = 0.5 / 100;
    assert_close(area, -2 * M_PI * variance * log(stated), 0.12);
    stage_free(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dark_pass_parts_the_wells),
        cmocka_unit_test(a_thin_sample_has_no_more_peaks_than_wells),
        cmocka_unit_test(a_visited_place_shows_and_an_unvisited_well_does_not),
        cmocka_unit_test(the_view_fills_the_panel_and_a_click_finds_the_walker),
        cmocka_unit_test(rivals_keep_one_steady_view_close_to_their_wells),
        cmocka_unit_test(every_corner_is_named_at_every_size),
        cmocka_unit_test(the_rim_shows_only_where_the_screen_speaks_of_it),
        cmocka_unit_test(a_trail_is_short),
        cmocka_unit_test(a_question_shows_its_start_and_not_its_wells),
        cmocka_unit_test(the_colour_bar_gives_the_densities_of_its_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

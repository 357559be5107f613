/* What the pictures of the landscape and of the spins must show. */
#include "tests/support/probe.h"

static bool is_curve(const Line *line)
{
    return line->ink >= INK_HEAT;
}

/* The dips of a drawn curve, from the left, that have a rise of so many rows on both sides. */
static int dips_of(const Line *line, double rows, Spot *dips)
{
    int count = 0;
    for (int i = 1; i + 1 < line->count; i++) {
        const Spot *spot = line->spot;
        bool held = spot[i].y > spot[i - 1].y && spot[i].y >= spot[i + 1].y;
        for (int side = -1; side <= 1 && held; side += 2) {
            int k = i;
            while (k >= 0 && k < line->count && spot[k].y <= spot[i].y &&
                   spot[k].y > spot[i].y - rows)
                k += side;
            held = k >= 0 && k < line->count && spot[k].y <= spot[i].y;
        }
        if (held)
            dips[count++] = spot[i];
    }
    return count;
}

static const Line *last_curve(const Probe *probe)
{
    int i = probe->line_count - 1;
    while (i > 0 && !is_curve(&probe->line[i]))
        i--;
    return &probe->line[i];
}

TEST(a_well_has_two_sides_and_holds_the_ball)
{
    static const struct {
        const char *settings;
        int wells;
    } cases[] = {{"--n 2400 --beta 2.5", 1},
                 {"--n 300", 2},
                 {"--n 100000", 2},
                 {"--n 500 --q 5", 2},
                 {"--model ising --beta 0.5 --n 400 --walkers 1", 1},
                 {"--model mixture --sigma 0.3,0.003", 2},
                 {"--model mixture --means 0,1,2", 3}};
    for (int i = 0; i < LENGTH(cases); i++) {
        Stage *stage = stage_new(cases[i].settings, 0);
        stage_show(stage, "landscape", 0);
        const Probe *probe = probe_of(stage, 40, 16, PROBE_PIXELS);
        Spot dips[PROBE_POINTS] = {0};
        if (dips_of(last_curve(probe), 3, dips) != cases[i].wells)
            fail_msg("%s has not %d deep wells", cases[i].settings, cases[i].wells);
        /* Ising starts far up a slope. The others start at the floor of the first well. */
        assert_int_equal(probe->disc_count, !strstr(cases[i].settings, "ising"));
        if (probe->disc_count) {
            assert_within(probe->disc[0].x, dips[0].x, 0.7);
            assert_within(probe->disc[0].y, dips[0].y - 0.3, 0.3);
        }
        stage_free(stage);
    }
}

TEST(a_stack_shows_fewer_levels_rather_than_flat_ones)
{
    Stage *stage = stage_new("--n 6000 --scheme tempering --levels 32 --dampening entropy", 0);
    stage_show(stage, "landscape", 0);
    for (int rows = 12; rows <= 24; rows += 4) {
        const Probe *probe = probe_of(stage, 40, rows, PROBE_PIXELS);
        Spot dips[PROBE_POINTS];
        assert_int_equal(dips_of(last_curve(probe), 2, dips), 2);
        int curves = 0;
        for (int i = 0; i < probe->line_count; i++)
            curves += is_curve(&probe->line[i]);
        assert_in_range(curves, 2, rows / 4);
        assert_contains(stage_text(stage, 40, rows), "of 32 levels");
    }
    stage_free(stage);
}

/* From the floor of the first of two wells up to the pass. */
static double rows_to_pass(const Line *line)
{
    Spot dips[PROBE_POINTS] = {0};
    assert_int_equal(dips_of(line, 1, dips), 2);
    return dips[0].y - line->spot[line->count / 2].y;
}

TEST(a_hill_twice_as_high_as_its_neighbour_is_drawn_so)
{
    Stage *stage = stage_new("--model potential --potential (x^2-1)^2 --beta 3|"
                             "--model potential --potential (x^2-1)^2 --beta 6",
                             0);
    Screen *screen = &stage->screen;
    stage_show(stage, "landscape", 0);
    screen->slot[screen->slot_count++] = (Slot){screen->slot[0].panel, 1, 0};
    screen->race[1] = screen->race[0] + 1;
    screen->zoomed = false;
    const Probe *probe = probe_of(stage, 80, 20, PROBE_PIXELS);
    const Line *first = probe->line;
    while (!is_curve(first))
        first++;
    assert_within(rows_to_pass(last_curve(probe)) / rows_to_pass(first), 2, 0.02);
    stage_free(stage);
}

static Label key_figure_of(const Stage *stage)
{
    const ChainSnapshot *chain = &stage->screen.snapshot->chain[0];
    const Panel panel = {.screen = &stage->screen, .chain = chain, .model = &chain->chain.model};
    return stage->screen.slot[0].panel->key_figure(&panel).value;
}

static double normal(double x, double mean, double sigma)
{
    return exp(-0.5 * pow((x - mean) / sigma, 2)) / sigma;
}

TEST(a_narrow_inner_well_has_its_barrier)
{
    Stage *stage = stage_new("--model mixture --means -10,0.1,5.1,10 --sigma 8,.01,.01,8", 0);
    stage_show(stage, "landscape", 0);
    const double pass = normal(0.15, -10, 8) + normal(0.15, 10, 8);
    assert_within(strtod(key_figure_of(stage).text, NULL), log((normal(0, 0, 0.01) + pass) / pass),
                  0.01);
    stage_free(stage);
}

TEST(ordered_wells_alone_are_framed_up_to_the_even_mix)
{
    Stage *stage =
        stage_new("--n 300 --beta 3.2 --field 0,0.05,0 --scheme tempering --levels 4", 0);
    stage_show(stage, "landscape", 0);
    const char *text = stage_text(stage, 60, 20);
    assert_contains(text, "0.4");
    assert_null(strstr(text, "no "));
    stage_free(stage);
    /* -ln ρ is -ln(n! / ∏ counts!) - β ∑ counts² / 2n, and the well is at (86, 2, 2). */
    stage = stage_new("--n 90 --beta 4", 0);
    stage_show(stage, "landscape", 0);
    const double well = lgamma(87) + 2 * lgamma(3) - (86 * 86 + 8) / 45.0,
                 mix = 3 * lgamma(31) - 2700 / 45.0;
    assert_within(strtod(key_figure_of(stage).text, NULL), mix - well, 0.1);
    stage_free(stage);
}

TEST(a_barrier_is_the_same_after_a_shift_or_a_stretch)
{
    static const char *const twins[] = {"--means 990,1000.1,1005.1,1010 --sigma 8,.01,.01,8",
                                        "--means -500,5,255,500 --sigma 400,.5,.5,400",
                                        "--means -10,-5.1,-0.1,10 --sigma 8,.01,.01,8"};
    const double pass = normal(0.15, -10, 8) + normal(0.15, 10, 8);
    for (int i = 0; i < LENGTH(twins); i++) {
        char settings[100];
        snprintf(settings, sizeof settings, "--model mixture %s", twins[i]);
        Stage *stage = stage_new(settings, 0);
        stage_show(stage, "landscape", 0);
        assert_within(strtod(key_figure_of(stage).text, NULL), log(1 + normal(0, 0, 0.01) / pass),
                      0.01);
        stage_free(stage);
    }
}

/* -ln ρ at β = 4, with `most` spins of one colour and the rest shared by the other two. */
static Nats ray_energy(int n, double most)
{
    const double other = (n - most) / 2;
    return lgamma(most + 1) + 2 * lgamma(other + 1) - 2 * (most * most + 2 * other * other) / n;
}

TEST(the_rise_to_the_even_mix_holds_at_any_size)
{
    static const int sizes[] = {12, 30, 300, 90000};
    for (int i = 0; i < LENGTH(sizes); i++) {
        const int n = sizes[i];
        Nats lowest = INFINITY;
        for (int k = 0; k <= 20000; k++)
            lowest = fmin(lowest, ray_energy(n, n * (1 - k / 30000.0)));
        char settings[40];
        snprintf(settings, sizeof settings, "--n %d --beta 4", n);
        Stage *stage = stage_new(settings, 0);
        stage_show(stage, "landscape", 0);
        assert_string_equal(key_figure_of(stage).text,
                            format_number(ray_energy(n, n / 3.0) - lowest).text);
        stage_free(stage);
    }
}

TEST(the_crowd_is_round_and_keeps_the_shares)
{
    static const char *const settings[] = {"--n 2", "--n 17", "--n 300", "--n 100000 --q 5"};
    for (int i = 0; i < LENGTH(settings); i++) {
        Stage *stage = stage_new(settings[i], 777);
        stage_show(stage, "spins", 0);
        const ChainSnapshot *chain = &stage->screen.snapshot->chain[0];
        const ModelSpec *spec = &chain->chain.model.spec;
        const Probe *probe = probe_of(stage, 60, 20, PROBE_PIXELS);
        const int dots = probe_patches(probe, INK_WELL, INK_DENSITY, INK_WELL);
        assert_true(dots == spec->n || (dots > 300 && dots < spec->n));
        for (int k = 0; k < spec->q; k++)
            assert_within(probe_patches(probe, ink_well(k + 1), ink_well(k + 1), INK_WELL),
                          (double)chain->walker[0].state.count[k] * dots / spec->n, 0.99);
        /* A lattice has corners, and gaps that run right across it. */
        int gaps = 0;
        for (int y = 0; y < probe->down; y++) {
            int inked = 0;
            for (int x = 0; x < probe->across; x++) {
                inked += probe->dot[y][x] != INK_NONE;
                assert_true(!probe->dot[y][x] || hypot(x - 180, y - 120) < 108);
            }
            gaps += inked == 0 && abs(y - 120) < 80;
        }
        assert_true(gaps == 0 || dots < 100);
        stage_free(stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_well_has_two_sides_and_holds_the_ball),
        cmocka_unit_test(a_stack_shows_fewer_levels_rather_than_flat_ones),
        cmocka_unit_test(a_hill_twice_as_high_as_its_neighbour_is_drawn_so),
        cmocka_unit_test(a_narrow_inner_well_has_its_barrier),
        cmocka_unit_test(ordered_wells_alone_are_framed_up_to_the_even_mix),
        cmocka_unit_test(a_barrier_is_the_same_after_a_shift_or_a_stretch),
        cmocka_unit_test(the_rise_to_the_even_mix_holds_at_any_size),
        cmocka_unit_test(the_crowd_is_round_and_keeps_the_shares),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

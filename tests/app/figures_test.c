/* What a scene's panels say of races, waits and ramps. */
#include "tests/support/app_check.h"

#include "metastab/exact/theory.h"

static void assert_shows(App *app, const char *text, bool shown)
{
    char *picture = picture_of(app);
    if ((strstr(picture, text) != NULL) != shown)
        fail_msg("'%s' is %s:\n%s", text, shown ? "missing" : "there", picture);
    free(picture);
}

TEST(only_copies_race)
{
    App *apart = open_text("n = 30; add; n = 3000; beta = 5");
    assert_shows(apart, "coreboard", false);
    assert_shows(apart, "n 3,000", true);
    App *twins = open_text("n = 30; add; n = 30");
    press(twins, "run:100 k");
    assert_int_equal(app_screen(twins)->snapshot->chain[0].counted, 100);
    App *race = open_text("n = 30; copy");
    assert_shows(race, "coreboard", true);
    press(race, "run:100 k");
    assert_int_equal(app_screen(race)->snapshot->chain[0].counted, 0);
    app_free(apart);
    app_free(twins);
    app_free(race);
}

TEST(a_wait_is_as_long_as_the_race_makes_it)
{
    App *app = open_text("n = 30; speed = 1\ncopy\nmove = swendsen-wang; scheme = tempering; "
                         "levels = 2\npanels theory[2]");
    assert_shows(app, "3.5 min", true);
    press(app, "run:3100");
    assert_int_equal(app_screen(app)->snapshot->chain[1].steps, 200); /* at (30 + 1) / 2 each */
    app_free(app);
}

TEST(a_wait_is_in_steps_and_its_clock_allows_for_the_walkers)
{
    App *app = open_text("model = mixture; sigma = 0.25; speed = 100; panels histogram");
    assert_shows(app, "4,145 steps, 41 s at this speed", true);
    command(app, "walkers = 10");
    assert_shows(app, "4,145 steps; first of 10 in ~4.1 s", true);
    /* These all slide to the rim together, so the first is little earlier than the rest. */
    command(app, "model = ising; n = 1000; beta = 0.5; walkers = 1000");
    assert_shows(app, "8,304 steps, 83 s each", true);
    app_free(app);
}

#ifdef HAVE_CAIRO
TEST(a_figure_has_no_clock)
{
    /* The settings in the file's comment differ, so it is the drawing that is compared. */
    char *drawings[2];
    for (int i = 0; i < LENGTH(drawings); i++) {
        App *app = open_text("model = mixture; sigma = 0.25; panels histogram");
        command(app, i ? "speed = 1" : "speed = 1e6");
        command(app, i ? "export-panel slow.svg" : "export-panel fast.svg");
        drawings[i] = strdup(strstr(file_text(i ? "slow.svg" : "fast.svg"), "<defs>"));
        app_free(app);
    }
    assert_int_equal(strlen(drawings[0]), strlen(drawings[1]));
    free(drawings[0]);
    free(drawings[1]);
}
#endif

TEST(exact_answers_follow_a_ramp)
{
    App *app = open_text("model = mixture; sigma = 0.3; ramp beta 0.5 2 4000; panels histogram");
    press(app, "run:2000");
    const Screen *screen = app_screen(app);
    const Spec present = spec_of("--model mixture --sigma 0.3 --beta 1.25");
    assert_close(screen->theory->chain[0].answer[QUANTITY_ESCAPE_TIME].value,
                 theory_answer(&present, QUANTITY_ESCAPE_TIME, 0).value, 1e-9);
    app_free(app);
}

TEST(a_ramp_stays_within_the_limits)
{
    App *app = open_text("model = mixture; sigma = 0.3,0.003; ramp sigma 0.001 0.6");
    assert_close(number_of(&app_screen(app)->snapshot->chain[0].chain.spec, "sigma", 1), 1e-4,
                 1e-3);
    Error error;
    assert_false(app_command(app, "ramp sigma 0.001 0.6", &error));
    assert_contains(error.message, "limit");
    command(app, "means = 0,20; sigma = 1; ramp");
    assert_close(app_screen(app)->snapshot->chain[0].ramp.range.high, 6, 1e-9);
    app_free(app);
}

TEST(the_two_barriers_have_two_names)
{
    App *app = open_text("model = mixture; sigma = 0.1; panels theory");
    assert_shows(app, "40.0", true);
    assert_shows(app, "barrier", false);
    app_free(app);
}

TEST(dampening_says_when_it_does_nothing)
{
    App *app = open_text("model = mixture");
    press(app, "d");
    assert_contains(message_of(app), "unequal widths");
    command(app, "scheme = tempering");
    press(app, "d");
    assert_contains(app_screen(app)->toast.text, "no effect");
    command(app, "sigma = 0.3,0.1");
    press(app, "d");
    assert_null(strstr(app_screen(app)->toast.text, "no effect"));
    app_free(app);
}

TEST(a_search_is_refused_where_its_copies_would_pass_the_limit)
{
    assert_contains(refusal_of("seeking", "scheme = swapping; levels = 256; walkers = 1e5; seek"),
                    "2 GB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_copies_race),
        cmocka_unit_test(a_wait_is_as_long_as_the_race_makes_it),
        cmocka_unit_test(a_wait_is_in_steps_and_its_clock_allows_for_the_walkers),
#ifdef HAVE_CAIRO
        cmocka_unit_test(a_figure_has_no_clock),
#endif
        cmocka_unit_test(exact_answers_follow_a_ramp),
        cmocka_unit_test(a_ramp_stays_within_the_limits),
        cmocka_unit_test(the_two_barriers_have_two_names),
        cmocka_unit_test(dampening_says_when_it_does_nothing),
        cmocka_unit_test(a_search_is_refused_where_its_copies_would_pass_the_limit),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

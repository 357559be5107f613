/* The start, S and a proposal's size, as keys and commands change them. */
#include "tests/support/app_check.h"

static const char *typed(App *app, SettingId id)
{
    static char text[100];
    spec_text(chain_of(app, 0), id, text, sizeof text);
    return text;
}

static void assert_shows(App *app, const char *part)
{
    char *picture = picture_of(app);
    assert_contains(picture, part);
    free(picture);
}

TEST(what_no_longer_fits_gives_way_until_it_is_undone)
{
    static const struct {
        const char *scene, *change;
        SettingId lost;
        const char *was, *told;
    } cases[] = {
        {"start = 8,1,1", "q = 4", SETTING_START, "8,1,1", "usual start"},
        {"home = c1 < 200", "n = 150", SETTING_HOME, "c1 < 200", "usual S"},
        {"home = c3 < 200", "lower q", SETTING_HOME, "c3 < 200", "usual S"},
        {"model = valley; start = -12", "lower left", SETTING_START, "-12", "usual start"},
        {"model = ising; start = plus", "beta = 0.5", SETTING_START, "plus", "usual start"},
        {"model = ising; home = m < 0.5", "model = valley", SETTING_HOME, "m < 0.5", "usual S"},
        {"model = ising; start = 0.5", "next model", SETTING_START, "0.5", "usual start"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        App *app = open_text(cases[i].scene);
        command(app, cases[i].change);
        assert_string_not_equal(typed(app, cases[i].lost), cases[i].was);
        assert_contains(app_screen(app)->toast.text, cases[i].told);
        press(app, "u");
        assert_string_equal(typed(app, cases[i].lost), cases[i].was);
        app_free(app);
    }
}

TEST(a_choice_of_start_outlasts_the_model)
{
    App *app = open_text("model = mixture\nstart = ordered\n");
    assert_within(app_screen(app)->snapshot->chain[0].walker[0].state.x, -1, 0);
    command(app, "model = potts");
    assert_string_equal(typed(app, SETTING_START), "ordered");
    command(app, "next start");
    press(app, "m");
    assert_string_equal(typed(app, SETTING_START), "scattered");
    command(app, "walkers = 2");
    assert_int_equal(app_screen(app)->snapshot->chain[0].walker[1].well, 1);
    app_free(app);
}

TEST(a_ramp_goes_on_where_the_starts_well_is_gone)
{
    App *app = open_text("model = ising\nn = 50\nstart = plus\nramp beta 0.5 1.5 400\n");
    assert_within(app_screen(app)->snapshot->chain[0].chain.spec.model.beta, 0.5, 0);
    app_free(app);
}

TEST(a_saved_scene_keeps_both)
{
    App *app = open_text("n = 40\nstart = colour 2\nhome = s2 > 1/2 and c1 < 15\n");
    assert_shows(app, "rim of S");
    command(app, "save kept.md");
    App *again = open_with((AppOptions){.source = "kept.md"});
    assert_same_spec(chain_of(app, 0), chain_of(again, 0));
    assert_string_equal(typed(again, SETTING_HOME), "s2 > 1/2 and c1 < 15");
    command(again, "home s2 > 0.4");
    assert_string_equal(typed(again, SETTING_HOME), "s2 > 0.4");
    command(again, "home ");
    assert_true(app_screen(again)->story);
    app_free(again);
    app_free(app);
}

/* On a normal law, a proposal of s widths is accepted with (2/π) atan(2/s). */
TEST(the_step_moves_by_ratios_and_is_told_with_the_acceptance)
{
    App *app = open_text("model = mixture\nsigma = 0.05\nwalkers = 64\n");
    press(app, "J J");
    app_run(app, 4000);
    assert_string_equal(app_screen(app)->toast.text, "step 1.5 → 2: 50% accepted");
    for (int i = 0; i < 19; i++)
        press(app, "J");
    assert_within(number_of(chain_of(app, 0), "step", 0), 1000, 0);
    for (int i = 0; i < 35; i++)
        press(app, "j");
    assert_within(number_of(chain_of(app, 0), "step", 0), 0.01, 0);
    command(app, "model = ising");
    press(app, "j");
    assert_contains(message_of(app), "moves have no size");
    app_free(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_no_longer_fits_gives_way_until_it_is_undone),
        cmocka_unit_test(a_choice_of_start_outlasts_the_model),
        cmocka_unit_test(a_ramp_goes_on_where_the_starts_well_is_gone),
        cmocka_unit_test(a_saved_scene_keeps_both),
        cmocka_unit_test(the_step_moves_by_ratios_and_is_told_with_the_acceptance),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

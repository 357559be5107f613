/* The command language: settings, races, panels, and what files may say. */
#include "models/mixture/mixture.h"
#include "tests/support/app_check.h"

static const char *refused(App *app, const char *line)
{
    static Error error;
    char *before = picture_of(app);
    if (app_command(app, line, &error))
        fail_msg("accepted: %s", line);
    app_run(app, 0);
    char *after = picture_of(app);
    assert_string_equal(before, after);
    free(before);
    free(after);
    return error.message;
}

TEST(a_refused_command_names_the_cause_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"set bata 3", "did you mean 'beta'"},
        {"restar", "did you mean 'restart'"},
        {"beta = 2,75", "decimal comma"},
        {"n = 100001", "limit"},
        {"n = 50; beta = nan", "beta"},
        {"copy; copy; copy; copy", "4 chains"},
        {"ladder = 0, 0.5, 0.5, 1", "repeated"},
        {"ladder = 0, 0.5", "t = 1"},
        {"dampening = t", "d(1)"},
        {"dampening = entropy; move = swendsen-wang", "undefined"},
        {"theme = darc", "did you mean 'dark'"},
        {"panels simplex hystogram", "histogram"},
        {"show simplex[3]", "1 to 2"},
        {"view exakt", "exact"},
        {"place 1,2", "3 colours"},
        {"ramp n 1 2", "beta"},
        {"ramp beta 1 200", "limit"},
        {"level move 0.9", "neighbours"},
        {"restart now", "too many"},
        {"bind j help", "only the config"},
        {"expect switches > 1", "lesson"},
        {"scene 2", "1 to 1"},
        {"save no/such/folder.md", "cannot write"},
        {"export picture.gif", ".png"},
    };
    App *app = open_text(NULL);
    app_run(app, 1000);
    for (int i = 0; i < LENGTH(cases); i++) {
        const char *message = refused(app, cases[i][0]);
        assert_contains(message, cases[i][1]);
    }
    app_free(app);
}

TEST(the_model_changes_for_a_race_and_the_method_for_one_chain)
{
    App *app = open_text("n = 30\ncopy\nscheme = tempering\nadd\nn = 40\nchain 2");
    command(app, "beta = 3; walkers = 5; levels = 4");
    for (int chain = 0; chain < 2; chain++) {
        assert_within(chain_of(app, chain)->model.beta, 3, 0);
        assert_int_equal(chain_of(app, chain)->walkers, 5);
    }
    assert_string_equal(chain_of(app, 0)->scheme->name, "single");
    assert_int_equal(chain_of(app, 0)->ladder.levels, 12);
    assert_int_equal(chain_of(app, 1)->ladder.levels, 4);
    assert_int_equal(chain_of(app, 2)->walkers, 1);
    command(app, "detach; n = 60");
    assert_int_equal(chain_of(app, 0)->model.n, 30);
    assert_int_equal(chain_of(app, 1)->model.n, 60);
    app_free(app);
}

TEST(a_setting_goes_to_the_chain_that_has_it)
{
    App *app = open_text(NULL);
    command(app, "levels = 9");
    assert_string_equal(chain_of(app, 0)->scheme->name, "tempering");
    command(app, "set σ 0.3");
    assert_within(number_of(chain_of(app, 1), "sigma", 0), 0.3, 0);
    command(app, "chain 2; ladder quadratic");
    assert_int_equal(chain_of(app, 0)->ladder.shape, LADDER_QUADRATIC);
    app_free(app);
}

TEST(a_new_model_drops_what_no_longer_fits)
{
    App *app = open_text("n = 30; field = 0,0,0.1; restrict = sorted; beta = 1.02*betac\n"
                         "copy\nmove = glauber; scheme = swapping");
    command(app, "q = 4");
    assert_within(number_of(chain_of(app, 0), "field", 2), 0, 0);
    assert_int_equal(chain_of(app, 0)->model.restriction, RESTRICT_SORTED);
    assert_close(chain_of(app, 0)->model.beta, 1.02 * 3 * log(3), 1e-12);
    command(app, "chain 1; model = mixture");
    assert_string_equal(chain_of(app, 1)->move->name, "metropolis");
    assert_string_equal(chain_of(app, 1)->scheme->name, "swapping");
    assert_string_equal(focused_panel(app), "histogram");
    command(app, "sigma = 0.2, 0.3");
    command(app, "means = -1, 0, 1");
    assert_int_equal(mixture_of(&chain_of(app, 1)->model)->components, 3);
    app_free(app);
}

TEST(levels_and_a_typed_ladder_replace_each_other)
{
    App *app = open_text("n = 30; scheme = tempering; levels = 5");
    command(app, "ladder = 1, 0.5, 0");
    assert_int_equal(chain_of(app, 0)->ladder.levels, 3);
    command(app, "levels = 7");
    assert_int_equal(chain_of(app, 0)->ladder.shape, LADDER_LINEAR);
    assert_int_equal(chain_of(app, 0)->ladder.levels, 7);
    app_free(app);
}

TEST(chosen_panels_follow_a_copy_and_a_drop)
{
    App *app = open_text("n = 30\npanels simplex:exact order scoreboard\ncopy");
    const Screen *screen = app_screen(app);
    assert_int_equal(screen->slot_count, 5);
    assert_string_equal(screen->slot[1].panel->views[screen->slot[1].view], "exact");
    assert_int_equal(screen->slot[screen->focus].chain, 1);
    command(app, "panel spins");
    screen = app_screen(app);
    assert_string_equal(screen->slot[0].panel->name, "spins");
    assert_string_equal(screen->slot[1].panel->name, "spins");
    command(app, "drop 1");
    screen = app_screen(app);
    assert_int_equal(screen->slot_count, 3);
    for (int i = 0; i < screen->slot_count; i++)
        assert_int_equal(screen->slot[i].chain, 0);
    app_free(app);
}

TEST(place_and_ramp_reach_the_walkers)
{
    App *app = open_text("n = 100; walkers = 3\nplace 1, 8, 1");
    assert_int_equal(app_screen(app)->snapshot->chain[0].walker[2].state.count[1], 80);
    command(app, "ramp beta 2 betac 1000");
    app_run(app, 3000);
    const ChainSnapshot *chain = &app_screen(app)->snapshot->chain[0];
    assert_true(chain->ramp.active && chain->loop.count > 10);
    assert_close(chain->ramp.range.high, 4 * log(2), 1e-12);
    assert_string_equal(focused_panel(app), "hysteresis");
    app_run(app, 500);
    assert_close(app_screen(app)->spec[0]->model.beta, 1 + 2 * log(2), 0.02);
    press(app, "b");
    assert_false(app_screen(app)->snapshot->chain[0].ramp.active);
    app_free(app);
}

TEST(files_as_people_type_them_read_as_the_clean_one)
{
    static const char *const variants[] = {
        "\xEF\xBB\xBFmodel = mixture\r\nsigma = 0.25\r\nmeans = -1,0,2\r\nscheme = swapping\r\n"
        "ladder = 0.1,0.5,1\r\n",
        "model = mixture\rsigma = 0.25\rmeans = -1,0,2\rscheme = swapping\rladder = 0.1,0.5,1",
        "\n\tLadder\t=\t[1, 0.5, 0.1]  \n\nMEANS = c(−1, 0, 2)\n# a comment\nσ\u00A0=\u00A02**-2\n"
        "Scheme = “Swapping” # another\nset model Mixture",
        "model: mixture; sigma 1/4; means = -1 0 2;\n:set scheme=swapping\nladder 0.1 0.5 1",
    };
    const Spec clean = spec_of("--model mixture --sigma 0.25 --means -1,0,2 --scheme swapping "
                               "--ladder 0.1,0.5,1");
    for (int i = 0; i < LENGTH(variants); i++) {
        App *app = open_text(variants[i]);
        assert_same_spec(chain_of(app, 0), &clean);
        app_free(app);
    }
}

TEST(a_bad_file_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"n = 30\nbeta = 2,5\nq = 4\n\ncopy", "bad:2: beta"},
        {"n = 30\n\nlevls = 3", "bad:3: unknown setting 'levls'; did you mean 'levels'"},
        {"scheme = swapping\nladder = 0,25;0,5;1", "bad:2: ladder"},
        {"n = 30\n# caf\xE9", "bad:2: the file is not UTF-8"},
        {"save stolen.md", "bad:1: a file can change settings and views only"},
        {"n = 3; export stolen.png", "bad:1: a file can change"},
        {"bind b quit", "bad:1: only the config binds keys"},
        {"format 2", "install a newer one"},
        {"\n", "sets up no scene"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const char *message = refusal_of("bad", cases[i][0]);
        assert_contains(message, cases[i][1]);
    }
    assert_int_not_equal(access("stolen.md", F_OK), 0);
    char *huge = calloc(MAX_FILE_BYTES + 2, 1);
    memset(huge, '\n', MAX_FILE_BYTES + 1);
    assert_contains(refusal_of("bad", huge), "1 MB");
    free(huge);
}

TEST(a_users_theme_names_only_what_it_changes)
{
    put_file("metastab/themes/mine.theme", "# Blue\r\nAccent = #0072B2  # a comment\r\n");
    put_file("metastab/themes/broken.theme", "\naccnt = #0072B2");
    App *app = open_text(NULL);
    const Theme dark = *app_screen(app)->theme;
    command(app, "theme = Mine");
    assert_int_equal(app_screen(app)->theme->colour[INK_ACCENT], 0x0072B2);
    assert_int_equal(app_screen(app)->theme->colour[INK_TEXT], dark.colour[INK_TEXT]);
    assert_contains(refused(app, "theme = broken"), "broken.theme:2:");
    press(app, "T");
    assert_string_equal(chain_of(app, 0)->view.theme, DEFAULT_THEME);
    app_free(app);
}

TEST(the_command_line_opens_a_scene_for_its_chain)
{
    Settings settings = {0};
    Error error;
    assert_true(settings_set(&settings, setting_named("sigma"), "0.3", &error));
    App *app = open_with((AppOptions){.settings = &settings});
    const Spec wanted = spec_of("--model mixture --sigma 0.3");
    assert_int_equal(app_screen(app)->chain_count, 1);
    assert_same_spec(chain_of(app, 0), &wanted);
    assert_string_equal(focused_panel(app), "histogram");
    while (chain_of(app, 0)->model.id > 0)
        press(app, "m");
    assert_string_equal(focused_panel(app), "simplex");
    app_free(app);
}

TEST(a_setting_of_another_model_is_told_and_undone)
{
    App *app = open_text("model = valley");
    press(app, ": n=2e4 Enter");
    assert_string_equal(app_screen(app)->toast.text,
                        "n 300 → 20,000, which this chain does not use");
    press(app, ": means=-3,0,3 Enter");
    assert_contains(app_screen(app)->toast.text, "means -1, 1 → -3, 0, 3,");
    press(app, "u u : n=50 Enter");
    assert_contains(app_screen(app)->toast.text, "n 300 → 50,");
    press(app, ": weights=1,3 Enter");
    assert_contains(app_screen(app)->toast.text, "weights 0.5, 0.5 → 0.25, 0.75,");
    press(app, ": model=ising Enter : sigma=betac/4 Enter");
    assert_contains(app_screen(app)->toast.text, "σ 0.2 → 0.25,");
    press(app, "B : q=5 Enter");
    assert_contains(app_screen(app)->toast.text, "q 2 → 2,");
    press(app, ": left=12 Enter u");
    assert_within(chain_of(app, 0)->model.beta, 1.5, 0);
    app_free(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refused_command_names_the_cause_and_changes_nothing),
        cmocka_unit_test(the_model_changes_for_a_race_and_the_method_for_one_chain),
        cmocka_unit_test(a_setting_goes_to_the_chain_that_has_it),
        cmocka_unit_test(a_new_model_drops_what_no_longer_fits),
        cmocka_unit_test(levels_and_a_typed_ladder_replace_each_other),
        cmocka_unit_test(chosen_panels_follow_a_copy_and_a_drop),
        cmocka_unit_test(place_and_ramp_reach_the_walkers),
        cmocka_unit_test(files_as_people_type_them_read_as_the_clean_one),
        cmocka_unit_test(a_bad_file_is_refused_with_its_line),
        cmocka_unit_test(a_users_theme_names_only_what_it_changes),
        cmocka_unit_test(the_command_line_opens_a_scene_for_its_chain),
        cmocka_unit_test(a_setting_of_another_model_is_told_and_undone),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

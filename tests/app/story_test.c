/* The opening screen's story. */
#include "tests/support/app_check.h"

static const char *heading_of(App *app)
{
    const char *heading = app_screen(app)->caption.heading;
    return heading ? heading : "";
}

static void run_for(App *app, Seconds seconds)
{
    app_run(app, (Steps)(seconds * app_screen(app)->speed));
}

TEST(the_walkers_are_stuck_until_the_key_frees_them)
{
    for (int seed = 1; seed <= 4; seed++) {
        char text[16];
        snprintf(text, sizeof text, "%d", seed);
        Settings settings = {0};
        assert_true(settings_set(&settings, SETTING_SEED, text, &(Error){0}));
        App *app = open_with((AppOptions){.settings = &settings});
        run_for(app, 1);
        assert_string_equal(heading_of(app), "Stuck");
        for (int i = 0; i < 2; i++)
            assert_int_equal(app_screen(app)->snapshot->chain[i].totals.switches, 0);
        press(app, "f");
        run_for(app, 3);
        assert_string_equal(heading_of(app), "Freed by heat");
        const ChainSnapshot *chains = app_screen(app)->snapshot->chain;
        for (const ChainSnapshot *chain = chains; chain < chains + 2; chain++)
            for (int well = 0; well < chain->chain.model.well_count; well++)
                assert_true((double)chain->totals.well_visits[well] >
                            0.5 * chain->target.well_mass[well] *
                                (double)chain->totals.cold_visits);
        assert_true(chains[1].clip.is_crossing);
        app_free(app);
    }
}

TEST(they_would_stay_stuck_through_a_lecture)
{
    App *app = open_text(NULL);
    const double speed = app_screen(app)->speed;
    command(app, "panels theory[1] theory[2]");
    for (int i = 0; i < 2; i++) {
        const Answer *escape = &app_screen(app)->theory->chain[i].answer[QUANTITY_ESCAPE_TIME];
        assert_int_equal(escape->progress, PROGRESS_READY);
        assert_true(escape->value / chain_of(app, i)->walkers / speed > 10 * 3600);
    }
    app_free(app);
}

TEST(no_jargon_is_on_it)
{
    static const char *const terms[] = {"Potts", "simplex", "rim",   "β",          "σ",      "dis",
                                        "level", "trips",   "index", "exact wait", "scheme", " S "};
    App *app = open_text(NULL);
    for (int turn = 0; turn < 2; turn++) {
        app_run(app, 20000);
        char *picture = picture_of(app);
        for (int i = 0; i < LENGTH(terms); i++)
            if (strstr(picture, terms[i]))
                fail_msg("'%s' is in: %s", terms[i], picture);
        assert_contains(picture, "Press f");
        assert_contains(picture, turn ? "one crossing" : "it stays cold");
        free(picture);
        press(app, "f");
    }
    assert_string_equal(heading_of(app), "Stuck");
    assert_int_equal(app_screen(app)->snapshot->work, 0);
    app_free(app);
}

TEST(it_lasts_through_ways_to_look_and_ends_with_a_change)
{
    static const char *const changes[] = {"B", "s", "a", "k", "l", "]", "d", "}", "E", "w",    "c",
                                          "C", "R", "+", "x", "v", "p", "t", "i", "|", "Down", "m"};
    App *app = open_text(NULL);
    press(app, "Space Space Tab z z T r f u");
    assert_string_equal(heading_of(app), "Stuck");
    for (int i = 0; i < LENGTH(changes); i++) {
        command(app, "home");
        assert_string_equal(heading_of(app), "Stuck");
        assert_string_equal(app_screen(app)->slot[2].panel->name, "temperature");
        press(app, changes[i]);
        assert_string_equal(message_of(app), "");
        assert_string_equal(heading_of(app), "");
        assert_false(app_screen(app)->story || app_screen(app)->side_bar_hidden);
    }
    press(app, "u");
    assert_string_equal(heading_of(app), "Stuck");
    press(app, "f B F5");
    assert_string_equal(heading_of(app), "Stuck");
    press(app, "f");
    command(app, "scheme = single; chain 2; scheme = single");
    assert_string_equal(heading_of(app), "");
    app_free(app);
}

TEST(keys_that_need_heat_bring_it)
{
    static const char *const keys[] = {"c d", "c l", "B ]", "B E", "| d", "e"};
    App *app = open_text(NULL);
    for (int i = 0; i < LENGTH(keys); i++) {
        command(app, "home");
        press(app, keys[i]);
        assert_string_equal(message_of(app), "");
        assert_string_equal(chain_of(app, keys[i][0] == 'c')->scheme->name, "tempering");
    }
    app_run(app, 10000000);
    assert_true(app_screen(app)->snapshot->chain[0].crossing.count > 0);
    app_free(app);
}

TEST(the_config_may_rebind_the_key_or_replace_the_scene)
{
    put_file("metastab/config", "theme = light\nunbind f\nbind F2 heat toggle\n");
    App *app = open_text(NULL);
    assert_contains(app_screen(app)->caption.text, "Press F2");
    app_free(app);
    put_file("metastab/config", "levels = 20\n");
    app = open_text(NULL);
    remove("metastab/config");
    assert_string_equal(heading_of(app), "");
    assert_string_equal(chain_of(app, 0)->scheme->name, "tempering");
    assert_int_equal(chain_of(app, 0)->ladder.levels, 20);
    app_free(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walkers_are_stuck_until_the_key_frees_them),
        cmocka_unit_test(they_would_stay_stuck_through_a_lecture),
        cmocka_unit_test(no_jargon_is_on_it),
        cmocka_unit_test(it_lasts_through_ways_to_look_and_ends_with_a_change),
        cmocka_unit_test(keys_that_need_heat_bring_it),
        cmocka_unit_test(the_config_may_rebind_the_key_or_replace_the_scene),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

/* Undo, saved scenes, resuming and export. */
#include "tests/support/app_check.h"
#include "tests/support/seed.h"

#define RACE "n = 40; walkers = 20; scheme = tempering; levels = 4\ncopy\nscheme = swapping"

TEST(undo_restores_the_walkers_the_counts_and_the_random_state)
{
    static const char *const detours[] = {"B run:700 u", "r run:50 u", "c run:10 m run:10 u u",
                                          "C run:5 u",   "T u",        "W run:300 u U u"};
    App *straight = open_text(RACE);
    press(straight, "run:1000 run:1000");
    for (int i = 0; i < LENGTH(detours); i++) {
        App *app = open_text(RACE);
        press(app, "run:1000");
        press(app, detours[i]);
        press(app, "run:1000");
        assert_same_picture(app, straight);
        app_free(app);
    }
    app_free(straight);
}

TEST(redo_returns_to_where_undo_left)
{
    App *straight = open_text(RACE), *app = open_text(RACE);
    press(straight, "run:500 B run:500");
    press(app, "run:500 B run:500 u run:77 U");
    assert_same_picture(app, straight);
    press(app, "u N U");
    assert_string_equal(app_screen(app)->toast.text, "nothing to redo");
    app_free(app);
    app_free(straight);
}

TEST(undo_keeps_the_last_hundred_changes)
{
    App *app = open_text("model = valley; left = 2; right = 2; seed = 0");
    for (int i = 0; i < 120; i++)
        command(app, "raise seed");
    for (int i = 0; i < 120; i++)
        press(app, "u");
    assert_int_equal(chain_of(app, 0)->seed, 20);
    app_free(app);
}

TEST(a_saved_scene_opens_again_exactly)
{
    static const char *const scenes[] = {
        "n = 30",
        "q = 4; beta = 1.02*betac; field = 0,0,0,1/300; n = 20; seed = 18446744073709551615",
        "n = 20; copy; level add 1/3; copy; levels = 5; dampening = (1-t)^2; chain 2",
        "chain 2; sigma = 0.3,0.1; copy; move = hmc; place 0.7; view log; zoom; theme = light",
        "n = 20; ramp beta 2 3 1000; side-bar off; exact off; speed = max; glyphs = ascii; pause",
        "drop 1; sigma = 0.4; copy; detach; sigma = 0.5; panels order[2] histogram[1]:log; warp 50",
    };
    for (int i = 0; i < LENGTH(scenes); i++) {
        App *app = open_text(NULL);
        command(app, scenes[i]);
        remove("saved β.md");
        command(app, "save saved β.md");
        assert_contains(file_text("saved β.md"), "format 1");
        App *again = open_with((AppOptions){.source = "saved β.md"});
        for (int chain = 0; chain < app_screen(app)->chain_count; chain++)
            assert_same_spec(chain_of(app, chain), chain_of(again, chain));
        assert_int_equal(app_screen(app)->focus, app_screen(again)->focus);
        for (int both = 0; both < 2; both++) {
            command(both ? app : again, "restart");
            app_run(both ? app : again, 2000);
        }
        assert_same_picture(app, again);

        char *first = strdup(file_text("saved β.md"));
        app_free(again);
        again = open_with((AppOptions){.source = "saved β.md"});
        press(again, ":save Space saved Space β.md Enter y");
        assert_string_equal(file_text("saved β.md"), first);
        free(first);
        app_free(again);
        app_free(app);
    }
}

TEST(any_scene_that_commands_reach_is_saved_as_it_reopens)
{
    static const char *const lines[] = {
        "copy",           "add",           "drop",           "detach",
        "chain next",     "focus next",    "panels usual",   "panels scoreboard order",
        "show ladder",    "hide",          "panel next",     "view next",
        "next model",     "next scheme",   "next move",      "next ladder",
        "next dampening", "next restrict", "next start",     "raise strength",
        "raise q",        "lower n",       "raise beta",     "raise field",
        "lower sigma",    "raise weights", "means = -1,0,2", "level add",
        "level colder",   "lower levels",  "ramp toggle",    "place 0.3",
        "place 1,2,3",    "undo",          "warp later",     "scaling next",
    };
    gsl_rng *random = seeded_random(0);
    for (int round = 0; round < 50; round++) {
        App *app = open_text("n = 12");
        Error error;
        for (int i = 0; i < 20; i++)
            app_command(app, lines[gsl_rng_uniform_int(random, LENGTH(lines))], &error);
        remove("metastab/resume.md");
        assert_true(app_save_resume(app, &error));
        char *first = strdup(file_text("metastab/resume.md"));
        app_free(app);
        app = app_new(&(AppOptions){.resume = true, .offline = true, .threads = 1}, &error);
        if (!app)
            fail_msg("%s\n%s", error.message, first);
        remove("metastab/resume.md");
        assert_true(app_save_resume(app, &error));
        assert_string_equal(file_text("metastab/resume.md"), first);
        free(first);
        app_free(app);
    }
    remove("metastab/resume.md");
    gsl_rng_free(random);
}

TEST(save_asks_before_it_replaces_a_file)
{
    put_file("mine.md", "precious");
    App *app = open_text("n = 30");
    press(app, ":save Space mine.md Enter");
    assert_int_equal(app_screen(app)->overlay.kind, OVERLAY_QUESTION);
    press(app, "n");
    assert_string_equal(file_text("mine.md"), "precious");
    press(app, ": Up Enter y");
    assert_contains(file_text("mine.md"), "n = 30");
    app_free(app);
}

#define TWO_PAGES "# A\nOne\n```metastab\nn = 30\n```\n\n---\nTwo\n"

TEST(save_onto_the_open_lesson_says_what_is_lost_and_takes_only_y)
{
    put_file("metastab/config", "bind j save scene");
    App *app = open_text(TWO_PAGES);
    remove("metastab/config");
    press(app, ":save Space ./scene Enter");
    assert_contains(app_screen(app)->overlay.text, "a lesson of 2 pages");
    press(app, "Enter");
    assert_contains(message_of(app), "only y");
    press(app, "j j");
    assert_string_equal(file_text("scene"), TWO_PAGES);
    press(app, "j y");
    assert_contains(file_text("scene"), "format 1");
    app_free(app);
}

TEST(no_command_writes_over_the_config_a_theme_or_with_a_picture_the_scene)
{
    static const char *const cases[][3] = {
        {"metastab/config", "fps = 30", ":save Space metastab/config Enter y"},
        {"own.theme", "# dark", ":theme Space own.theme Enter :save Space own.theme Enter y"},
        {"race.txt", "n = 30", ":open Space race.txt Enter :export Space race.txt Enter y"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        put_file(cases[i][0], cases[i][1]);
        App *app = open_text(NULL);
        press(app, cases[i][2]);
        assert_string_equal(file_text(cases[i][0]), cases[i][1]);
        remove(cases[i][0]);
        app_free(app);
    }
}

/* Whether a session that opens so, gets these keys and waits, displaces the stored scene. */
static bool displaces(AppOptions options, const char *keys)
{
    Error error;
    put_file("metastab/resume.md", "```metastab\nn = 77\n```\n");
    App *app = open_with(options);
    press(app, keys);
    for (int tick = 0; tick < 8; tick++) {
        app_screen(app);
        app_update(app, tick);
    }
    assert_true(app_save_resume(app, &error));
    app_free(app);
    const bool kept = strstr(file_text("metastab/resume.md"), "```metastab\nn = 77\n");
    remove("metastab/resume.md");
    return !kept;
}

TEST(a_scene_that_nobody_changed_never_displaces_the_stored_one)
{
    put_file("two.md", TWO_PAGES);
    put_file("warp.txt", "model = valley; warp play");
    assert_false(displaces((AppOptions){0}, "run:100 ? Esc q"));
    assert_false(displaces((AppOptions){0}, "B u"));
    assert_false(displaces((AppOptions){.source = "two.md"}, "q y"));
    assert_false(displaces((AppOptions){.source = "two.md", .loop = true}, ""));
    assert_false(displaces((AppOptions){.source = "warp.txt"}, ""));
    put_file("race.txt", RACE "\nadd\nmodel = valley");
    for (const char *keys = "Tab Tab Tab Tab Tab Tab Space z"; keys; keys = strchr(keys + 1, ' ')) {
        assert_false(displaces((AppOptions){0}, keys));
        assert_false(displaces((AppOptions){.source = "race.txt"}, keys));
    }
    assert_true(displaces((AppOptions){0}, "B"));
    assert_true(displaces((AppOptions){.source = "two.md"}, "PgDn"));
}

TEST(resume_reopens_the_scene_at_its_page)
{
    Error error;
    assert_null(app_new(&(AppOptions){.resume = true, .offline = true}, &error));
    assert_contains(error.message, "no scene to resume");
    App *app = open_text("# One\n```metastab\nn = 30\n```\n# Two\nFirst\n```metastab\nn = 40\n```\n"
                         "\n---\nSecond\n\n---\nThird\n");
    press(app, "PgDn PgDn N");
    assert_true(app_save_resume(app, &error));
    app_free(app);

    app = open_with((AppOptions){.resume = true});
    assert_int_equal(chain_of(app, 0)->model.n, 60);
    assert_string_equal(app_screen(app)->caption.text, "Second");
    press(app, "PgDn");
    assert_string_equal(app_screen(app)->caption.text, "Third");
    app_free(app);

    remove("scene");
    app = open_with((AppOptions){.resume = true});
    assert_int_equal(chain_of(app, 0)->model.n, 60);
    assert_contains(message_of(app), "cannot read");
    app_free(app);
}

TEST(replay_returns_to_the_opened_scene_in_the_present_theme)
{
    App *app = open_text(NULL), *fresh = open_text(NULL);
    press(app, "run:100 c m B T F5 run:500");
    press(fresh, "T run:500");
    assert_same_picture(app, fresh);
    app_free(app);
    app_free(fresh);
}

TEST(export_writes_the_screen_and_a_panels_data)
{
    App *app = open_text("model = valley");
    app_run(app, 1000);
    command(app, "export screen.txt");
    assert_contains(file_text("screen.txt"), "order parameter");
    command(app, "export-panel \"panel data.csv\"");
    assert_contains(file_text("panel data.csv"), "simulated");
    assert_null(strstr(file_text("panel data.csv"), "landscape"));
#ifdef HAVE_CAIRO
    command(app, "export-panel figure.svg");
    assert_contains(file_text("figure.svg"), "seed = 1");
#endif
    app_free(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_restores_the_walkers_the_counts_and_the_random_state),
        cmocka_unit_test(redo_returns_to_where_undo_left),
        cmocka_unit_test(undo_keeps_the_last_hundred_changes),
        cmocka_unit_test(a_saved_scene_opens_again_exactly),
        cmocka_unit_test(any_scene_that_commands_reach_is_saved_as_it_reopens),
        cmocka_unit_test(save_asks_before_it_replaces_a_file),
        cmocka_unit_test(save_onto_the_open_lesson_says_what_is_lost_and_takes_only_y),
        cmocka_unit_test(no_command_writes_over_the_config_a_theme_or_with_a_picture_the_scene),
        cmocka_unit_test(a_scene_that_nobody_changed_never_displaces_the_stored_one),
        cmocka_unit_test(resume_reopens_the_scene_at_its_page),
        cmocka_unit_test(replay_returns_to_the_opened_scene_in_the_present_theme),
        cmocka_unit_test(export_writes_the_screen_and_a_panels_data),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

/* In a lesson the arrows turn pages, until the presenter gives them another job. */
#include "tests/support/app_check.h"

#include "metastab/lesson/player.h"

static const char lesson[] = "# One\n\nFirst.\n\n```metastab\nmodel = valley; beta = 1\n```\n\n"
                             "# Two\n\nSecond.\n\n```metastab\nmodel = valley; warp 1\n```\n\n"
                             "# Three\n\nThird.\n\n```metastab\nmodel = valley\n```\n";

static App *open_lesson_with(const char *config)
{
    put_file("metastab/config", config);
    put_file("lesson.md", lesson);
    App *app = open_with((AppOptions){.source = "lesson.md"});
    remove("metastab/config");
    return app;
}

static void assert_turns_to(App *app, const char *keys, int page)
{
    press(app, keys);
    if (app_player(app)->session->scene.page + 1 != page)
        fail_msg("%s led to page %d, not %d", keys, app_player(app)->session->scene.page + 1, page);
}

/* app_key leaves the chains and the solvers idle. */
static void click_through(App *app, const char *forward, const char *back)
{
    for (int page = 1; page < app_player(app)->lesson->page_count; page++) {
        app_key(app, forward);
        assert_int_equal(app_player(app)->session->scene.page, page);
    }
    for (int page = app_player(app)->lesson->page_count - 2; page >= 0; page--) {
        app_key(app, back);
        assert_int_equal(app_player(app)->session->scene.page, page);
    }
}

TEST(arrows_alone_go_through_every_built_in_lesson)
{
    for (int i = 0; lesson_builtin_name(i); i++) {
        App *app = open_with((AppOptions){.source = lesson_builtin_name(i)});
        click_through(app, "Right", "Left");
        click_through(app, "Down", "Up");
        app_free(app);
    }
}

TEST(a_clicker_opens_any_lesson_from_the_menu_at_the_end)
{
    static const char *const clicks[] = {"Right Right Right Left Left Right",
                                         "PgDn PgDn PgDn PgUp PgUp PgDn",
                                         "Down Down Down Up Up F5"};
    int last = 0;
    while (lesson_builtin_name(last + 1))
        last++;
    for (int i = 0; i < LENGTH(clicks); i++) {
        App *app = open_lesson_with("");
        char *keys = text_copy(clicks[i]);
        for (char *rest = keys; *rest;)
            app_key(app, word_take(&rest));
        assert_int_equal(app_player(app)->lesson->built_in, last);
        free(keys);
        app_free(app);
    }
}

TEST(a_picked_setting_has_the_arrows_until_escape)
{
    App *app = open_lesson_with("");
    assert_turns_to(app, "/ Left Down Up", 1);
    assert_within(chain_of(app, 0)->model.beta, 0.95, 0);
    assert_turns_to(app, "Esc Right", 2);
    assert_turns_to(app, "/ Right", 2);
    assert_true(chain_of(app, 0)->model.beta > 1 && app_player(app)->session->scene.warp_step == 1);
    assert_turns_to(app, "Esc Down", 3);
    app_free(app);
}

static const char *hinted_keys(App *app, const char *text)
{
    const Entries hints = app_screen(app)->hints;
    for (int i = 0; i < hints.count; i++)
        if (strcmp(hints.entry[i].text, text) == 0)
            return hints.entry[i].label;
    return "";
}

TEST(a_panel_has_the_arrows_only_if_the_presenter_focused_it)
{
    App *app = open_lesson_with("");
    assert_turns_to(app, "t Right Right", 1);
    assert_within(app_player(app)->session->scene.warp_step, 3, 0);
    assert_turns_to(app, "Esc Right", 2);
    assert_string_equal(focused_panel(app), "warp");
    assert_string_equal(hinted_keys(app, "slide"), "< >");
    assert_turns_to(app, "Tab BackTab Right", 2);
    assert_string_equal(hinted_keys(app, "slide"), "Left Right");
    assert_turns_to(app, "PgDn Left Left", 1);
    app_free(app);
}

TEST(a_saved_scene_has_no_pages_to_turn)
{
    App *app = open_lesson_with("");
    command(app, "save one.md");
    command(app, "open one.md");
    press(app, "Left Left");
    assert_within(chain_of(app, 0)->model.beta, 0.95, 0);
    app_free(app);
}

TEST(the_config_has_the_last_word)
{
    App *app = open_lesson_with("bind Right lower beta\nunbind lesson Left\nbind Down pick next\n"
                                "bind warp Up warp later\nbind lesson b blank\n");
    assert_turns_to(app, "Right", 1);
    assert_within(chain_of(app, 0)->model.beta, 0.95, 0);
    assert_turns_to(app, "Down Up", 2);
    assert_within(app_player(app)->session->scene.warp_step, 2, 0);
    assert_turns_to(app, "Left b", 2);
    assert_true(app_screen(app)->blank);
    command(app, "home");
    press(app, "Esc b");
    assert_false(app_screen(app)->blank);
    app_free(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_alone_go_through_every_built_in_lesson),
        cmocka_unit_test(a_clicker_opens_any_lesson_from_the_menu_at_the_end),
        cmocka_unit_test(a_picked_setting_has_the_arrows_until_escape),
        cmocka_unit_test(a_panel_has_the_arrows_only_if_the_presenter_focused_it),
        cmocka_unit_test(a_saved_scene_has_no_pages_to_turn),
        cmocka_unit_test(the_config_has_the_last_word),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

/* Reading, presenting, checking and printing lessons. */
#include "tests/support/app_check.h"

#include "metastab/lesson/player.h"

#define BLOCK(commands) "```metastab\n" commands "\n```\n"

// clang-format off
#define LESSON(question, sigma)                                                                    \
    "# Two wells\n\nA summary.\n\n"                                                                \
    "## A guess\n\n" question "\n\n"                                                               \
    BLOCK("model = mixture\nsigma = " sigma "\nspeed = 1e4\npredict") "\n> Take a vote.\n\n---\n\n"\
    "Watch.\n\n" BLOCK("run\nexpect switches > 5 after 2e4") "\n---\n\n"                           \
    "It *does*:\n\n- now\n- and then\n\n" BLOCK("reveal") "\n"                                     \
    "## A quench\n\n" BLOCK("continue\nbeta = 2") "\n"                                             \
    "## Spins\n\n" BLOCK("n = 30")
// clang-format on

static const char *caption_of(App *app)
{
    return app_screen(app)->caption.text;
}

TEST(page_down_alone_goes_from_the_question_to_the_menu)
{
    App *app = open_text(LESSON("Will it\ncross?", "0.3"));
    const Screen *screen = app_screen(app);
    assert_string_equal(screen->caption.lesson, "Two wells");
    assert_string_equal(screen->caption.text, "Will it cross?");
    assert_int_equal(screen->caption.scene_count, 3);
    assert_true(screen->paused && screen->exact_hidden);
    press(app, "PgDn run:500");
    assert_true(!app_screen(app)->paused && app_screen(app)->exact_hidden);
    press(app, "PgDn");
    assert_false(app_screen(app)->exact_hidden);
    assert_string_equal(caption_of(app), "It does:\n• now\n• and then");
    press(app, "PgDn");
    assert_within(chain_of(app, 0)->model.beta, 2, 0);
    assert_int_equal(app_screen(app)->snapshot->work, 500);
    press(app, "PgDn");
    assert_string_equal(chain_of(app, 0)->model.type->name, "potts");
    assert_int_equal(app_screen(app)->snapshot->work, 0);
    press(app, "PgDn");
    assert_int_equal(app_screen(app)->overlay.kind, OVERLAY_MENU);
    press(app, "PgDn");
    assert_string_not_equal(app_screen(app)->caption.lesson, "Two wells");
    app_free(app);
}

TEST(back_and_replay_set_the_page_up_as_it_was_written)
{
    App *app = open_text(LESSON("?", "0.3")), *straight = open_text(LESSON("?", "0.3"));
    press(straight, "PgDn run:300");
    press(app, "PgDn S c run:100 F5 run:300");
    assert_same_picture(app, straight);
    press(app, "PgDn PgDn PgUp PgUp run:300");
    assert_same_picture(app, straight);
    press(app, "PgDn PgDn PgDn u u u");
    assert_same_picture(app, straight);
    app_free(app);
    app_free(straight);
}

TEST(undo_returns_from_a_lesson_that_was_opened_by_mistake)
{
    App *app = open_text(NULL), *straight = open_text(NULL);
    press(straight, "c B run:100");
    press(app, "c B run:100 PgDn PgDn run:10 u");
    assert_same_picture(app, straight);
    press(app, "U");
    assert_non_null(app_screen(app)->caption.lesson);
    app_free(app);
    app_free(straight);
}

TEST(a_page_that_the_presenter_made_unfit_is_set_up_again)
{
    App *app = open_text("# A\n" BLOCK("n = 30\ncopy") "\n---\n" BLOCK("chain 2\nmove = glauber"));
    press(app, "C PgDn");
    assert_string_equal(chain_of(app, 1)->move->name, "glauber");
    app_free(app);
}

TEST(the_clickers_other_keys_never_lose_the_lesson)
{
    App *app = open_text(LESSON("?", "0.3"));
    press(app, ".");
    assert_true(app_screen(app)->blank);
    press(app, "PgDn '");
    assert_false(app_screen(app)->blank);
    assert_string_equal(app_screen(app)->overlay.text, "Take a vote.");
    press(app, "Esc Esc PgUp q Esc q PgDn");
    assert_false(app_quitting(app));
    assert_string_equal(caption_of(app), "?");
    press(app, "q y");
    assert_true(app_quitting(app));
    app_free(app);
}

static void wait_a_while(App *app, Seconds *now, Seconds seconds)
{
    for (int tick = 0; tick < 4 * seconds; tick++)
        app_update(app, *now += 0.25);
    app_run(app, 0);
}

TEST(an_edited_lesson_reloads_and_a_bad_edit_changes_nothing)
{
    App *app = open_text(LESSON("Old", "0.3"));
    Seconds now = 0;
    press(app, "run:100");
    put_file("scene", LESSON("Newer", "0.3"));
    wait_a_while(app, &now, 1);
    assert_string_equal(caption_of(app), "Newer");
    assert_int_equal(app_screen(app)->snapshot->work, 100);
    put_file("scene", LESSON("Broken", "0.3.3"));
    wait_a_while(app, &now, 1);
    assert_contains(message_of(app), "scene:11: sigma");
    assert_string_equal(caption_of(app), "Newer");
    press(app, "PgDn");
    put_file("scene", LESSON("Mended", "0.4"));
    wait_a_while(app, &now, 1);
    assert_string_equal(caption_of(app), "Watch.");
    assert_within(number_of(chain_of(app, 0), "sigma", 0), 0.4, 0);
    app_free(app);
}

TEST(a_lesson_plays_by_itself_in_a_loop)
{
    put_file("loop.md", "# A\nOne\n" BLOCK("n = 30") "# B\nTwo\n");
    App *app = open_with((AppOptions){.source = "loop.md", .loop = true});
    Seconds now = 0;
    static const char *const captions[] = {"One", "Two", "One", "Two"};
    for (int i = 0; i < LENGTH(captions); i++) {
        assert_string_equal(caption_of(app), captions[i]);
        wait_a_while(app, &now, 6.5);
    }
    app_free(app);
}

/* Each block tries something that is refused, and then succeeds in another way. */
TEST(a_page_that_is_set_up_well_leaves_no_message)
{
    static const char *const lessons[] = {
        "# A\n" BLOCK("n = 30") "# B\n" BLOCK("n = 30\nwarp 100"),
        "# A\n" BLOCK("n = 30") "# B\n" BLOCK("move = glauber") "---\n" BLOCK("model = valley"),
    };
    for (int i = 0; i < LENGTH(lessons); i++) {
        put_file("quiet.md", lessons[i]);
        App *app = open_with((AppOptions){.source = "quiet.md", .loop = true});
        Seconds now = 0;
        for (int turn = 0; turn < 3; turn++) {
            wait_a_while(app, &now, 6.5);
            assert_string_equal(message_of(app), "");
        }
        command(app, "raise beta");
        assert_true(app_save_resume(app, &(Error){0}));
        app_free(app);
        app = open_with((AppOptions){.resume = true});
        assert_non_null(player_page(app_player(app)));
        assert_string_equal(message_of(app), "");
        app_free(app);
    }
}

TEST(markdown_as_people_save_it_reads_as_the_clean_lesson)
{
    static const char *const variants[] = {
        "\xEF\xBB\xBF# T\r\n\r\nA b\r\n\r\n```metastab\r\nn = 30\r\n```\r\n",
        "T\n===\n\nA\nb  \n\n~~~ Metastab\n\tN = 30\n~~~",
        ("---\ntitle: x\n---\n#\u00A0T #\n<!-- hidden -->\n**A**\tb\n  ```{metastab}\n  n = 30\n  "
         "```"),
    };
    for (int i = 0; i < LENGTH(variants); i++) {
        App *app = open_text(variants[i]);
        assert_string_equal(app_screen(app)->caption.heading, "T");
        assert_string_equal(caption_of(app), "A b");
        assert_int_equal(chain_of(app, 0)->model.n, 30);
        app_free(app);
    }
}

TEST(a_bad_lesson_is_refused_with_its_line_whichever_page_it_is_on)
{
    static const char *const cases[][2] = {
        {"# A\n" BLOCK("n = 30") "# B\n" BLOCK("q = 3") "text\n" BLOCK("q = 13"), "bad.md:11: q"},
        {"# A\n" BLOCK("n = 30") "text\n---\n", "bad.md:5: the --- below"},
        {"# A\n> ```metastab\n> n = 30\n> ```\n", "bad.md:2: the block is inside"},
        {"# A\n```\nn = 30\n```\n", "```metastab"},
        {"# A\n" BLOCK("expect switchs > 1"), "bad.md:3: unknown figure 'switchs'"},
        {"# A\n" BLOCK("expect switches[2] > 1"), "1 to 1"},
        {"# A\n" BLOCK("expect switches >"), "lacks a side"},
        {"# A\n" BLOCK("expect switches + > 1"), "not a formula"},
        {"# A\n" BLOCK("expect well_share(left) > 0"), "unknown well"},
        {"# A\n" BLOCK("quit"), "settings and views only"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const char *message = refusal_of("bad.md", cases[i][0]);
        assert_contains(message, cases[i][1]);
    }
}

static int faults_of(const char *claim, const char *seed)
{
    char text[1000];
    snprintf(
        text, sizeof text,
        "# A\n" BLOCK("model = mixture; sigma = 0.1; walkers = 4\ncopy\nscheme = tempering\n%s"),
        claim);
    put_file("claim.md", text);
    Settings settings = {0};
    Error error = {0};
    int faults = 0;
    OutputFile out;
    const AppOptions options = {
        .source = "claim.md", .settings = &settings, .offline = true, .threads = 1};
    App *app =
        settings_set(&settings, SETTING_SEED, seed, &error) ? app_new(&options, &error) : NULL;
    if (!app || !file_begin(&out, "report", &error) ||
        !lesson_check(app_player(app), &out, &faults, &error) || !file_commit(&out, &error))
        fail_msg("%s: %s", claim, error.message);
    app_free(app);
    return faults;
}

TEST(claims_are_judged_on_the_chains_and_the_exact_answers)
{
    static const char *const true_claims[] = {
        "expect switches[1] = 0 and switches > 20 and round_trips > 20 after 5e4",
        "expect 0.35 < well_share(right) < 0.65 and well_share(1)[1] = 1 after 1e5",
        "expect stuck[1] and stuck[2] = 0 after 1e5",
        "expect steps = 200 after 200\nexpect steps = 100 after 100",
        "expect 2.6e18 ≤ escape_time[1] ≤ 2.8e18 and abs(well_mass(left) - 1/2) < 1e-9",
        "expect -2*σ^2*ln(conductance[1]) < 0.86",
        "expect seed = 1",
        "seek\nexpect crossed",
    };
    static const char *const false_claims[] = {
        "expect switches[1] > 0 after 1e4",        "expect 0.6 < home_mass < 2",
        "expect home_mass = 0.5 and wells = 3",    "expect mean_escape[1] != 0 after 100",
        "speed = 10\nexpect steps > 0 after 1000", "predict\nexpect steps > 0 after 1000",
    };
    for (int i = 0; i < LENGTH(true_claims); i++)
        if (faults_of(true_claims[i], NULL) != 0)
            fail_msg("%s", file_text("report"));
    for (int i = 0; i < LENGTH(false_claims); i++)
        if (faults_of(false_claims[i], NULL) != 1)
            fail_msg("%s", file_text("report"));
    assert_int_equal(faults_of("detach; seed = 5\nexpect seed[1] = 7 and seed[2] = 11", "7"), 0);
}

TEST(the_check_reports_a_caption_that_does_not_fit)
{
    assert_int_equal(faults_of("```\n1\n\n2\n\n3\n\n4\n\n5\n\n6\n\n7\n```metastab", NULL), 1);
    assert_contains(file_text("report"), "claim.md:1: the caption does not fit");
}

static void write_handout(const char *path, bool answers)
{
    Error error = {0};
    App *app = app_new(&(AppOptions){.source = "lesson.md", .offline = true, .threads = 1}, &error);
    assert_true(app && lesson_handout(app_player(app), path, answers, &error));
    app_free(app);
}

TEST(a_handout_keeps_the_answers_back_unless_asked)
{
    put_file("lesson.md", LESSON("Will it cross?", "0.3"));
    write_handout("my sheet.md", false);
    const char *sheet = file_text("my sheet.md");
    assert_contains(sheet, "A summary.\n\n## 1. A guess\n\nWill it cross?");
    assert_false(strstr(sheet, "Watch") || strstr(sheet, "does") || strstr(sheet, "vote"));
#ifdef HAVE_CAIRO
    assert_contains(sheet, "(my%20sheet-3.png)");
    assert_memory_equal(file_text("my sheet-3.png"), "\x89PNG", 4);
#endif
    write_handout("key.md", true);
    assert_contains(file_text("key.md"), "It *does*:");
    assert_contains(file_text("key.md"), "> Take a vote.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(page_down_alone_goes_from_the_question_to_the_menu),
        cmocka_unit_test(back_and_replay_set_the_page_up_as_it_was_written),
        cmocka_unit_test(undo_returns_from_a_lesson_that_was_opened_by_mistake),
        cmocka_unit_test(a_page_that_the_presenter_made_unfit_is_set_up_again),
        cmocka_unit_test(the_clickers_other_keys_never_lose_the_lesson),
        cmocka_unit_test(an_edited_lesson_reloads_and_a_bad_edit_changes_nothing),
        cmocka_unit_test(a_lesson_plays_by_itself_in_a_loop),
        cmocka_unit_test(a_page_that_is_set_up_well_leaves_no_message),
        cmocka_unit_test(markdown_as_people_save_it_reads_as_the_clean_lesson),
        cmocka_unit_test(a_bad_lesson_is_refused_with_its_line_whichever_page_it_is_on),
        cmocka_unit_test(claims_are_judged_on_the_chains_and_the_exact_answers),
        cmocka_unit_test(the_check_reports_a_caption_that_does_not_fit),
        cmocka_unit_test(a_handout_keeps_the_answers_back_unless_asked),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

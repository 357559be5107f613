/* Long values in files and at the prompt, and the picture that follows them. */
#include "tests/support/app_check.h"
#include "tests/support/seed.h"

#include "metastab/base/numbers.h"
#include "metastab/base/text.h"
#include "metastab/lesson/player.h"

#include <poll.h>

static const char *text_of(App *app, const char *name)
{
    char unused[8];
    return spec_text(chain_of(app, 0), setting_named(name), unused, sizeof unused);
}

static void assert_saved_whole(App *app)
{
    remove("saved.md");
    command(app, "save saved.md");
    App *again = open_with((AppOptions){.source = "saved.md"});
    assert_same_spec(chain_of(app, 0), chain_of(again, 0));
    app_free(again);
}

TEST(a_value_runs_on_until_a_command)
{
    static const char *const cases[][3] = {
        {"edges = a-b, # one\r\n\r\n  b-c,\r\nseed = 7", "edges", "a-b,\n\nb-c,"},
        {"edges = a-b, #add more\n home - a,\npause\nseed 7", "edges", "a-b,\nhome - a,"},
        {"edges =\n  a b\n  b c 2\nseed 7", "edges", "a b\nb c 2"},
        {"edges = 1-2\n2-3; seed = 7", "edges", "1-2\n2-3"},
        {"seed = 7; edges = α-β; β-σ;", "edges", "α-β; β-σ"},
        {"edges =\n a-b;\n b-c;\nseed = 7", "edges", "a-b;\nb-c"},
        {"potential = x⁴ -\n sigma * x² # wells\n + x/5\nseed 7", "potential",
         "x⁴ -\nsigma * x²\n+ x/5"},
        {"potential = x^2; range -inf,0; seed 7", "range", "-inf,0"},
        {"edges = a-b; home - a; seed 7", "edges", "a-b; home - a"},
        {"n 30; start ordered; field -pi/10,0,0; :seed 7", "start", "ordered"},
        {"edges = a work;\\ home work; seed = 7", "edges", "a work; home work"},
        {"edges = a work \\\nhome work\nseed = 7", "edges", "a work\nhome work"},
        {"matrix = [0.9 0.1 % stays\n 0.2 0.8];\nseed = 7", "matrix", "[0.9 0.1\n0.2 0.8]"},
        {"set matrix [[1/2, ½],\n [.2, .8]\n]\nseed = 7", "matrix", "[[1/2, ½],\n[.2, .8]\n]"},
        {"matrix = matrix(c(.9,.1,.2,.8),\n nrow = 2, byrow = T)\nseed = 7", "matrix",
         "matrix(c(.9,.1,.2,.8),\nnrow = 2, byrow = T)"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        App *app = open_text(cases[i][0]), *pasted = open_text("n = 30");
        assert_string_equal(text_of(app, cases[i][1]), cases[i][2]);
        assert_int_equal(chain_of(app, 0)->seed, 7);
        assert_saved_whole(app);
        app_paste(pasted, cases[i][0]);
        press(pasted, "Enter");
        assert_same_spec(chain_of(app, 0), chain_of(pasted, 0));
        app_free(pasted);
        app_free(app);
    }
}

TEST(any_value_is_read_back_as_it_was_written)
{
    static const char *const pieces[] = {"a",    "b-c",      "1",    " ",   " ",  "\n",  "\n",
                                         ";",    ",",        "-",    "[",   "]",  "'",   "#",
                                         "%",    "\\",       "=",    ":",   "β",  "```", "pause",
                                         "seed", "side-bar", "home", "set", "\r", "\t",  "\u200B"};
    static Edit edit = {.language = app_language};
    uint64_t random = seed_or(1);
    for (int round = 0; round < 4000; round++) {
        const SettingId id = setting_named(round % 4 ? "edges" : "home");
        char typed[200] = "";
        for (int i = 0; i <= round % 11; i++)
            text_append(typed, sizeof typed, "%s", pieces[splitmix(&random) % LENGTH(pieces)]);
        Settings settings = {0};
        Error error = {0};
        if (!settings_set(&settings, id, typed, &error))
            continue;
        TextBuffer buffer;
        commands_write_setting(text_open(&buffer), setting_row(id)->name,
                               settings_get(&settings, id));
        fputs("seed = 1\n", buffer.stream);
        char *written = text_close(&buffer);
        const char *rest = written;
        char *line = commands_take_line(&rest, &(int){0}, app_language);
        const char *at = line;
        Statement statement;
        if (strcmp(rest, "seed = 1\n") != 0 ||
            !statement_read(&statement, &at, app_language, FROM_FILE, &error) || *at ||
            !edit_run(&edit, &statement, &error) ||
            settings_get(&edit.waiting.values, id) != settings_get(&settings, id))
            fail_msg("%s was written as %s", settings_get(&settings, id), written);
        free(line);
        free(written);
    }
}

TEST(errors_keep_their_lines)
{
    assert_contains(refusal_of("bad", "edges = a-b,\n\nb-c\nbta = 2"), "bad:4: ");
    assert_contains(refusal_of("bad", "seed = 2\nmatrix = [[1,0],\n[0,1]\nseed = 3"), "bad:2: ");
    assert_contains(refusal_of("bad", "edges = a-b,\nsead = 3"), "bad:2: ");
    assert_contains(refusal_of("bad.md", "# A\n\n```metastab\nedges = a-b,\n b-c\nq = x\n```\n"),
                    "bad.md:6: ");
}

TEST(a_long_value_is_pasted_undone_saved_and_resumed)
{
    TextBuffer buffer;
    FILE *out = text_open(&buffer);
    for (int i = 0; i < 6000; i++)
        fprintf(out, "%sv%d v%d 0.125", i ? "\n" : "", i % 11, (i + 1) % 11);
    char *edges = text_close(&buffer);
    App *app = open_text("n = 30");
    press(app, ":edges Space");
    app_paste(app, edges);
    press(app, "Enter B u u U");
    assert_string_equal(text_of(app, "edges"), edges);
    assert_saved_whole(app);
    assert_true(app_save_resume(app, &(Error){0}));
    App *resumed = open_with((AppOptions){.resume = true});
    assert_string_equal(text_of(resumed, "edges"), edges);
    press(resumed, ":edges= Tab");
    assert_string_equal(app_screen(resumed)->prompt.text + strlen("edges="), edges);
    app_free(resumed);
    app_free(app);
    free(edges);
}

TEST(the_picture_follows_the_prompt_and_esc_takes_it_back)
{
    App *app = open_text("edges = a-b, b-c"), *untouched = open_text("edges = a-b, b-c");
    press(app, "B run:500 u run:500 :edges=p-q");
    press(untouched, "B run:500 u run:500");
    assert_string_equal(text_of(app, "edges"), "p-q");
    press(app, "run:300 ,r-");
    assert_string_equal(text_of(app, "edges"), "p-q");
    assert_contains(message_of(app), "edges");
    assert_false(app_screen(app)->message_is_error);
    press(app, "q run:300");
    assert_string_equal(text_of(app, "edges"), "p-q,r-q");
    assert_string_equal(message_of(app), "");
    remove("metastab/resume.md");
    assert_true(app_save_resume(app, &(Error){0}));
    assert_contains(file_text("metastab/resume.md"), "edges = a-b, b-c\n");
    press(app, "Esc");
    assert_same_picture(app, untouched);
    press(app, "U");
    assert_true(chain_of(app, 0)->model.beta > 1);
    app_free(untouched);
    app_free(app);
}

TEST(tab_offers_the_formula_and_then_the_names)
{
    App *app = open_text("potential = double-well");
    press(app, ":potential= Tab +x/5");
    assert_string_equal(text_of(app, "potential"), "(x^2-1)^2 + h*x+x/5");
    assert_within(chain_of(app, 0)->model.beta, 8, 0);
    press(app, "Enter");
    assert_contains(app_screen(app)->toast.text, "V double-well →");
    press(app, "u :potential= Tab Tab Tab");
    assert_string_equal(app_screen(app)->prompt.text, "potential=triple-well");
    press(app, "Esc :potential=channel;sigma=0.1 Enter :potential= Tab");
    assert_contains(app_screen(app)->prompt.text, "< sigma)); scale = 0.1");
    app_free(app);
}

TEST(a_change_of_target_is_marked_by_the_new_one)
{
    App *app = open_text("potential = x^2; panels order");
    press(app, "run:500 :density=1<x<2 Enter run:2000");
    char *picture = picture_of(app);
    assert_contains(picture, "┊density 1<x<2");
    free(picture);
    app_free(app);
}

TEST(enter_is_one_step_of_undo)
{
    App *app = open_text(NULL), *direct = open_text(NULL);
    press(app, "run:200 :edges=a-b run:100 ,b-c run:100 Enter run:100");
    press(direct, "run:200");
    command(direct, "edges=a-b,b-c");
    press(direct, "run:100");
    assert_same_picture(app, direct);
    press(app, "u");
    press(direct, "u");
    assert_true(app_screen(app)->story);
    assert_same_picture(app, direct);
    app_free(direct);
    app_free(app);
}

TEST(a_live_app_shows_it_without_another_key)
{
    put_file("scene", "edges = a-b; pause");
    App *app = app_new(&(AppOptions){.source = "scene", .threads = 1}, &(Error){0});
    press(app, ":edges=cycle(5)");
    for (app_update(app, 0); strcmp(text_of(app, "edges"), "cycle(5)") != 0; app_update(app, 0)) {
        int descriptors[APP_DESCRIPTORS];
        struct pollfd watched[APP_DESCRIPTORS];
        const int count = app_descriptors(app, descriptors);
        for (int i = 0; i < count; i++)
            watched[i] = (struct pollfd){.fd = descriptors[i], .events = POLLIN};
        assert_true(poll(watched, (nfds_t)count, 60000) > 0);
    }
    press(app, "Esc");
    assert_string_equal(text_of(app, "edges"), "a-b");
    app_free(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_runs_on_until_a_command),
        cmocka_unit_test(any_value_is_read_back_as_it_was_written),
        cmocka_unit_test(errors_keep_their_lines),
        cmocka_unit_test(a_long_value_is_pasted_undone_saved_and_resumed),
        cmocka_unit_test(the_picture_follows_the_prompt_and_esc_takes_it_back),
        cmocka_unit_test(tab_offers_the_formula_and_then_the_names),
        cmocka_unit_test(a_change_of_target_is_marked_by_the_new_one),
        cmocka_unit_test(enter_is_one_step_of_undo),
        cmocka_unit_test(a_live_app_shows_it_without_another_key),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

/* What an author writes reaches the screen, a handout and a saved scene. */
#include "tests/support/app_check.h"
#include "tests/support/seed.h"

#include "metastab/base/text.h"
#include "metastab/lesson/player.h"

#define BLOCK "```metastab\nmodel = valley; pause\n```\n"
#define DEFINITION "[paper]: https://example.org/a_b\n"

/* As typed, and as shown if that differs. No two of them pair up, in either order. The last
 * two change even in code. */
// clang-format off
static const char *const phrases[][2] = {
    {"2*beta*n"}, {"x**2 + y**2"}, {"a * b"}, {"(a+b)*(c+d)*e"}, {"π* and x^*, y^*."}, {"(*)"},
    {"file *.md"}, {"t_mix"}, {"x_{i}_{j}"}, {"a_1 b_2"}, {"a\\,b\\;c"}, {"set \\{x\\}"},
    {"C:\\notes"}, {"$a*b*c$"}, {"$\\|P\\| \\le \\beta_c$"}, {"$|x| _a_ *b* \\\\ &lt;$"},
    {"$\\{x\\}\\,\\!\\_$"}, {"$$[0,1](a.b) `c` <d>$$"}, {"\\(x\\_1\\)"}, {"\\[ \\pi *a* \\]"},
    {"R\u0302"}, {"x\u0304\u20D7"}, {"温\u0302度"}, {"ก\u0E34\u0E48"}, {"क\u093F"},
    {"\u1112\u1161\u11AB"}, {"a<b"}, {"a<b and c>d"}, {"<T>"}, {"R&D"}, {"a &nosuch; b"},
    {"E[X](t)"}, {"[0,1](x)"}, {"P[i][j]"}, {"note[^1]"}, {"~x~"}, {"wow!"}, {"%s%n"},
    {"&lt;&beta;&#960;", "<βπ"}, {"*very*", "very"}, {"**so _it_ is**,", "so it is,"},
    {"(*2*n*)", "(2*n)"}, {"***R\u0302***", "R\u0302"}, {"`*a*\\,&lt;`", "*a*\\,&lt;"},
    {"``a`b``", "a`b"}, {"\\*a\\* \\$5 \\[1\\]", "*a* $5 [1]"}, {"a<!-- b -->c", "ac"},
    {"[a *b*](https://example.org/(c)_d_ \"e\")", "a b"}, {"![plot](a.png)", "plot"},
    {"[see][Paper]", "see"}, {"10\u00A0000\u2009K", "10 000 K"}, {"a\x1b[2J\ab", "a\\x1b[2J\\x07b"},
};
// clang-format on

typedef struct {
    char typed[2048], shown[2048];
} Sample;

static void add(Sample *sample, const char *typed, const char *shown)
{
    text_append(sample->typed, sizeof sample->typed, "%s", typed);
    text_append(sample->shown, sizeof sample->shown, "%s", shown ? shown : typed);
}

static void add_phrases(Sample *sample, gsl_rng *random, int most, bool code)
{
    for (int left = (int)gsl_rng_uniform_int(random, most); left >= 0; left--) {
        const char *const *phrase =
            phrases[gsl_rng_uniform_int(random, LENGTH(phrases) - 2 * code)];
        add(sample, phrase[0], code ? NULL : phrase[1]);
        add(sample, left == 0 ? "" : most > 4 && gsl_rng_uniform(random) < 0.3 ? "\n" : " ", NULL);
    }
}

/* In a form, @ stands for phrases and = for the same in code. */
static void add_form(Sample *sample, gsl_rng *random)
{
    static const char *const forms[][2] = {
        {"@", "@"},
        {"@", "@"},
        {"8. @\n9. @\n   * @\n     1) @\n1. @", "8.@9.@•@1)@10.@"},
        {"| @ | @ |\n|:-|-:|\n| @ | @ | @ |", "@│@┼@│@│@"},
        {"@\n@ | @\n--- | ---\n@ | @\n@", "@@│@┼@│@@"},
        {"```r\n=\n\n\t=\n```", "=="},
    };
    const char *const *form = forms[gsl_rng_uniform_int(random, LENGTH(forms))];
    const char *typed = form[0], *shown = form[1];
    for (;; typed++, shown++) {
        const int lengths[] = {(int)strcspn(typed, "@="), (int)strcspn(shown, "@=")};
        text_append(sample->typed, sizeof sample->typed, "%.*s", lengths[0], typed);
        text_append(sample->shown, sizeof sample->shown, "%.*s", lengths[1], shown);
        typed += lengths[0];
        shown += lengths[1];
        if (!*typed)
            return;
        add_phrases(sample, random, form[0][1] ? 2 : 12, *typed == '=');
    }
}

/* Without what wrapping and lining up add. It lasts until the next call but one. */
static const char *squeezed(const char *text)
{
    static char buffers[2][8192];
    static int turn;
    char *out = buffers[turn = !turn];
    size_t used = 0;
    for (; *text && used + 1 < sizeof buffers[0]; text++)
        if (!strncmp(text, "─", 3) || !strncmp(text, "▌", 3))
            text += 2;
        else if (!strchr(" \n", *text))
            out[used++] = *text;
    out[used] = '\0';
    return out;
}

/* The rows between the caption's heading, which is T, and the footer. */
static void assert_shown(App *app, const char *shown, const char *typed)
{
    char *picture = picture_of(app), *caption = strstr(picture, "\n▌ T");
    assert_non_null(caption);
    *strstr(caption, "\n PgDn") = '\0';
    if (strcmp(squeezed(caption + 1 + strcspn(caption + 1, "\n")), squeezed(shown)) != 0)
        fail_msg("%s\nis shown as%s\nand not as\n%s", typed, caption, shown);
    free(picture);
}

static const char *handout_of(const char *source, bool answers)
{
    Error error = {0};
    App *app = app_new(&(AppOptions){.source = source, .offline = true, .threads = 1}, &error);
    if (!app || !lesson_handout(app_player(app), "sheet.md", answers, &error))
        fail_msg("%s", error.message);
    app_free(app);
    return file_text("sheet.md");
}

/* Byte for byte, but for the phrase with control characters. */
static void assert_printed(const char *sheet, const char *typed)
{
    const char *const *control = phrases[LENGTH(phrases) - 1];
    char expected[4096] = "\n\n";
    for (const char *at; (at = strstr(typed, control[0])); typed = at + strlen(control[0]))
        text_append(expected, sizeof expected, "%.*s%s", (int)(at - typed), typed, control[1]);
    text_append(expected, sizeof expected, "%s\n\n", typed);
    assert_contains(sheet, expected);
}

TEST(a_random_caption_reaches_the_screen_the_handout_and_a_saved_scene_whole)
{
    enum { PAGES = 200 };
    static Sample samples[PAGES];
    static char lesson[1 << 17] = "# T\n" BLOCK;
    gsl_rng *random = seeded_random(0);
    for (Sample *sample = samples; sample < samples + PAGES; sample++) {
        add_form(sample, random);
        add(sample, "\n\nand\n\n", NULL);
        add_form(sample, random);
        text_append(lesson, sizeof lesson, "\n%s\n\n---\n", sample->typed);
    }
    gsl_rng_free(random);
    text_append(lesson, sizeof lesson, DEFINITION);
    App *app = open_text(lesson);
    const char *sheet = handout_of("scene", false);
    for (const Sample *sample = samples; sample < samples + PAGES; sample++) {
        assert_shown(app, sample->shown, sample->typed);
        assert_printed(sheet, sample->typed);
        if ((sample - samples) % 5 == 0) {
            remove("saved.md");
            command(app, "save saved.md");
            App *saved = open_with((AppOptions){.source = "saved.md"});
            assert_shown(saved, sample->shown, sample->typed);
            app_free(saved);
        }
        press(app, "PgDn");
    }
    app_free(app);
}

/* A case is the page as typed, its caption, and its note if it has one. */
static void assert_pages(const char *const cases[][3], int count)
{
    for (int i = 0; i < count; i++) {
        char lesson[512];
        snprintf(lesson, sizeof lesson, "# T\n%s\n" BLOCK, cases[i][0]);
        App *app = open_text(lesson);
        const char *caption = app_screen(app)->caption.text;
        assert_string_equal(caption ? caption : "", cases[i][1]);
        assert_string_equal(player_page(app_player(app))->notes.plain,
                            cases[i][2] ? cases[i][2] : "");
        assert_string_equal(chain_of(app, 0)->model.type->name, "valley");
        app_free(app);
    }
}

TEST(lists_nest_tables_line_up_and_text_that_looks_like_markup_stays)
{
    static const char *const cases[][3] = {
        {"1. left\n2. right\n   - why?\n3. neither", "1. left\n2. right\n   • why?\n3. neither"},
        {"| σ | wait |\n| --- | --: |\n| 0.25 | 4,145 |\n| 温 | 159,281 |\n| P(A\\|B) | a | b",
         "σ      │    wait\n───────┼────────\n0.25   │   4,145\n温     │ 159,281\nP(A|B) │       a "
         "│ b"},
        {"$$\na\n+ b\n- c\n> d\n=\n$$", "$$ a + b - c > d = $$"},
        {"$5 or *even* $6", "$5 or even $6"},
        {"[0,1]: interval\n\n[^1]: a.note", "[0,1]: interval\n[^1]: a.note"},
        {"<!-- a -->b\n\n<div>\nc", "b\n<div> c"},
        {"a  \nb\\\nc\n- > 3", "a\nb\nc\n• > 3"},
        {"````\n```metastab\n  n = 3\n```\n````", "```metastab\n  n = 3\n```"},
    };
    assert_pages(cases, LENGTH(cases));
}

TEST(tex_over_several_lines_stays_whole_in_every_form)
{
    static const char *const forms[][2] = {{"$$\n", "\n$$"}, {"\\[\n", "\n\\]"},
                                           {"\\[", "\\]"},   {"\\(", "\\)"},
                                           {"$", "$"},       {"\\begin{align}", "\\end{align}"}};
    static const char *const bodies[] = {"P(\\tau\n> t)", "1\n- p\n+ q\n* r", "a\n=\nb\n>\nc\n-\nd",
                                         "x^2\n1. y",
                                         "a &= \\begin{cases} b \\\\ c \\! \\end{cases}\n> *d*"};
    for (int i = 0; i < LENGTH(forms) * LENGTH(bodies); i++) {
        const char *const *form = forms[i % LENGTH(forms)];
        char tex[128], shown[128], typed[512] = "";
        snprintf(tex, sizeof tex, "%s%s%s", form[0], bodies[i / LENGTH(forms)], form[1]);
        text_append(typed, sizeof typed, "%s\n> ", tex);
        for (size_t at = 0; at <= strlen(tex); at++) {
            shown[at] = (char)(tex[at] == '\n' ? ' ' : tex[at]);
            text_append(typed, sizeof typed, "%.1s%s", tex + at, tex[at] == '\n' ? "> " : "");
        }
        assert_pages((const char *const[][3]){{typed, shown, shown}}, 1);
        if (i % LENGTH(bodies) == 0)
            assert_printed(handout_of("scene", false), tex);
    }
}

TEST(prices_and_stray_marks_swallow_no_structure)
{
    static const char *const cases[][3] = {
        {"costs $5\n> note: $6", "costs $5", "note: $6"},
        {"costs $5\n> or 6$ there", "costs $5", "or 6$ there"},
        {"$5 a \\beta\n> see $x$", "$5 a \\beta", "see $x$"},
        {"a $ sign\n> see ($x$)", "a $ sign", "see ($x$)"},
        {"- df$x\n- df$y", "• df$x\n• df$y"},
        {"- 5$, or\n- 6$.", "• 5$, or\n• 6$."},
        {"`$a`\n> b$", "$a", "b$"},
        {"$\\alpha\n\n> b$", "$\\alpha", "b$"},
        {"> $\\alpha\n>\n> - b$", "", "$\\alpha\n• b$"},
        {"$$a\n```\nb\n```\n> c$$", "$$a\nb", "c$$"},
        {"<!-- $a -->\n> b$", "", "b$"},
        {"\\[see the\nbook\\]", "[see the book]"},
    };
    assert_pages(cases, LENGTH(cases));
    App *app = open_text("# $a\n> b$\n" BLOCK "\\[ c\n# d \\]\n$$e\n***\nf$$");
    assert_string_equal(player_page(app_player(app))->notes.plain, "b$");
    assert_int_equal(app_player(app)->lesson->page_count, 3);
    app_free(app);
}

TEST(emphasis_pairs_with_its_own_partner)
{
    static const char *const cases[][3] = {
        {"*a*/*b*, **c**/**d**", "a/b, c/d"},
        {"*n*=30, 2*σ*", "n=30, 2*σ*"},
        {"*p*<0.05 and *q*≤_r_", "p<0.05 and q≤r"},
        {"the *n*th, 2*σ* and *m*", "the *n*th, 2*σ* and m"},
        {"**2*n is** _a t_mix b_ *x^* y*", "2*n is a t_mix b x^* y"},
    };
    assert_pages(cases, LENGTH(cases));
}

TEST(only_a_whole_definition_makes_a_link)
{
    static const char *const cases[][3] = {
        {"See [2].\n\n[2]: J.Smith, A book, 2020", "See [2].\n[2]: J.Smith, A book, 2020"},
        {"See [2].\n[2]: a.org", "See [2]. [2]: a.org"},
        {"See [2], [3].\n\n[2]: a.org \"A book\"\n[3]: b.org", "See 2, 3."},
    };
    assert_pages(cases, LENGTH(cases));
}

TEST(a_footnote_goes_once_wherever_it_is_cited)
{
#define FOOTNOTE "[^mps]: Mangoubi\net al., [paper]\n\n    More.\n"
    App *app = open_text("# T\n```metastab\npredict\n```\nWhich?[^mps]\n\n---\n"
                         "Left.[^why]\n\n" DEFINITION "\n" FOOTNOTE
                         "\n[^why]: Deeper.\n\n<!--\n[^mps]: Deeper.\n-->\n");
    command(app, "save cited.md");
    app_free(app);
    assert_contains(file_text("cited.md"), "\n\n" FOOTNOTE "\n" DEFINITION);
    const char *sheet = handout_of("scene", false);
    assert_contains(sheet, "\n\n" FOOTNOTE "\n" DEFINITION);
    assert_null(strstr(sheet, "Deeper"));
    const char *first = strstr(handout_of("scene", true), FOOTNOTE);
    assert_true(first && !strstr(first + 1, FOOTNOTE));
}

#define WHOLE_BLOCK                                                                                \
    "```metastab\nformat 1\nmodel = valley\nseed = 1\n\npanels histogram\nfocus 1\n```\n"

TEST(tex_is_unescaped_once_and_only_where_version_0_1_saved_it)
{
    static const char *const cases[][3] = {
        {"# T\n\nWow\\! $\\\\mathbb{E}\\[\\\\tau\\_c\\]$ `$\\\\a$`\n\n" WHOLE_BLOCK
         "\n> $a \\\\\\\\ b$\n",
         "Wow! $\\mathbb{E}[\\tau_c]$ $\\\\a$", "$a \\\\ b$"},
        {"# T\n\n" WHOLE_BLOCK "\n> - $\\\\\\#S$\n", "", "• $\\#S$"},
        {"# T\n$\\#S$, $a \\\\ b$\n\n```metastab\nformat 1\n```\n", "$\\#S$, $a \\\\ b$", ""},
        {"## T\n\n$\\#S$\n\n" WHOLE_BLOCK, "$\\#S$", ""},
        {"# T\n\n$\\#S$\n\n" WHOLE_BLOCK "\nMore\n", "$\\#S$\nMore", ""},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        put_file("old.md", cases[i][0]);
        for (int edition = 0; edition < 3; edition++) {
            App *app = open_with((AppOptions){.source = "old.md"});
            assert_string_equal(player_page(app_player(app))->caption.plain, cases[i][1]);
            assert_string_equal(player_page(app_player(app))->notes.plain, cases[i][2]);
            press(app, ":save Space old.md Enter y");
            assert_string_not_equal(file_text("old.md"), cases[i][0]);
            app_free(app);
        }
    }
}

TEST(html_comments_and_examples_open_as_they_did_in_version_0_1)
{
    static const char *const cases[][3] = {
        {"<div>\nLook.\n</div>\n---\n\nnext", "<div> Look. </div> ---\nnext"},
        {"<!-- a <!-- b -->\nc", "c"},
        {"So:\n\n    ```metastab\n    n = 3\n    ```\n    ```metastab\n",
         "So:\n```metastab\nn = 3\n```\n```metastab"},
        {"> ~~~\n> ```metastab\n> ```\n> ~~~", "", "```metastab\n```"},
    };
    assert_pages(cases, LENGTH(cases));
    App *app = open_text("# T\n" BLOCK "<pre>\na\n</pre>\n---\nb\n\n<!-- to be continued\n");
    press(app, "PgDn");
    assert_string_equal(player_page(app_player(app))->caption.plain, "b");
    app_free(app);
}

TEST(a_handout_holds_all_that_stands_round_the_pages_as_it_was_typed)
{
#define FRONT "---\nheader-includes: \\newcommand{\\E}{E}\n---\n"
    put_file("whole.md", FRONT "By *me*\n\n# $a_1$\u00A0*b*\n\n1.  $\\E$\n\n> Aside\n\n"
                               "## 2*n*m\n" BLOCK "> $\\,$ [paper]\n\n<!-- secret -->\n" DEFINITION
                               "\n~~~~\nopen");
    const char *sheet = handout_of("whole.md", true);
    assert_contains(sheet, "\n\n" DEFINITION);
    assert_contains(sheet,
                    FRONT "\n# $a_1$\u00A0*b*\n\nBy *me*\n\n1.  $\\E$\n\n> Aside\n\n## 1. 2*n*m\n\n"
                          "~~~~\nopen\n~~~~\n\n> $\\,$ [paper]\n\n");
    assert_null(strstr(handout_of("whole.md", false), "Aside"));
}

/* pandoc 2.17 takes the first seven for metadata, and not the rest. */
TEST(front_matter_is_what_pandoc_takes_for_it)
{
    static const struct {
        const char *top;
        int scenes;
    } cases[] = {
        {"---\ntitle: x\n---\n", 1},
        {"\n--- \n# a comment\nauthor:\n- a\n\ndate: x\n...\n", 1},
        {"---\n{a: 1}\n---\n", 1},
        {"---\n  a: 1\n---\n", 1},
        {"---\n---\n", 1},
        {"---\nabstract: |\n  ```r\n  x\n  ```\n---\n", 1},
        {"---\ntitle: \"a\nb\"\nkeys: [c,\nd\n]\nabstract: e\n  f\n---\n", 1},
        {"---\n# First\n\nQuestion: which?\n\nVote.\n\n> Left.\n\n---\n", 2},
        {"---\n# First\n\nQuestion: \"which?\"\n\n- left\n\n---\n", 2},
        {"---\n\n# First\n" BLOCK "\n---\n", 2},
        {"---\n# First\n" BLOCK "\n---\n", 2},
        {"---\n# First\nNote: this\n" BLOCK "\n---\n", 2},
        {"---\n# First\n\nOne.\n\n---\n", 2},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        char lesson[512];
        snprintf(lesson, sizeof lesson, "%s\n# Last\nText\n" BLOCK, cases[i].top);
        App *app = open_text(lesson);
        assert_int_equal(app_screen(app)->caption.scene_count, cases[i].scenes);
        app_free(app);
    }
}

TEST(a_lesson_without_headings_keeps_its_later_pages)
{
    App *app = open_text("One\n" BLOCK "\n---\nTwo\n");
    press(app, "PgDn");
    assert_string_equal(app_screen(app)->caption.text, "Two");
    app_free(app);
}

TEST(no_block_is_skipped_unannounced)
{
    static const char *const cases[][2] = {
        {"# B\n    ```metastab\n    n = 3\n    ```\n", "bad.md:6: the block is indented"},
        {"text\n\t```metastab\n", "bad.md:6: the block is indented"},
        {"- a\n\n  ```metastab\n  ```\n", "bad.md:7: the block is inside"},
        {"```r\nx\n\n# B\n" BLOCK, "bad.md:9: the block before this one is still open"},
        {"```metasatb\nn = 3\n```\n", "bad.md:5: the block is misnamed"},
        {"'''metastab\nn = 3\n'''\n", "bad.md:5: a block begins with three"},
        {"<!-- later\n\n# B\n" BLOCK "<!-- seed -->\n", "bad.md:5: the comment is never closed"},
        {"<!-- later\n\n# B\nb <!-- seed -->\n", "bad.md:5: the comment is never closed"},
        {"~~~r\nx\n```\n\n# B\n" BLOCK, "bad.md:5: the block is never closed"},
        {"~~~r\nx\n```\n\n# B\nb\n", "bad.md:5: the block is never closed"},
        {"~~~r\n```\n" BLOCK "~~~r\n~~~\n", "bad.md:7: the block before this one is still open"},
        {"<!-- later\n\n# B\n" BLOCK, "bad.md:5: the comment is never closed"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        char lesson[512];
        snprintf(lesson, sizeof lesson, "# A\n" BLOCK "%s", cases[i][0]);
        const char *message = refusal_of("bad.md", lesson);
        assert_contains(message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_caption_reaches_the_screen_the_handout_and_a_saved_scene_whole),
        cmocka_unit_test(lists_nest_tables_line_up_and_text_that_looks_like_markup_stays),
        cmocka_unit_test(tex_over_several_lines_stays_whole_in_every_form),
        cmocka_unit_test(prices_and_stray_marks_swallow_no_structure),
        cmocka_unit_test(emphasis_pairs_with_its_own_partner),
        cmocka_unit_test(only_a_whole_definition_makes_a_link),
        cmocka_unit_test(a_footnote_goes_once_wherever_it_is_cited),
        cmocka_unit_test(tex_is_unescaped_once_and_only_where_version_0_1_saved_it),
        cmocka_unit_test(html_comments_and_examples_open_as_they_did_in_version_0_1),
        cmocka_unit_test(a_handout_holds_all_that_stands_round_the_pages_as_it_was_typed),
        cmocka_unit_test(front_matter_is_what_pandoc_takes_for_it),
        cmocka_unit_test(a_lesson_without_headings_keeps_its_later_pages),
        cmocka_unit_test(no_block_is_skipped_unannounced),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

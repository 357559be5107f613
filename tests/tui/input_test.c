#include "tests/support/check.h"

#include "metastab/base/text.h"
#include "metastab/tui/input.h"

static InputParser input;
static char events[2 * PASTE_BYTES];

static void describe(void *context __attribute__((unused)), const InputEvent *event)
{
    static const char *const actions[] = {"press", "drag", "release", "up", "down"};
    const MouseEvent mouse = event->mouse;
    if (event->kind == INPUT_MOUSE)
        text_append(events, sizeof events, "%s(%d,%d) ", actions[mouse.action], mouse.column,
                    mouse.row);
    else if (event->kind == INPUT_CURSOR)
        text_append(events, sizeof events, "cursor(%d) ", event->column);
    else if (event->kind == INPUT_REPORT)
        text_append(events, sizeof events, "report(%s) ", event->text);
    else if (event->kind == INPUT_PASTE)
        text_append(events, sizeof events, "paste(%s) ", event->text);
    else
        text_append(events, sizeof events, "%s ", event->kind == INPUT_KEY ? event->text : "reply");
}

static void begin(void)
{
    input = (InputParser){.receive = describe};
    events[0] = '\0';
}

static void feed(const char *bytes, Seconds now)
{
    input_expire(&input, now);
    input_feed(&input, bytes, strlen(bytes), now);
}

/* Wherever the link cuts them in two. */
static void assert_reads(const char *bytes, const char *expected)
{
    for (size_t cut = 0; bytes[cut]; cut++) {
        begin();
        input_feed(&input, bytes, cut, 0);
        feed(bytes + cut, 0.001);
        input_expire(&input, 10);
        assert_string_equal(events, expected);
    }
}

TEST(characters_and_control_keys_have_names)
{
    assert_reads("bB{ \t\r\n\177\b\001\027",
                 "b B { Space Tab Enter Enter Backspace Backspace C-a C-w ");
    assert_reads("β−😀", "β − 😀 ");
    assert_reads("\316b\377\200\200q", "b q ");
}

TEST(every_family_of_terminals_gives_the_same_keys)
{
    assert_reads("\033[A\033OA", "Up Up ");
    assert_reads("\033[H\033OH\033[1~\033[7~", "Home Home Home Home ");
    assert_reads("\033OP\033[11~\033[[A", "F1 F1 F1 ");
    assert_reads("\033[Z\033OM\033[3~", "BackTab Enter Delete ");
}

TEST(a_clicker_is_understood)
{
    assert_reads("\033[6~\033[5~\033[15~\033[15;2~\033[[E.\033", "PgDn PgUp F5 F5 F5 . Esc ");
}

TEST(a_key_with_a_modifier_is_not_the_plain_key)
{
    assert_reads("\033b\033q\033\177\033\r\033и\033\002b",
                 "M-b M-q M-Backspace M-Enter M-и M-C-b b ");
    assert_reads("\033\033[C\033\033[6~\033\033OPb", "M-Right M-PgDn M-F1 b ");
    assert_reads("\033[1;5A\033[1;3C\033[6;5~\033[1;2P\033O5D\033[3;3~\033[27;3;113~", "");
}

TEST(escape_is_not_lost_to_what_follows_it)
{
    assert_reads("\033\033[0n\033\033[<0;1;1M", "Esc reply Esc press(0,0) ");
    assert_reads("\033\033:\033\033\033", "Esc Esc : Esc Esc Esc ");
    assert_reads("\033\033", "Esc Esc ");
}

TEST(the_cursors_position_is_no_key)
{
    assert_reads("\033[1;2R\033[1;3R\033OR", "cursor(1) cursor(2) F3 ");
}

TEST(a_terminals_answers_are_no_keys)
{
    assert_reads("\033P>|kitty(0.26.5)\033\\b\033_Gi=1;OK\033\\",
                 "report(P>|kitty(0.26.5)) b report(_Gi=1;OK) ");
    assert_reads("\033[?62;4c\033[6;44;22t\033[?1;0;256S",
                 "report([?62;4c) report([6;44;22t) report([?1;0;256S) ");
    assert_reads("\033]11;rgb:0/0/0\ab\033P1$r\033[A", "report(]11;rgb:0/0/0) b report(P1$r) Up ");
    assert_reads("\033\033P>|foot\033\\", "Esc report(P>|foot) ");
    assert_reads("\033Pb\033_\033]", "M-P b M-_ M-] ");
    begin();
    input.answers_until = 1;
    const char *answer = "\033_Gi=1;OK\033\\";
    for (int i = 0; answer[i]; i++)
        feed((char[]){answer[i], '\0'}, 0.3 * i);
    assert_string_equal(events, "report(_Gi=1;OK) ");
}

TEST(unknown_sequences_are_not_keys)
{
    assert_reads("\033[I\033[>4;2m\033[57399u\033[99999999999999999999~\033[2$\033Oqb", "b ");
    assert_reads("\033[1;\033[B", "Down ");
    assert_reads("\033[12", "");
}

TEST(the_mouse_is_read_in_both_encodings)
{
    assert_reads("\033[<0;300;7M\033[<32;301;8M\033[<0;301;8m",
                 "press(299,6) drag(300,7) release(300,7) ");
    assert_reads("\033[<64;1;1M\033[<69;1;1M", "up(0,0) down(0,0) ");
    assert_reads("\033[M q!\033[M#\361!", "press(80,0) release(208,0) ");
    assert_reads("\033[<2;5;5M\033[<66;5;5M\033[<0;0;0M\033[<0;99999999999;1M", "");
}

TEST(a_paste_is_never_keys)
{
    assert_reads("\033[200~q\r\033[A\033[20\033\033[201~b", "paste(q\r\033[A\033[20\033) b ");
    assert_reads("\033[200~never ends", "paste(never ends) ");
    begin();
    feed("\033[200~", 0);
    for (int i = 0; i < PASTE_BYTES; i++)
        feed("qq", 0);
    feed("\033[201~b", 0);
    assert_int_equal(strlen(events), strlen("paste() b ") + PASTE_BYTES - 1);
}

TEST(a_lone_escape_is_settled_within_a_frame)
{
    begin();
    assert_true(isinf(input_deadline(&input)));
    feed("\033", 5);
    assert_true(input_deadline(&input) < 5.017);
    feed("[", 5.2);
    assert_string_equal(events, "Esc [ ");
}

TEST(a_reply_that_the_link_delays_midway_is_no_key)
{
    assert_reads("b\033[0nB", "b reply B ");
    begin();
    feed("\033", 0);
    feed("[0n\033[", 0.3);
    feed("0n", 0.6);
    assert_string_equal(events, "Esc reply reply ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_and_control_keys_have_names),
        cmocka_unit_test(every_family_of_terminals_gives_the_same_keys),
        cmocka_unit_test(a_clicker_is_understood),
        cmocka_unit_test(a_key_with_a_modifier_is_not_the_plain_key),
        cmocka_unit_test(escape_is_not_lost_to_what_follows_it),
        cmocka_unit_test(the_cursors_position_is_no_key),
        cmocka_unit_test(a_terminals_answers_are_no_keys),
        cmocka_unit_test(unknown_sequences_are_not_keys),
        cmocka_unit_test(the_mouse_is_read_in_both_encodings),
        cmocka_unit_test(a_paste_is_never_keys),
        cmocka_unit_test(a_lone_escape_is_settled_within_a_frame),
        cmocka_unit_test(a_reply_that_the_link_delays_midway_is_no_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

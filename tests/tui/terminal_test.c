/* The real program on a pseudo-terminal: its bytes, its keys and its signals. */
#include "tests/support/scratch.h"

#include "metastab/base/system.h"
#include "tests/support/pty.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

#define CLEAR "\033[2J"
#define PROGRAM "exec \"$METASTAB\" --threads 1"

static Pty pty;

static int finish(void **state __attribute__((unused)))
{
    pty_finish(&pty);
    return 0;
}

static void launch(const char *environment, const char *arguments)
{
    char command[256];
    snprintf(command, sizeof command, "export %s; " PROGRAM " %s", environment, arguments);
    pty_finish(&pty);
    pty_start(&pty, 80, 24, command);
}

static void open_with(const char *environment)
{
    launch(environment, "");
    if (!pty_await(&pty, "magnet") || !pty_await_frames(&pty, 5))
        fail_msg("no moving picture with %s", environment);
}

static void open_usual(void)
{
    open_with("TERM");
}

static void assert_ends_with_status(int status)
{
    assert_true(pty_await_end(&pty));
    assert_true(WIFEXITED(pty.status));
    assert_int_equal(WEXITSTATUS(pty.status), status);
}

static void assert_quits(void)
{
    pty_type(&pty, "q");
    assert_ends_with_status(0);
    assert_true(pty_modes_are_as_at_first(&pty));
}

static void assert_ended_by(int signal_number)
{
    assert_true(WIFSIGNALED(pty.status));
    assert_int_equal(WTERMSIG(pty.status), signal_number);
}

static bool wrote_unicode(void)
{
    for (size_t i = 0; i < pty.arrived; i++)
        if (pty.output[i] & 0x80)
            return true;
    return false;
}

/* The richest colours among the SGR sequences: 0, 8, 256 or 1 << 24. */
static int colours_written(void)
{
    if (pty_find(&pty, "38;2;") || pty_find(&pty, "38:2:"))
        return 1 << 24;
    if (pty_find(&pty, "38;5;"))
        return 256;
    for (int colour = 0; colour < 8; colour++)
        if (pty_find(&pty, (char[]){'\033', '[', '3', '0' + colour, 'm', '\0'}))
            return 8;
    return 0;
}

TEST(the_locale_decides_between_ascii_and_unicode)
{
    const struct {
        const char *environment;
        bool unicode;
    } cases[] = {
        {"LC_ALL=C", false},
        {"LANG=xx_XX.UTF-8", false},
        {"LANG=xx_XX LC_CTYPE=C.UTF-8", true},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        open_with(cases[i].environment);
        pty_type(&pty, "b?");
        assert_true(pty_await_frames(&pty, 1));
        assert_int_equal(wrote_unicode(), cases[i].unicode);
    }
}

TEST(wide_symbols_give_way_to_ascii)
{
    for (int wide = 0; wide <= 1; wide++) {
        launch("TERM", "");
        pty.wide_symbols = wide;
        assert_true(pty_await_frames(&pty, 5));
        /* Alt-F3, which looks like the answer of a wide terminal. */
        pty_type(&pty, "\033[1;3R:$");
        assert_true(pty_await(&pty, "$") && pty_await_frames(&pty, 1));
        pty_forget(&pty);
        pty_type(&pty, "\f");
        assert_true(pty_await(&pty, "magnet"));
        assert_int_equal(wrote_unicode(), !wide);
    }
}

TEST(names_fold_as_ascii_in_turkish)
{
    pty_start(&pty, 80, 24, "exec localedef -i tr_TR -f UTF-8 ./tr_TR.UTF-8");
    assert_true(pty_await_end(&pty));
    if (pty.status != 0)
        skip(); /* only glibc has the sources of its locales */
    open_with("LOCPATH=$PWD LANG=tr_TR.UTF-8");
    assert_true(wrote_unicode());
    pty_type(&pty, ":model Ising\rq");
    assert_ends_with_status(0);
    assert_non_null(strcasestr(scratch_read("metastab/resume.md", NULL), "model = ising"));
}

TEST(each_terminal_gets_the_colours_that_it_has)
{
    const struct {
        const char *environment;
        int colours;
    } cases[] = {
        {"NO_COLOR=1", 0},
        {"NO_COLOR=1 COLORTERM=truecolor", 0},
        {"TERM=vt100", 0},
        {"TERM=linux", 8},
        {"TERM=screen COLORTERM=truecolor", 8},
        {"NO_COLOR=", 256},
        {"TERM=screen-256color COLORTERM=truecolor STY=1", 256},
        {"TERM=xterm-unheard-of", 256},
        {"TERM=", 256},
        {"COLORTERM=truecolor", 1 << 24},
        {"TERM=xterm-unheard-of COLORTERM=24bit", 1 << 24},
        {"TERM=xterm-direct COLORTERM=truecolor", 1 << 24},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        open_with(cases[i].environment);
        if (colours_written() != cases[i].colours)
            fail_msg("%s gave %d colours", cases[i].environment, colours_written());
        assert_quits();
    }
}

TEST(without_a_usable_terminal_one_line_gives_the_remedy)
{
    const char *const cases[][3] = {
        {"TERM=dumb", "", "set TERM=xterm-256color"},
        {"TERM", "</dev/null", "input is not a terminal"},
        {"TERM", ">/dev/null", "output is not a terminal"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        launch(cases[i][0], cases[i][1]);
        assert_ends_with_status(STATUS_FAILED);
        assert_non_null(pty_find(&pty, cases[i][2]));
        assert_non_null(pty_find(&pty, "metastab render"));
        assert_null(pty_find(&pty, "\033"));
        assert_ptr_equal(pty_find(&pty, "\n"), pty.output + pty.arrived - 1);
    }
}

static void resize_and_await_repaint(int columns, int rows)
{
    pty_forget(&pty);
    pty_resize(&pty, columns, rows);
    assert_true(pty_await(&pty, CLEAR));
}

TEST(any_size_works_running_or_paused)
{
    const int sizes[][2] = {{1, 1}, {2, 60}, {200, 1}, {20, 6}, {0, 0}, {400, 100}, {1, 1}};
    open_usual();
    for (int paused = 0; paused <= 1; paused++) {
        for (int i = 0; i < LENGTH(sizes); i++)
            resize_and_await_repaint(sizes[i][0], sizes[i][1]);
        resize_and_await_repaint(80, 24);
        assert_true(pty_await(&pty, "magnet"));
        pty_type(&pty, " ");
    }
    resize_and_await_repaint(1, 1);
    assert_quits();
}

TEST(ctrl_c_ends_it_and_ctrl_s_does_not_freeze_it)
{
    open_usual();
    pty_type(&pty, "\023");
    assert_true(pty_await_frames(&pty, 10));
    pty_type(&pty, "\003");
    assert_true(pty_await_end(&pty));
    assert_ended_by(SIGINT);
}

TEST(it_ends_when_the_terminal_closes_even_under_nohup)
{
    for (int paused = 0; paused <= 1; paused++) {
        open_with("TERM; trap '' HUP");
        pty_type(&pty, paused ? " " : "");
        pty_hang_up(&pty);
        assert_true(pty_await_end(&pty));
    }
}

/* Stops answering, until the program gives up on a reply and sends a frame all the same. It then
 * waits again. Returns the frames of the first half second. */
static Count fall_behind(void)
{
    const Count before = pty.frames;
    Count early = 0;
    pty.mute = true;
    for (const Seconds since = clock_now(); clock_now() < since + 0.5;) {
        early = pty.frames - before;
        assert_true(pty_await_frames(&pty, 1));
    }
    return early;
}

TEST(a_stalled_reader_does_not_hold_off_a_signal)
{
    open_usual();
    fall_behind();
    tcflow(pty.slave, TCOOFF);
    pty_type(&pty, "\f");
    /* From reading that key it goes straight into a write, unless it is in one already. */
    pty_await_read(&pty, 2);
    assert_int_equal(poll(&(struct pollfd){.fd = pty.slave, .events = POLLOUT}, 1, 0), 0);
    kill(pty.pid, SIGTERM);
    assert_true(pty_await_end_stalled(&pty));
    assert_ended_by(SIGTERM);
    assert_true(pty_modes_are_as_at_first(&pty));
}

TEST(steady_running_never_clears_and_a_pause_is_silent)
{
    open_with("COLORTERM=truecolor");
    assert_null(pty_find(&pty, "\033]"));
    pty_forget(&pty);
    pty_type(&pty, "b");
    assert_true(pty_await_frames(&pty, 30));
    assert_null(pty_find(&pty, CLEAR));
    assert_null(pty_find(&pty, "\033]"));
    pty_type(&pty, " ");
    assert_true(pty_await_rest(&pty));
    pty_type(&pty, "\f");
    assert_true(pty_await(&pty, CLEAR));
}

TEST(the_palette_is_never_rewritten)
{
    open_usual();
    assert_quits();
    assert_null(pty_find(&pty, "\033]"));
}

TEST(a_terminal_that_never_answers_still_moves)
{
    launch("TERM", "");
    pty.mute = true;
    assert_true(pty_await_frames(&pty, 20));
    assert_int_equal(pty.probes, 1);
    assert_quits();
}

TEST(frames_wait_for_a_terminal_that_falls_behind)
{
    open_usual();
    const Count before = pty.frames;
    assert_in_range(fall_behind(), 0, 4);
    for (Count frame = before; frame < pty.frames; frame++)
        pty_type(&pty, REPLY);
    pty.mute = false;
    assert_true(pty_await_frames(&pty, 10));
}

TEST(a_late_reply_does_not_reach_the_shell)
{
    open_usual();
    pty.mute = true;
    const Count answered = pty.probes;
    pty_forget(&pty);
    assert_true(pty_await(&pty, PROBE));
    pty_type(&pty, "q");
    assert_true(pty_await(&pty, "?1000l"));
    /* The replies come only once it is reading what is left. */
    pty_type(&pty, "x");
    pty_await_read(&pty, 1);
    for (Count probe = answered; probe < pty.probes; probe++)
        pty_type(&pty, REPLY);
    assert_ends_with_status(0);
    struct termios modes = pty.first_modes;
    modes.c_lflag &= ~(tcflag_t)ICANON;
    tcsetattr(pty.slave, TCSANOW, &modes);
    char first = 0;
    pty_type(&pty, "$");
    assert_int_equal(read(pty.slave, &first, 1), 1);
    assert_int_equal(first, '$');
}

TEST(alt_q_does_not_quit_and_alt_b_keeps_the_prompt)
{
    open_usual();
    pty_type(&pty, "\033q:37\033bn = \rq");
    assert_ends_with_status(0);
    assert_contains(scratch_read("metastab/resume.md", NULL), "\nn = 37\n");
}

TEST(escape_a_paste_and_strange_keys_never_quit)
{
    open_usual();
    pty_type(&pty, "\033\033\033[200~q\rq\033[201~\033[1;5q\033Oq\033\033");
    assert_true(pty_await_frames(&pty, 10));
    pty_type(&pty, ":@");
    assert_true(pty_await(&pty, "@"));
}

int main(void)
{
#define CASE(name) cmocka_unit_test_teardown(name, finish)
    const struct CMUnitTest tests[] = {
        CASE(the_locale_decides_between_ascii_and_unicode),
        CASE(wide_symbols_give_way_to_ascii),
        CASE(names_fold_as_ascii_in_turkish),
        CASE(each_terminal_gets_the_colours_that_it_has),
        CASE(without_a_usable_terminal_one_line_gives_the_remedy),
        CASE(any_size_works_running_or_paused),
        CASE(ctrl_c_ends_it_and_ctrl_s_does_not_freeze_it),
        CASE(it_ends_when_the_terminal_closes_even_under_nohup),
        CASE(a_stalled_reader_does_not_hold_off_a_signal),
        CASE(steady_running_never_clears_and_a_pause_is_silent),
        CASE(the_palette_is_never_rewritten),
        CASE(a_terminal_that_never_answers_still_moves),
        CASE(frames_wait_for_a_terminal_that_falls_behind),
        CASE(a_late_reply_does_not_reach_the_shell),
        CASE(alt_q_does_not_quit_and_alt_b_keeps_the_prompt),
        CASE(escape_a_paste_and_strange_keys_never_quit),
    };
#ifdef __SANITIZE_THREAD__
    /* ThreadSanitizer holds a signal back until the write returns. The other builds run it. */
    cmocka_set_skip_filter("a_stalled_reader_*");
#endif
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}

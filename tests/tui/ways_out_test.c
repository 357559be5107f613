/* The real program as a job of a shell: by every way out, the terminal is as it was. */
#include "tests/support/scratch.h"
#include "tests/support/seed.h"

#include "tests/support/modes.h"
#include "tests/support/pty.h"

#include <signal.h>

enum { SIGNALLED = 128, ROUNDS_A_WAY = 8, ROUNDS_A_SIGNAL = 3 };

/* It reports the status of each line that it is given, and itself changes no mode. */
#define SHELL_LOOP                                                                                 \
    "set -m; trap : INT; echo '<0>'; while read -r line; do eval \"$line\"; echo \"<$?>\"; done"
#define JOB                                                                                        \
    "ASAN_OPTIONS=handle_segv=0:handle_sigbus=0:handle_sigfpe=0 "                                  \
    "sh -c 'echo $$ >pid; exec \"$METASTAB\" --threads 1 --n 12'"

static Pty pty;
static gsl_rng *draws;
static char circumstances[256];

static int below(int limit)
{
    return (int)gsl_rng_uniform_int(draws, limit);
}

static void require(bool holds, const char *fault)
{
    if (!holds)
        fail_msg("%s: %s", circumstances, fault);
}

static void await_shell(int status)
{
    char report[16];
    snprintf(report, sizeof report, "<%d>", status);
    require(pty_await(&pty, report), report);
    const char *changed = modes_left_changed(pty.output, pty.arrived);
    require(!changed, changed);
    require(pty_modes_are_as_at_first(&pty), "the line discipline");
    pty_forget(&pty);
}

static void resize(void)
{
    const int columns = 1 + below(100), rows = below(4) ? 1 + below(100) : 0;
    pty_resize(&pty, columns, rows);
}

static void open_shell(const char *way)
{
    static const char *const terminals[] = {
        "xterm-256color", "xterm", "xterm-direct", "tmux-256color", "screen",
        "rxvt-unicode",   "linux", "vt100",        "unheard-of",
    };
    const char *terminal = terminals[below(LENGTH(terminals))];
    const char *promise = below(3) ? "" : "truecolor";
    char command[512];
    snprintf(command, sizeof command, "export TERM=%s COLORTERM=%s; " SHELL_LOOP, terminal,
             promise);
    snprintf(circumstances, sizeof circumstances, "%s, TERM=%s COLORTERM=%s", way, terminal,
             promise);
    pty_finish(&pty);
    pty_start(&pty, 80, 24, command);
    resize();
    await_shell(0);
}

/* Ctrl-L gives a frame even where the window is too small for anything to move. */
static void bring_forward(const char *line)
{
    pty_type(&pty, line);
    require(pty_await_frames(&pty, 1), "no picture");
    for (int resizes = below(3); resizes > 0; resizes--) {
        resize();
        pty_type(&pty, "\f");
        require(pty_await_frames(&pty, 1), "no picture after a resize");
    }
}

static void signal_job(int signal_number)
{
    assert_int_equal(kill((pid_t)strtol(scratch_read("pid", NULL), NULL, 10), signal_number), 0);
}

static void suspend(void)
{
    pty_type(&pty, "\032");
    await_shell(SIGNALLED + SIGTSTP);
}

static void open_job(const char *way)
{
    open_shell(way);
    bring_forward(JOB "\n");
    if (below(3) == 0) {
        suspend();
        resize();
        bring_forward("fg\n");
    }
}

static void quit(void)
{
    pty_type(&pty, "q");
    await_shell(0);
}

/* As `kill %1` and timeout do it: the signal, and then SIGCONT. */
static void kill_stopped_job(int signal_number)
{
    signal_job(signal_number);
    pty_type(&pty, "bg; wait %1\n");
    await_shell(SIGNALLED + signal_number);
}

TEST(the_tracker_sees_what_is_left)
{
    static const char *const faults[] = {
        "\033[1;50r", "\033[?25l", "\033[?1;1002h\033[?1l",        "\033[38;5;0m", "\033(0",
        "\033[4h",    "\033[1;",   "\033[?1049h\033[?1049l\033[r", "\033[0;7m",    "\033[22;0;0t",
    };
    for (int i = 0; i < LENGTH(faults); i++)
        assert_non_null(modes_left_changed(faults[i], strlen(faults[i])));
}

TEST(a_tall_window_keeps_no_scroll_region)
{
    snprintf(circumstances, sizeof circumstances, "64 rows");
    pty_start(&pty, 80, 64, SHELL_LOOP);
    await_shell(0);
    pty_type(&pty, JOB "\n");
    assert_true(pty_await_frames(&pty, 1));
    /* Nor while it draws, or a line feed in row 50 would scroll the picture. */
    assert_true(pty_find(&pty, "\033[1;50r") < pty_find(&pty, "\033[r"));
    quit();
}

TEST(keys_give_the_terminal_back)
{
    static const struct {
        const char *name, *bytes;
        int status;
    } keys[] = {
        {"q", "q", 0},
        {"Ctrl-C", "\003", SIGNALLED + SIGINT},
        {"Ctrl-\\", "\034", SIGNALLED + SIGQUIT},
    };
    for (int round = 0; round < ROUNDS_A_WAY * LENGTH(keys); round++) {
        open_job(keys[round % LENGTH(keys)].name);
        pty_type(&pty, keys[round % LENGTH(keys)].bytes);
        await_shell(keys[round % LENGTH(keys)].status);
    }
}

TEST(signals_and_crashes_give_the_terminal_back)
{
    const int signals[] = {
        SIGHUP,   SIGINT,  SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGVTALRM,
        SIGPROF,  SIGABRT, SIGBUS,  SIGFPE,  SIGILL,  SIGSEGV, SIGSYS,  SIGTRAP,
#ifdef SIGRTMIN
        SIGRTMIN,
#endif
    };
    for (int round = 0; round < ROUNDS_A_SIGNAL * LENGTH(signals); round++) {
        const int signal_number = signals[round % LENGTH(signals)];
        open_job(strsignal(signal_number));
        signal_job(signal_number);
        await_shell(SIGNALLED + signal_number);
    }
}

TEST(a_job_in_the_background_waits_and_can_be_killed)
{
    const int signals[] = {SIGTERM, SIGHUP, SIGUSR1};
    for (int i = 0; i < LENGTH(signals); i++) {
        open_job("Ctrl-Z, bg, kill");
        suspend();
        pty_type(&pty, "bg; wait %1\n");
        await_shell(SIGNALLED + SIGTTOU);
        kill_stopped_job(signals[i]);
    }
}

TEST(a_job_begun_in_the_background_waits_for_fg_or_a_signal)
{
    for (int round = 0; round < 2 * ROUNDS_A_WAY; round++) {
        open_shell("begun in the background");
        /* These modes stand for a line editor's, which are not the ones to give back. */
        pty_type(&pty, "stty -echo; " JOB " & wait %1; status=$?; stty echo; (exit $status)\n");
        await_shell(SIGNALLED + SIGTTOU);
        if (round % 2) {
            kill_stopped_job(SIGTERM);
        } else {
            bring_forward("fg\n");
            quit();
        }
    }
}

TEST(a_job_that_loses_the_terminal_unawares_gives_it_back)
{
    for (int killed = 0; killed <= 1; killed++) {
        open_shell("SIGSTOP, bg");
        pty.mute = true;
        bring_forward(killed ? JOB "; kill %1; bg; wait %1\n" : JOB "; bg; wait %1\n");
        signal_job(SIGSTOP);
        await_shell(SIGNALLED + (killed ? SIGTERM : SIGTTOU));
        if (!killed)
            kill_stopped_job(SIGTERM);
    }
}

TEST(modes_set_during_a_stop_are_the_ones_given_back)
{
    open_job("stty during a stop");
    suspend();
    pty.first_modes.c_cc[VERASE] = '#';
    assert_int_equal(tcsetattr(pty.slave, TCSANOW, &pty.first_modes), 0);
    bring_forward("fg\n");
    suspend();
    bring_forward("fg\n");
    signal_job(SIGABRT);
    await_shell(SIGNALLED + SIGABRT);
}

/* Each test has draws of its own, so that it can be run alone. */
static int begin(void **state __attribute__((unused)))
{
    draws = seeded_random(1);
    return 0;
}

static int finish(void **state __attribute__((unused)))
{
    pty_finish(&pty);
    gsl_rng_free(draws);
    return 0;
}

int main(void)
{
#define CASE(name) cmocka_unit_test_setup_teardown(name, begin, finish)
    const struct CMUnitTest tests[] = {
        CASE(the_tracker_sees_what_is_left),
        CASE(a_tall_window_keeps_no_scroll_region),
        CASE(keys_give_the_terminal_back),
        CASE(signals_and_crashes_give_the_terminal_back),
        CASE(a_job_in_the_background_waits_and_can_be_killed),
        CASE(a_job_begun_in_the_background_waits_for_fg_or_a_signal),
        CASE(a_job_that_loses_the_terminal_unawares_gives_it_back),
        CASE(modes_set_during_a_stop_are_the_ones_given_back),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}

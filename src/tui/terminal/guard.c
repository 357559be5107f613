#include "metastab/tui/guard.h"

#include "metastab/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <termios.h>
#include <unistd.h>

enum {
    /* After a signal the loop has this long to end. A stalled reader keeps it inside a write. */
    GRACE_MICROSECONDS = 550000,
    LAST_REPLY_MS = 200,
    FAREWELL_MS = 100,
    SIGNAL_STACK_BYTES = 1 << 17,
};
static const Seconds first_reply_patience = 1, reply_patience = 2;

/* These end the program even where its parent ignored them. */
static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
static const int other_signals[] = {SIGWINCH, SIGTSTP, SIGCONT};
/* They would stop the program halfway through giving the terminal back. */
static const int background_signals[] = {SIGTTIN, SIGTTOU};
static const int crash_signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP, SIGSYS};

/* Signal handlers can reach nothing but static data. */
static struct {
    struct termios modes;
    struct sigaction before[NSIG];
    bool taken[NSIG];
    pthread_t loop_thread;
    int wake[2];
    _Atomic(const char *) farewell;
    atomic_bool raised[NSIG], dying, answering;
    atomic_int ending, owed;
    _Atomic(Seconds) last_probe;
} guard;

static bool is_ready(int descriptor, short events, int milliseconds)
{
    struct pollfd wanted = {.fd = descriptor, .events = events};
    return poll(&wanted, 1, milliseconds) == 1 && wanted.revents == events;
}

bool guard_in_background(void)
{
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

/* NOFLSH marks the program's modes, since no shell sets it. */
bool guard_modes_replaced(void)
{
    struct termios modes;
    return guard_in_background() && tcgetattr(STDIN_FILENO, &modes) == 0 &&
           !(modes.c_lflag & NOFLSH);
}

/* A reply is ESC [ 0 n. Keys typed until then go with it, unless they are another job's. */
static void swallow_replies(Seconds deadline)
{
    char byte = 0, previous = 0;
    while (guard.owed > 0 && !guard_in_background()) {
        const int milliseconds = 1000 * (deadline - clock_now());
        if (milliseconds <= 0 || !is_ready(STDIN_FILENO, POLLIN, milliseconds) ||
            read(STDIN_FILENO, &byte, 1) != 1)
            break;
        guard.owed -= byte == 'n' && previous == '0';
        previous = byte;
    }
    guard.owed = 0;
    if (!guard_in_background())
        tcflush(STDIN_FILENO, TCIFLUSH);
}

/* Async-signal-safe, and it never waits long for the terminal. */
static void rescue_terminal(void)
{
    const char *farewell = atomic_exchange(&guard.farewell, NULL);
    if (!farewell)
        return;
    if (!is_ready(STDOUT_FILENO, POLLOUT, FAREWELL_MS))
        tcflush(STDOUT_FILENO, TCOFLUSH);
    const int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    const bool written = write(STDOUT_FILENO, farewell, strlen(farewell)) > 0;
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    swallow_replies(clock_now() + (written ? LAST_REPLY_MS / 1000.0 : 0));
    if (!guard_modes_replaced())
        tcsetattr(STDIN_FILENO, TCSANOW, &guard.modes);
}

static void make_default(int signal_number)
{
    signal(signal_number, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal_number);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
}

static void raise_default(int signal_number)
{
    make_default(signal_number);
    raise(signal_number);
}

/* The first thread here rescues the terminal. It sends the loop's thread here too, to stop it
 * from drawing over the shell. */
static void on_fatal(int signal_number)
{
    if (atomic_exchange(&guard.dying, true))
        for (;;)
            pause();
    if (!pthread_equal(pthread_self(), guard.loop_thread))
        pthread_kill(guard.loop_thread, SIGALRM);
    rescue_terminal();
    if (signal_number == SIGALRM)
        guard_end(guard.ending ? guard.ending : SIGALRM);
    /* The earlier handler may be a sanitizer's, which has a report to make. */
    sigaction(signal_number, &guard.before[signal_number], NULL);
    raise(signal_number);
}

static void on_news(int signal_number)
{
    const int saved = errno;
    guard.raised[signal_number] = true;
    /* A full pipe wakes the loop just as well. */
    const ssize_t written = write(guard.wake[1], "", 1);
    (void)written;
    errno = saved;
}

static void on_ending(int signal_number)
{
    int none = 0;
    if (atomic_compare_exchange_strong(&guard.ending, &none, signal_number))
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = GRACE_MICROSECONDS}, NULL);
    on_news(signal_number);
}

static void handle(const int *signals, int count, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    for (int i = 0; i < count; i++)
        guard.taken[signals[i]] = sigaction(signals[i], &action, &guard.before[signals[i]]) == 0;
}

static bool would_end_program(int signal_number)
{
#ifdef SIGINFO
    if (signal_number == SIGINFO)
        return false;
#endif
    struct sigaction present;
    return signal_number != SIGCHLD && signal_number != SIGURG &&
           sigaction(signal_number, NULL, &present) == 0 && present.sa_handler == SIG_DFL;
}

static void take_signals(void)
{
    handle(ending_signals, LENGTH(ending_signals), on_ending);
    handle(other_signals, LENGTH(other_signals), on_news);
    handle(background_signals, LENGTH(background_signals), SIG_IGN);
    handle(crash_signals, LENGTH(crash_signals), on_fatal);
    handle((const int[]){SIGALRM}, 1, on_fatal);
    for (int other = 1; other < NSIG; other++)
        if (would_end_program(other))
            handle(&other, 1, on_ending);
}

static void release_signals(void)
{
    for (int signal_number = 1; signal_number < NSIG; signal_number++)
        if (guard.taken[signal_number])
            sigaction(signal_number, &guard.before[signal_number], NULL);
}

/* In the background tcdrain stops the job until `fg`, or fails if no shell is left to give it.
 * Only then are the modes those to give back, and not a line editor's. */
static bool await_terminal(void)
{
    make_default(SIGTTOU);
    while (guard_in_background())
        if (tcdrain(STDIN_FILENO) != 0 && errno != EINTR)
            return false;
    return tcgetattr(STDIN_FILENO, &guard.modes) == 0;
}

/* So that the handler still runs after a stack overflow. */
static void reserve_signal_stack(void)
{
    static char reserve[SIGNAL_STACK_BYTES];
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = reserve, .ss_size = sizeof reserve}, NULL);
}

bool guard_install(Error *error)
{
    if (!await_terminal() || pipe(guard.wake) != 0)
        return error_fail(error, "cannot set up the terminal: %s", strerror(errno));
    fcntl(guard.wake[0], F_SETFL, O_NONBLOCK);
    fcntl(guard.wake[1], F_SETFL, O_NONBLOCK);
    guard.loop_thread = pthread_self();
    reserve_signal_stack();
    take_signals();
    atexit(rescue_terminal);
    return true;
}

int guard_descriptor(void)
{
    return guard.wake[0];
}

News guard_news(void)
{
    char bytes[64];
    while (read(guard.wake[0], bytes, sizeof bytes) > 0) {
    }
    return (News){
        .resized = atomic_exchange(&guard.raised[SIGWINCH], false),
        .stopped = atomic_exchange(&guard.raised[SIGTSTP], false),
        .continued = atomic_exchange(&guard.raised[SIGCONT], false),
        .ending = guard.ending,
    };
}

void guard_arm(const char *farewell)
{
    guard.farewell = farewell;
}

void guard_owe_reply(void)
{
    guard.owed++;
    guard.last_probe = clock_now();
}

void guard_note_reply(void)
{
    guard.answering = true;
    guard.owed -= guard.owed > 0;
}

void guard_await_replies(void)
{
    swallow_replies(guard.answering ? clock_now() + reply_patience
                                    : guard.last_probe + first_reply_patience);
}

bool guard_step_aside(bool stop)
{
    /* A handler would only note a `kill`, and the job would stop again before it could end. */
    release_signals();
    if (stop && !guard.ending)
        raise_default(SIGTSTP);
    const bool regained = !guard.ending && await_terminal();
    take_signals();
    return regained;
}

void guard_end(int signal_number)
{
    raise_default(signal_number);
    _exit(STATUS_FAILED);
}

#include "pty.h"

#include "metastab/base/system.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { READ_BYTES = 65536 };
static const Seconds patience = 60; /* enough for a sanitizer on a loaded machine */
static const Seconds turn = 0.01, rest_span = 0.5, rest_cpu = 0.002;

static void require(bool done, const char *what)
{
    if (!done) {
        perror(what);
        exit(EXIT_FAILURE);
    }
}

static _Noreturn void become_program(const Pty *pty, const char *command)
{
    setsid();
    ioctl(pty->slave, TIOCSCTTY, 0);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        dup2(pty->slave, descriptor);
    close(pty->slave);
    close(pty->master);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    const char *const inherited[] = {"LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR", "STY"};
    for (int i = 0; i < LENGTH(inherited); i++)
        unsetenv(inherited[i]);
    setenv("TERM", "xterm-256color", true);
    setenv("LANG", "C.UTF-8", true);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(EXIT_FAILURE);
}

void pty_open(Pty *pty)
{
    *pty = (Pty){.master = posix_openpt(O_RDWR | O_NOCTTY), .output = allocate(1, 1)};
    require(pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0, "pty");
    pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY);
    require(pty->slave >= 0 && tcgetattr(pty->slave, &pty->first_modes) == 0, "pty");
}

void pty_start(Pty *pty, int columns, int rows, const char *command)
{
    pty_open(pty);
    pty_resize(pty, columns, rows);
    pty_launch(pty, command);
}

void pty_launch(Pty *pty, const char *command)
{
    pty->pid = fork();
    require(pty->pid >= 0, "fork");
    if (pty->pid == 0)
        become_program(pty, command);
}

void pty_finish(Pty *pty)
{
    if (!pty->output)
        return;
    if (!pty->ended) {
        kill(pty->pid, SIGKILL);
        waitpid(pty->pid, NULL, 0);
    }
    pty_hang_up(pty);
    close(pty->slave);
    free(pty->output);
    pty->output = NULL;
}

void pty_type(const Pty *pty, const char *bytes)
{
    require(write(pty->master, bytes, strlen(bytes)) >= 0, "typing");
}

void pty_resize(const Pty *pty, int columns, int rows)
{
    ioctl(pty->slave, TIOCSWINSZ, &(struct winsize){.ws_col = columns, .ws_row = rows});
}

void pty_hang_up(Pty *pty)
{
    if (pty->master >= 0)
        close(pty->master);
    pty->master = -1;
}

/* Follows a sequence that holds its first byte only once, and is true at its end. */
static bool completes(const char *sequence, int *matched, char byte)
{
    *matched = byte == sequence[*matched] ? *matched + 1 : byte == sequence[0];
    return !sequence[*matched];
}

static void deliver(Pty *pty)
{
    const Seconds now = clock_now();
    size_t count = pty->queued;
    if (pty->link_rate > 0)
        count = (size_t)fmin(count, (now - pty->link_time) * pty->link_rate);
    pty->link_time = count == pty->queued ? now : pty->link_time + count / pty->link_rate;
    pty->queued -= count;
    pty->bytes += count;
    for (; count > 0; count--) {
        const char byte = pty->output[pty->arrived++];
        pty->frames += completes(FRAME_END, &pty->frame_matched, byte);
        if (pty->listener) {
            pty->probes += completes(PROBE, &pty->probe_matched, byte);
            pty->listener(pty->context, byte);
            continue;
        }
        if (completes(ASK_POSITION, &pty->position_matched, byte) && !pty->mute)
            pty_type(pty, pty->wide_symbols ? "\033[1;3R" : "\033[1;2R");
        if (completes(PROBE, &pty->probe_matched, byte)) {
            pty->probes++;
            if (!pty->mute)
                pty_type(pty, REPLY);
        }
    }
}

/* True if the program had written something. */
static bool pump(Pty *pty, Seconds longest)
{
    struct pollfd master = {.fd = pty->queued < LINK_QUEUE_BYTES ? pty->master : -1,
                            .events = POLLIN};
    ssize_t count = 0;
    const bool was_idle = pty->queued == 0;
    if (poll(&master, 1, was_idle ? (int)ceil(1000 * longest) : 1) == 1) {
        const size_t used = pty->arrived + pty->queued;
        if (used + READ_BYTES > pty->capacity) {
            pty->capacity = 2 * (used + READ_BYTES);
            pty->output = realloc(pty->output, pty->capacity);
            require(pty->output, "memory");
        }
        count = read(pty->master, pty->output + used, READ_BYTES);
        pty->queued += count > 0 ? count : 0;
    }
    if (was_idle)
        pty->link_time = clock_now();
    deliver(pty);
    return count > 0;
}

static bool has_ended(Pty *pty)
{
    if (!pty->ended)
        pty->ended = waitpid(pty->pid, &pty->status, WNOHANG) == pty->pid;
    return pty->ended;
}

/* False once nothing more can come. */
static bool goes_on(Pty *pty, Seconds since)
{
    const bool ended = has_ended(pty);
    return (pump(pty, turn) || pty->queued || !ended) && clock_now() < since + patience;
}

void pty_run(Pty *pty, Seconds span)
{
    for (const Seconds end = clock_now() + span; clock_now() < end;)
        pump(pty, fmax(end - clock_now(), 0));
}

bool pty_await(Pty *pty, const char *text)
{
    const Seconds since = clock_now();
    const size_t length = strlen(text);
    size_t from = 0;
    while (!memmem(pty->output + from, pty->arrived - from, text, length)) {
        from = pty->arrived > length ? pty->arrived - length : 0;
        if (!goes_on(pty, since))
            return false;
    }
    return true;
}

bool pty_await_frames(Pty *pty, Count frames)
{
    const Seconds since = clock_now();
    for (const Count wanted = pty->frames + frames; pty->frames < wanted;)
        if (!goes_on(pty, since))
            return false;
    return true;
}

bool pty_await_end(Pty *pty)
{
    for (const Seconds since = clock_now(); goes_on(pty, since);) {
    }
    return pty->ended;
}

bool pty_await_end_stalled(Pty *pty)
{
    for (const Seconds end = clock_now() + patience; !has_ended(pty) && clock_now() < end;)
        poll(NULL, 0, (int)(1000 * turn));
    return pty->ended;
}

bool pty_await_read(const Pty *pty, Seconds longest)
{
    int unread = 1;
    for (const Seconds end = clock_now() + longest; unread > 0 && clock_now() < end;) {
        poll(NULL, 0, 1);
        ioctl(pty->slave, FIONREAD, &unread);
    }
    return unread == 0;
}

bool pty_await_that(Pty *pty, bool (*holds)(void))
{
    for (const Seconds since = clock_now(); !holds();)
        if (!goes_on(pty, since))
            return holds();
    return true;
}

bool pty_await_rest(Pty *pty)
{
    for (const Seconds end = clock_now() + patience; !has_ended(pty) && clock_now() < end;) {
        const Count bytes = pty->bytes;
        const Seconds cpu = pty_cpu_time(pty);
        pty_run(pty, rest_span);
        if (pty->bytes == bytes && pty_cpu_time(pty) - cpu < rest_cpu)
            return !has_ended(pty);
    }
    return false;
}

const char *pty_find(const Pty *pty, const char *text)
{
    return memmem(pty->output, pty->arrived, text, strlen(text));
}

void pty_forget(Pty *pty)
{
    memmove(pty->output, pty->output + pty->arrived, pty->queued);
    pty->arrived = 0;
}

bool pty_modes_are_as_at_first(const Pty *pty)
{
    const struct termios *first = &pty->first_modes;
    struct termios modes;
    return tcgetattr(pty->slave, &modes) == 0 && modes.c_iflag == first->c_iflag &&
           modes.c_oflag == first->c_oflag && modes.c_lflag == first->c_lflag &&
           memcmp(modes.c_cc, first->c_cc, sizeof modes.c_cc) == 0;
}

Seconds pty_cpu_time(const Pty *pty)
{
    struct timespec used = {0};
#if _POSIX_CPUTIME >= 0
    clockid_t clock = 0;
    if (clock_getcpuclockid(pty->pid, &clock) == 0)
        clock_gettime(clock, &used);
#else
    (void)pty;
#endif
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

/* The far end of a pseudo-terminal, with the real program on it. */
#ifndef METASTAB_TESTS_PTY_H
#define METASTAB_TESTS_PTY_H

#include "metastab/base/types.h"

#include <sys/types.h>
#include <termios.h>

#define PROBE "\033[5n"
#define ASK_POSITION "\033[6n"
#define REPLY "\033[0n"
#define FRAME_END "\033[?2026l"

typedef struct {
    pid_t pid;
    int master, slave;
    struct termios first_modes;
    bool ended;
    int status; /* as from waitpid */

    /* How the terminal behaves; change them at any time. */
    bool mute;         /* it answers no probe */
    bool wide_symbols; /* asked for the cursor's position, it is two columns on, not one */
    double link_rate;  /* bytes a second, behind a queue of LINK_QUEUE_BYTES; 0 for no limit */
    void (*listener)(void *context, char byte); /* gives the answers, if it is set */
    void *context;
    Seconds link_time; /* until which the link has carried */

    char *output; /* since pty_forget: first what has arrived, then what the link holds */
    size_t arrived, queued, capacity;
    Count bytes, frames, probes; /* in all */
    int probe_matched, position_matched, frame_matched;
} Pty;

enum { LINK_QUEUE_BYTES = 2000000 };

/* Runs a line of sh, which should exec "$METASTAB", as a 256-colour terminal in UTF-8. */
void pty_start(Pty *pty, int columns, int rows, const char *command);
/* The same in two steps, between which it can be set up. */
void pty_open(Pty *pty);
void pty_launch(Pty *pty, const char *command);
/* Kills the program if it still runs. */
void pty_finish(Pty *pty);

void pty_type(const Pty *pty, const char *bytes);
void pty_resize(const Pty *pty, int columns, int rows);
void pty_hang_up(Pty *pty);

/* Acts as the terminal for so long, for a measurement. */
void pty_run(Pty *pty, Seconds span);
/* Each acts as the terminal until something happens, and is false if it never does. */
bool pty_await(Pty *pty, const char *text);
bool pty_await_frames(Pty *pty, Count frames);
bool pty_await_that(Pty *pty, bool (*holds)(void));
bool pty_await_end(Pty *pty);
/* Until the program has read what was typed. */
bool pty_await_read(const Pty *pty, Seconds longest);
/* Reads nothing meanwhile. */
bool pty_await_end_stalled(Pty *pty);
/* Until the program has written nothing and all but used no CPU for half a second. */
bool pty_await_rest(Pty *pty);

/* Where the text is among the bytes that have arrived, or NULL. */
const char *pty_find(const Pty *pty, const char *text);
void pty_forget(Pty *pty);
bool pty_modes_are_as_at_first(const Pty *pty);
/* Of all the program's threads; 0 where the system does not tell. */
Seconds pty_cpu_time(const Pty *pty);

#endif

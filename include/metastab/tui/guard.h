/* Signals, and giving the terminal back however the program ends. */
#ifndef METASTAB_TUI_GUARD_H
#define METASTAB_TUI_GUARD_H

#include "metastab/base/error.h"

/* What has happened since the last guard_news. */
typedef struct {
    bool resized, stopped, continued;
    int ending; /* the signal that asked the program to end, or 0 */
} News;

/* Waits for the foreground, notes the terminal's modes and takes over the signals. Call it before
 * newterm, which then leaves them alone. */
bool guard_install(Error *error);
/* Readable while there is news. */
int guard_descriptor(void);
News guard_news(void);

/* What a crash must write to give the screen back; NULL while the shell has it. */
void guard_arm(const char *farewell);

/* The terminal's answers to probes are counted, so that none is left for the shell to read. */
void guard_owe_reply(void);
void guard_note_reply(void);
void guard_await_replies(void);

bool guard_in_background(void);
/* Another job has the terminal, and has set modes of its own. */
bool guard_modes_replaced(void);
/* Waits for the foreground, after stopping as for Ctrl-Z if asked. Meanwhile a signal ends the
 * process at once, so give the terminal back first. False if the program must end. */
bool guard_step_aside(bool stop);
_Noreturn void guard_end(int signal_number);

#endif

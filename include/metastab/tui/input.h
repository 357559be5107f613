/* A terminal's bytes as events.
 *
 * getch hands over a sequence that terminfo lacks as separate keys, and here nearly every key
 * changes a setting. So sequences are read whole, by their ECMA-48 shape, and unknown ones do
 * nothing. Nor do arrows and function keys with a modifier. ESC and a character at once is Alt. */
#ifndef METASTAB_TUI_INPUT_H
#define METASTAB_TUI_INPUT_H

#include "metastab/app/app.h"

typedef enum {
    INPUT_KEY,
    INPUT_PASTE,
    INPUT_MOUSE,
    INPUT_REPLY, /* to a request for the status; from here on they are the terminal's answers */
    INPUT_CURSOR,
    INPUT_REPORT, /* any other answer */
} InputKind;

typedef struct {
    InputKind kind;
    /* A key's name, as for app_key; what was pasted; or a report from after its ESC. */
    const char *text;
    MouseEvent mouse;
    int column, row; /* the cursor's, from 0 */
} InputEvent;

typedef enum {
    AWAIT_KEY,
    AWAIT_CHARACTER, /* the rest of its UTF-8 */
    AWAIT_INTRODUCER,
    AWAIT_SEQUENCE,
    AWAIT_STRING_START, /* or the last key was Alt with P, _ or ] */
    AWAIT_STRING,
    AWAIT_STRING_END,
    AWAIT_OLD_MOUSE,
    AWAIT_PASTE,
} InputState;

enum { PASTE_BYTES = MAX_FILE_BYTES + 2 }; /* the rest of a longer paste is dropped */

/* Set the first two fields and zero the rest. */
typedef struct {
    void (*receive)(void *context, const InputEvent *event);
    void *context;
    InputState state;
    bool escaped; /* an ESC came before the unfinished event: Alt, or the Esc key */
    bool escape_timed_out;
    Seconds last_byte;
    Seconds answers_until; /* set it after asking: till then an ESC waits for what follows */
    int end_matched;       /* bytes of the sequence that ends a paste */
    int length;
    char pending[PASTE_BYTES];
} InputParser;

void input_feed(InputParser *input, const char *bytes, size_t count, Seconds now);
/* When the unfinished event is settled without more bytes; infinite if there is none. */
Seconds input_deadline(const InputParser *input);
void input_expire(InputParser *input, Seconds now);

#endif

/* A terminal's bytes as events.
 *
 * getch hands over a sequence that terminfo lacks as separate keys, and here nearly every key
 * changes a setting. So sequences are read whole, by their ECMA-48 shape, and unknown ones do
 * nothing. Nor do arrows and function keys with a modifier. ESC and a character at once is Alt. */
#ifndef METASTAB_TUI_INPUT_H
#define METASTAB_TUI_INPUT_H

#include "metastab/app/app.h"

typedef enum { INPUT_KEY, INPUT_PASTE, INPUT_MOUSE, INPUT_REPLY, INPUT_CURSOR } InputKind;

typedef struct {
    InputKind kind;
    const char *text; /* a key's name, as for app_key, or what was pasted */
    MouseEvent mouse;
    int column; /* the cursor's, from 0 */
} InputEvent;

typedef enum {
    AWAIT_KEY,
    AWAIT_CHARACTER, /* the rest of its UTF-8 */
    AWAIT_INTRODUCER,
    AWAIT_SEQUENCE,
    AWAIT_OLD_MOUSE,
    AWAIT_PASTE,
} InputState;

enum { PASTE_BYTES = 16384 }; /* the rest of a longer paste is dropped */

/* Set the first two fields and zero the rest. */
typedef struct {
    void (*receive)(void *context, const InputEvent *event);
    void *context;
    InputState state;
    bool escaped; /* an ESC came before the unfinished event: Alt, or the Esc key */
    bool escape_timed_out;
    Seconds last_byte;
    int end_matched; /* bytes of the sequence that ends a paste */
    int length;
    char pending[PASTE_BYTES];
} Input;

void input_feed(Input *input, const char *bytes, size_t count, Seconds now);
/* When the unfinished event is settled without more bytes; infinite if there is none. */
Seconds input_deadline(const Input *input);
void input_expire(Input *input, Seconds now);

#endif

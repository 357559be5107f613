#include "modes.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHIFT_OUT = 0x0e, SHIFT_IN = 0x0f, CANCEL = 0x18, ESC = 0x1b, SEQUENCE_BYTES = 128 };
enum { AUTO_WRAP = 7, CURSOR_SHOWN = 25, ALTERNATE_SCREEN = 1049, PRIVATE_MODES = 10000 };
enum { INSERT_MODE = 4, PUSH_TITLE = 22, POP_TITLE = 23 };

typedef struct {
    bool set[PRIVATE_MODES];
    bool region, inserting, keypad, line_drawing, shifted, styled, foreground, background;
    bool has_left_alternate, shell_overwritten;
    int titles;
} Modes;

static void set_private(Modes *modes, long mode, bool on)
{
    modes->set[mode % PRIVATE_MODES] = on;
    if (mode == ALTERNATE_SCREEN)
        modes->has_left_alternate = !on;
}

static void set_rendition(Modes *modes, char *parameters)
{
    do {
        const long code = strtol(parameters, &parameters, 10);
        if (code == 0)
            modes->styled = modes->foreground = modes->background = false;
        else if (code < 10)
            modes->styled = true;
        else if (code / 10 == 3 || code / 10 == 9)
            modes->foreground = code != 39;
        else if (code / 10 == 4 || code / 10 == 10)
            modes->background = code != 49;
        if (code == 38 || code == 48)
            return;
    } while (*parameters++ == ';');
}

static void obey_control(Modes *modes, char *parameters, char final)
{
    const long first = strtol(parameters + (*parameters == '?'), NULL, 10);
    if (*parameters == '?' && strchr("hl", final)) {
        do
            set_private(modes, strtol(parameters + 1, &parameters, 10), final == 'h');
        while (*parameters == ';');
    } else if (strchr("hl", final) && first == INSERT_MODE) {
        modes->inserting = final == 'h';
    } else if (final == 'm') {
        set_rendition(modes, parameters);
    } else if (final == 'r') {
        modes->region = *parameters != final;
    } else if (final == 't') {
        modes->titles += (first == PUSH_TITLE) - (first == POP_TITLE);
    }
    modes->shell_overwritten |= modes->has_left_alternate && strchr("rHJKd", final);
}

/* Takes what has followed ESC so far, and is true if that was a whole sequence. */
static bool obey(Modes *modes, char *sequence, size_t length)
{
    const char final = sequence[length - 1];
    if (*sequence == '[' ? length == 1 || final < '@' : final < '0')
        return false;
    if (*sequence == '[')
        obey_control(modes, sequence + 1, final);
    else if (*sequence == '(')
        modes->line_drawing = final == '0';
    else if (strchr("=>", *sequence))
        modes->keypad = final == '=';
    return true;
}

/* True if the bytes end inside a sequence. */
static bool replay(Modes *modes, const char *bytes, size_t count)
{
    char sequence[SEQUENCE_BYTES];
    size_t length = 0;
    bool inside = false;
    for (const char *byte = bytes; byte < bytes + count; byte++) {
        if (*byte == ESC || *byte == CANCEL) {
            inside = *byte == ESC;
            length = 0;
        } else if (*byte == SHIFT_OUT || *byte == SHIFT_IN) {
            modes->shifted = *byte == SHIFT_OUT;
        } else if (inside && length + 1 < sizeof sequence) {
            sequence[length++] = *byte;
            sequence[length] = '\0';
            inside = !obey(modes, sequence, length);
        }
    }
    return inside;
}

const char *modes_left_changed(const char *bytes, size_t count)
{
    static const Modes usual = {.set = {[AUTO_WRAP] = true, [CURSOR_SHOWN] = true}};
    static char name[32];
    Modes modes = usual;
    if (replay(&modes, bytes, count))
        return "an unfinished sequence";
    for (int mode = 0; mode < PRIVATE_MODES; mode++)
        if (modes.set[mode] != usual.set[mode]) {
            snprintf(name, sizeof name, "private mode %d", mode);
            return name;
        }
    return modes.region                           ? "the scroll region"
           : modes.inserting                      ? "insert mode"
           : modes.keypad                         ? "the keypad"
           : modes.line_drawing || modes.shifted  ? "the character set"
           : modes.styled                         ? "bold or reverse"
           : modes.foreground || modes.background ? "the colours"
           : modes.titles                         ? "the stack of titles"
           : modes.shell_overwritten              ? "the shell's screen or cursor"
                                                  : NULL;
}

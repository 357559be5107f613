#include "metastab/tui/input.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { ESC = 0x1b, DEL = 0x7f, BEL = 7, SEQUENCE_BYTES = 128 };
enum { BUTTON_MODIFIERS = 4 | 8 | 16, BUTTON_NONE = 3, BUTTON_MOVED = 32, BUTTON_WHEEL = 64 };

static const Seconds escape_patience = 0.01, sequence_patience = 1;
static const char paste_end[] = "\033[201~";

/* What follows ESC: xterm and the VT220, then rxvt, then the Linux console. Last is Shift-F5, with
 * which a clicker starts the show. */
static const struct {
    const char *bytes, *name;
} named_keys[] = {
    {"[A", "Up"},    {"[B", "Down"},   {"[C", "Right"},   {"[D", "Left"},  {"[H", "Home"},
    {"[F", "End"},   {"[P", "F1"},     {"[Q", "F2"},      {"[R", "F3"},    {"[S", "F4"},
    {"OM", "Enter"}, {"[1~", "Home"},  {"[3~", "Delete"}, {"[4~", "End"},  {"[5~", "PgUp"},
    {"[6~", "PgDn"}, {"[15~", "F5"},   {"[17~", "F6"},    {"[18~", "F7"},  {"[19~", "F8"},
    {"[20~", "F9"},  {"[21~", "F10"},  {"[23~", "F11"},   {"[24~", "F12"}, {"[Z", "BackTab"},
    {"[7~", "Home"}, {"[8~", "End"},   {"[11~", "F1"},    {"[12~", "F2"},  {"[13~", "F3"},
    {"[14~", "F4"},  {"[[A", "F1"},    {"[[B", "F2"},     {"[[C", "F3"},   {"[[D", "F4"},
    {"[[E", "F5"},   {"[15;2~", "F5"},
};

static const char *const named_bytes[DEL + 1] = {
    ['\b'] = "Backspace", ['\t'] = "Tab",  ['\n'] = "Enter",
    ['\r'] = "Enter",     [' '] = "Space", [DEL] = "Backspace",
};

static void await(InputParser *input, InputState state)
{
    input->state = state;
    input->length = input->end_matched = 0;
    input->pending[0] = '\0';
    input->escaped = false;
}

static void keep(InputParser *input, char byte)
{
    const int capacity = input->state == AWAIT_PASTE ? PASTE_BYTES : SEQUENCE_BYTES;
    if (input->length + 1 < capacity) {
        input->pending[input->length++] = byte;
        input->pending[input->length] = '\0';
    }
}

static void emit(const InputParser *input, InputKind kind, const char *text)
{
    input->receive(input->context, &(InputEvent){.kind = kind, .text = text});
}

/* Columns and rows arrive counted from 1. */
static void emit_mouse(const InputParser *input, int button, int column, int row, bool released)
{
    MouseEvent mouse = {.column = column - 1, .row = row - 1};
    button &= ~BUTTON_MODIFIERS;
    if (button == BUTTON_WHEEL || button == BUTTON_WHEEL + 1)
        mouse.action = button == BUTTON_WHEEL ? MOUSE_WHEEL_UP : MOUSE_WHEEL_DOWN;
    else if (button == BUTTON_MOVED)
        mouse.action = MOUSE_DRAG;
    else if (button == BUTTON_NONE || button == 0)
        mouse.action = released || button ? MOUSE_RELEASE : MOUSE_PRESS;
    else
        return;
    if (column > 0 && row > 0)
        input->receive(input->context, &(InputEvent){.kind = INPUT_MOUSE, .mouse = mouse});
}

static void emit_key(const InputParser *input, const char *name)
{
    char with_alt[SEQUENCE_BYTES];
    snprintf(with_alt, sizeof with_alt, ALT_PREFIX "%.16s", name);
    emit(input, INPUT_KEY, input->escaped ? with_alt : name);
}

/* SS3 and a letter, which terminals send in application mode, is the same key as with CSI. */
static const char *sequence_name(const char *sequence)
{
    for (int i = 0; i < LENGTH(named_keys); i++) {
        const char *bytes = named_keys[i].bytes;
        if ((*sequence == *bytes || *sequence == 'O') && strcmp(sequence + 1, bytes + 1) == 0)
            return named_keys[i].name;
    }
    return NULL;
}

/* Returns the state that follows. */
static InputState finish_sequence(const InputParser *input, char final)
{
    const char *sequence = input->pending, *name = sequence_name(sequence);
    int button = 0, column = 0, row = 0;
    if (name) {
        emit_key(input, name);
        return AWAIT_KEY;
    }
    /* Alt changes only keys, so this was Esc, with a report close behind it. */
    if (input->escaped)
        emit(input, INPUT_KEY, "Esc");
    if (strcmp(sequence, "[M") == 0)
        return AWAIT_OLD_MOUSE;
    if (strcmp(sequence, "[200~") == 0)
        return AWAIT_PASTE;
    if (sequence[0] == '[' && final == 'n')
        emit(input, INPUT_REPLY, NULL);
    else if (final == 'R' && sscanf(sequence, "[%5d;%5d", &row, &column) == 2)
        input->receive(input->context,
                       &(InputEvent){.kind = INPUT_CURSOR, .column = column - 1, .row = row - 1});
    else if (sequence[0] == '[' && strchr("ctS", final) && strchr("?>6", sequence[1]))
        emit(input, INPUT_REPORT, sequence);
    else if (sscanf(sequence, "[<%3d;%5d;%5d", &button, &column, &row) == 3)
        emit_mouse(input, button, column, row, final == 'm');
    return AWAIT_KEY;
}

static void begin_key(InputParser *input, unsigned char byte, bool alt)
{
    await(input, byte == ESC ? AWAIT_INTRODUCER : byte > DEL ? AWAIT_CHARACTER : AWAIT_KEY);
    input->escaped = alt;
    if (byte > DEL)
        keep(input, byte);
    else if (named_bytes[byte])
        emit_key(input, named_bytes[byte]);
    else if (byte > ' ')
        emit_key(input, (char[]){byte, '\0'});
    else if (byte >= 1 && byte <= 26)
        emit_key(input, (char[]){'C', '-', 'a' + byte - 1, '\0'});
}

static void take_key(InputParser *input, unsigned char byte)
{
    begin_key(input, byte, false);
}

static void take_character(InputParser *input, unsigned char byte)
{
    if ((byte & 0xc0) != 0x80) {
        take_key(input, byte);
        return;
    }
    keep(input, byte);
    utf8proc_int32_t code = 0;
    if (utf8proc_iterate((const uint8_t *)input->pending, input->length, &code) > 0) {
        emit_key(input, input->pending);
        await(input, AWAIT_KEY);
    }
}

static void settle_escapes(const InputParser *input)
{
    if (input->escaped)
        emit(input, INPUT_KEY, "Esc");
    emit(input, INPUT_KEY, "Esc");
}

/* ESC ESC is Alt before an arrow's sequence, and otherwise the Esc key twice. */
static void take_introducer(InputParser *input, unsigned char byte)
{
    if (byte && strchr("[OP_]", byte)) {
        input->state = byte == '[' || byte == 'O' ? AWAIT_SEQUENCE : AWAIT_STRING_START;
        keep(input, byte);
    } else if (input->escaped) {
        settle_escapes(input);
        take_key(input, byte);
    } else {
        begin_key(input, byte, true);
    }
}

static void take_sequence(InputParser *input, unsigned char byte)
{
    if (byte < ' ' || byte >= DEL) {
        take_key(input, byte);
        return;
    }
    keep(input, byte);
    /* rxvt ends a shifted key with $. */
    if ((byte >= '@' || byte == '$') && strcmp(input->pending, "[[") != 0)
        await(input, finish_sequence(input, byte));
}

/* DCS, APC and OSC, as far as terminals answer with them. */
static bool starts_string(char introducer, char byte)
{
    return introducer == '_' ? byte == 'G'
                             : (byte >= '0' && byte <= '9') ||
                                   (introducer == 'P' && (byte == '>' || byte == '!'));
}

static void settle_string_start(InputParser *input)
{
    const unsigned char key = (unsigned char)input->pending[0];
    const bool twice = input->escaped;
    if (twice)
        settle_escapes(input);
    begin_key(input, key, !twice);
}

static void take_string_start(InputParser *input, unsigned char byte)
{
    if (!starts_string(input->pending[0], byte)) {
        settle_string_start(input);
        take_key(input, byte);
        return;
    }
    if (input->escaped)
        emit(input, INPUT_KEY, "Esc");
    input->state = AWAIT_STRING;
    keep(input, byte);
}

static void take_string_end(InputParser *input, unsigned char byte)
{
    emit(input, INPUT_REPORT, input->pending);
    await(input, byte == '\\' ? AWAIT_KEY : AWAIT_INTRODUCER);
    if (byte != '\\')
        take_introducer(input, byte);
}

static void take_string(InputParser *input, unsigned char byte)
{
    if (byte == BEL)
        take_string_end(input, '\\');
    else if (byte == ESC)
        input->state = AWAIT_STRING_END;
    else
        keep(input, byte);
}

/* X10's form: a byte each for the button, the column and the row, plus 32. */
static void take_old_mouse(InputParser *input, unsigned char byte)
{
    keep(input, byte);
    if (input->length == 3) {
        const unsigned char *report = (const unsigned char *)input->pending;
        emit_mouse(input, report[0] - ' ', report[1] - ' ', report[2] - ' ', false);
        await(input, AWAIT_KEY);
    }
}

static void take_paste(InputParser *input, unsigned char byte)
{
    if (byte != (unsigned char)paste_end[input->end_matched]) {
        for (int i = 0; i < input->end_matched; i++)
            keep(input, paste_end[i]);
        input->end_matched = byte == ESC;
        if (byte && byte != ESC)
            keep(input, byte);
    } else if (!paste_end[++input->end_matched]) {
        emit(input, INPUT_PASTE, input->pending);
        await(input, AWAIT_KEY);
    }
}

void input_feed(InputParser *input, const char *bytes, size_t count, Seconds now)
{
    static void (*const take[])(InputParser *, unsigned char) = {
        [AWAIT_KEY] = take_key,
        [AWAIT_CHARACTER] = take_character,
        [AWAIT_INTRODUCER] = take_introducer,
        [AWAIT_SEQUENCE] = take_sequence,
        [AWAIT_STRING_START] = take_string_start,
        [AWAIT_STRING] = take_string,
        [AWAIT_STRING_END] = take_string_end,
        [AWAIT_OLD_MOUSE] = take_old_mouse,
        [AWAIT_PASTE] = take_paste,
    };
    /* Nobody types two keys at once: a link has cut this sequence after its ESC. */
    if (input->escape_timed_out && count > 1 && bytes[1] != ESC &&
        (bytes[0] == '[' ||
         ((bytes[0] == 'P' || bytes[0] == '_') && starts_string(bytes[0], bytes[1]))) &&
        now < input->last_byte + sequence_patience)
        await(input, AWAIT_INTRODUCER);
    input->escape_timed_out = false;
    input->last_byte = now;
    for (size_t i = 0; i < count; i++)
        take[input->state](input, bytes[i]);
}

Seconds input_deadline(const InputParser *input)
{
    if (input->state == AWAIT_KEY)
        return INFINITY;
    if (input->state == AWAIT_INTRODUCER || input->state == AWAIT_STRING_START)
        return fmax(input->last_byte + escape_patience, input->answers_until);
    return input->last_byte + sequence_patience;
}

void input_expire(InputParser *input, Seconds now)
{
    if (now < input_deadline(input))
        return;
    input->escape_timed_out = input->state == AWAIT_INTRODUCER;
    if (input->escape_timed_out)
        settle_escapes(input);
    else if (input->state == AWAIT_STRING_START)
        settle_string_start(input);
    else if (input->state == AWAIT_PASTE)
        emit(input, INPUT_PASTE, input->pending);
    await(input, AWAIT_KEY);
}

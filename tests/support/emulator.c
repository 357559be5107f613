#include "emulator.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

enum {
    ESC = 0x1b,
    CANCEL = 0x18,
    SEQUENCE_BYTES = 1 << 21,
    MOST_SIXEL_SIDE = 1000,
    MOST_CHUNK = 4096,
    STALL_MILLISECONDS = 350
};

/* As xterm 379, foot 1.13, kitty 0.26 and VTE 0.70 answer; the others by their sources. */
const TerminalKind
    plain_xterm = {"TERM", "XTerm(379)", "41;379;0", 0, false, false},
    sixel_xterm = {"TERM", "XTerm(379)", "19;379;0", 1024, false, false},
    foot_terminal = {"COLORTERM=truecolor", "foot(1.13.1)", "1;011301;0", 1024, false, true},
    kitty_terminal =
        {"COLORTERM=truecolor TERM=xterm-kitty", "kitty(0.26.5)", "1;4000;26", 0, true, true},
    konsole_terminal = {"COLORTERM=truecolor", "Konsole 22.12.3", "1;115;0", 256, true, true},
    vte_terminal = {"COLORTERM=truecolor", NULL, "65;7006;1", 0, false, false},
    tmux_terminal = {"TERM", "tmux 3.4", "84;0;0", 1024, false, true};

static const Place blank = {' ', -1, -1, false, 0};

static void answer(Emulator *emulator, const char *bytes)
{
    for (; emulator->stammers && *bytes; bytes++) {
        pty_type(&emulator->pty, (char[]){*bytes, '\0'});
        pty_await_read(&emulator->pty, 0.01);
    }
    if (!emulator->pty.mute)
        pty_type(&emulator->pty, bytes);
}

bool place_is_picture(const Place *place)
{
    return place->code == ' ' && place->bold && place->foreground >= 0 &&
           place->foreground == place->background;
}

static Place *place_at(const Emulator *emulator, int column, int row)
{
    return &emulator->places[int_clamp(row, 0, emulator->rows - 1) * emulator->columns +
                             int_clamp(column, 0, emulator->columns - 1)];
}

/* Text wipes a sixel, but lies under one of kitty's images. */
static void write_places(Emulator *emulator, int first, int end, uint32_t code)
{
    for (Place *place = emulator->places + first; place < emulator->places + end; place++) {
        const Place old = *place;
        *place = emulator->pen;
        place->code = code;
        place->cover = emulator->image_count ? old.cover : 0;
        emulator->seen.flickers += old.cover && !place->cover && place_is_picture(place);
    }
}

static void feed_line(Emulator *emulator)
{
    emulator->seen.shifts += emulator->row == emulator->rows - 1;
    emulator->row = int_min(emulator->row + 1, emulator->rows - 1);
}

static void print(Emulator *emulator, uint32_t code)
{
    if (emulator->column >= emulator->columns) {
        emulator->column = 0;
        feed_line(emulator);
    }
    const int index = emulator->row * emulator->columns + emulator->column++;
    write_places(emulator, index, index + 1, code);
}

static void cover(Emulator *emulator, CellBlock block, int change)
{
    for (int row = block.row; row < block.row + block.rows; row++)
        for (int column = block.column; column < block.column + block.columns; column++) {
            Place *place = place_at(emulator, column, row);
            place->cover = int_max(place->cover + change, 0);
            emulator->seen.flickers += !place->cover && place_is_picture(place);
        }
}

static void show(Emulator *emulator, Decoded image, CellBlock block)
{
    const CellSize cell = emulator->cell;
    const bool fits = image.pixels && image.width == block.columns * cell.width &&
                      image.height == block.rows * cell.height &&
                      block.column + block.columns <= emulator->columns &&
                      block.row + block.rows <= emulator->rows;
    emulator->seen.bad_images += !fits;
    for (int y = 0; fits && y < image.height; y++)
        memcpy(emulator->pixels +
                   ((block.row * cell.height + y) * emulator->columns + block.column) * cell.width,
               image.pixels + y * image.width, (size_t)image.width * sizeof(Rgb));
    cover(emulator, block, 1);
    free(image.pixels);
}

/* As in foot, the cursor goes below it. One pixel thick, it is a ruler and no picture. */
static void take_sixel(Emulator *emulator)
{
    int width = 0, height = 0;
    sscanf(emulator->sequence, "0;1;0q\"1;1;%d;%d", &width, &height);
    const CellBlock block = {emulator->column, emulator->row, width / emulator->cell.width,
                             (height + emulator->cell.height - 1) / emulator->cell.height};
    const bool ruler = width == 1 || height == 1;
    emulator->seen.sixels += !ruler;
    emulator->seen.bad_images +=
        !emulator->kind.sixel_colours || int_max(width, height) > MOST_SIXEL_SIDE;
    if (emulator->goes_right)
        emulator->column += (width + emulator->cell.width - 1) / emulator->cell.width;
    if (!ruler && !emulator->blind)
        show(emulator, decode_sixel(emulator->sequence), block);
    for (int row = emulator->goes_right; row < block.rows; row++)
        feed_line(emulator);
}

static int key_of(const char *keys, const char *name)
{
    const char *found = strstr(keys, name);
    return found ? (int)strtol(found + strlen(name), NULL, 10) : 0;
}

static int delete_images(Emulator *emulator, unsigned id)
{
    const int before = emulator->image_count;
    for (int i = before; i-- > 0;)
        if (!id || emulator->image[i].id == id) {
            cover(emulator, emulator->image[i].block, -1);
            emulator->image[i] = emulator->image[--emulator->image_count];
        }
    return before - emulator->image_count;
}

static void take_kitty(Emulator *emulator)
{
    char *keys = emulator->sequence, *payload = keys + strcspn(keys, ";");
    if (*payload)
        *payload++ = '\0';
    if (strstr(keys, "a=q")) {
        answer(emulator, "\033_Gi=1;OK\033\\");
        return;
    }
    if (strstr(keys, "a=d")) {
        emulator->payload_length = 0;
        delete_images(emulator, (unsigned)key_of(keys, ",i="));
        return;
    }
    if (strstr(keys, "a=T")) {
        emulator->coming.id = (unsigned)key_of(keys, ",i=");
        emulator->coming.block =
            (CellBlock){emulator->column, emulator->row, key_of(keys, ",c="), key_of(keys, ",r=")};
        emulator->seen.bad_images += delete_images(emulator, emulator->coming.id) > 0;
        emulator->payload_length = 0;
    }
    emulator->seen.bad_images += strlen(payload) > MOST_CHUNK || !strstr(keys, "q=2");
    emulator->payload_length += (size_t)snprintf(emulator->payload + emulator->payload_length,
                                                 MOST_CHUNK + 1, "%s", payload);
    if (key_of(keys, "m="))
        return;
    emulator->seen.kitty_images++;
    emulator->image[emulator->image_count++ % MOST_IMAGES] = emulator->coming;
    if (!emulator->blind)
        show(emulator, decode_base64_png(emulator->payload), emulator->coming.block);
}

static void set_pen(Place *pen, char *parameters)
{
    do {
        const long code = strtol(parameters, &parameters, 10);
        int32_t *colour = code / 10 == 3 || code / 10 == 9 ? &pen->foreground : &pen->background;
        if (code == 0) {
            *pen = blank;
        } else if (code == 1) {
            pen->bold = true;
        } else if (code == 38 || code == 48) {
            const int count = strtol(parameters + 1, &parameters, 10) == 2 ? 3 : 1;
            *colour = count == 3;
            for (int i = 0; i < count; i++)
                *colour = *colour << 8 | (int32_t)strtol(parameters + 1, &parameters, 10);
        } else if (code >= 30) {
            *colour = code % 10 == 9 ? -1 : (int32_t)(code % 10 + (code >= 90 ? 8 : 0));
        }
    } while (*parameters++ == ';');
}

static void answer_question(Emulator *emulator, const char *question)
{
    const TerminalKind *kind = &emulator->kind;
    char reply[80] = "";
    if (!strcmp(question, "c") && ++emulator->attribute_requests == emulator->stalls_at)
        poll(NULL, 0, STALL_MILLISECONDS);
    if (!strcmp(question, "5n"))
        snprintf(reply, sizeof reply, REPLY);
    else if (!strcmp(question, "6n"))
        snprintf(reply, sizeof reply, "\033[%d;%dR", emulator->row + 1, emulator->column + 1);
    else if (!strcmp(question, "c"))
        snprintf(reply, sizeof reply, "\033[?64;1;%s42c", kind->sixel_colours ? "4;" : "");
    else if (!strcmp(question, ">c") && kind->version)
        snprintf(reply, sizeof reply, "\033[>%sc", kind->version);
    else if (!strcmp(question, ">q") && kind->name)
        snprintf(reply, sizeof reply, "\033P>|%s\033\\", kind->name);
    else if (!strcmp(question, "16t") && kind->tells_size)
        snprintf(reply, sizeof reply, "\033[6;%d;%dt", emulator->cell.height, emulator->cell.width);
    else if (!strcmp(question, "?1;1;0S"))
        snprintf(reply, sizeof reply, "\033[?1;0;%dS", kind->sixel_colours);
    if (*reply)
        answer(emulator, reply);
}

static void erase(Emulator *emulator, char final, int parameter)
{
    const int line = emulator->row * emulator->columns,
              here = line + int_min(emulator->column, emulator->columns - 1);
    const int first = final == 'J' ? 0 : line,
              end = final == 'J' ? emulator->columns * emulator->rows : line + emulator->columns;
    emulator->seen.clears += final == 'J' && parameter == 2;
    if (final == 'X')
        write_places(emulator, here, int_min(here + int_max(parameter, 1), end), ' ');
    else
        write_places(emulator, parameter == 0 ? here : first, parameter == 1 ? here + 1 : end, ' ');
}

static void take_control(Emulator *emulator, char final)
{
    int first = 0, second = 0;
    sscanf(emulator->sequence, "%d;%d", &first, &second);
    const int count = int_max(first, 1);
    answer_question(emulator, emulator->sequence);
    if (!strncmp(emulator->sequence, "?8452", 5))
        emulator->goes_right = final == 'h';
    if (strchr("?>", *emulator->sequence))
        return;
    if (final == 'm')
        set_pen(&emulator->pen, emulator->sequence);
    else if (strchr("JKX", final))
        erase(emulator, final, first);
    for (int i = 0; final == 'b' && i < count; i++)
        print(emulator, place_at(emulator, emulator->column - 1, emulator->row)->code);
    /* Some entries reach the last corner by an insertion, and no picture is on that row. */
    emulator->seen.shifts +=
        strchr(emulator->row + 1 < emulator->rows ? "@PLMST" : "LMST", final) ||
        (final == 'r' && first > 1);
    if (!strchr("HrABCDGd", final))
        return;
    const int row = final == 'r' ? 0
                    : strchr("Hd", final)
                        ? count - 1
                        : emulator->row + count * ((final == 'B') - (final == 'A'));
    const int column = final == 'r'   ? 0
                       : final == 'H' ? second - 1
                       : final == 'G'
                           ? count - 1
                           : emulator->column + count * ((final == 'C') - (final == 'D'));
    emulator->row = int_clamp(row, 0, emulator->rows - 1);
    emulator->column = int_clamp(column, 0, emulator->columns - 1);
}

static void take_escape(Emulator *emulator, char byte)
{
    if (byte == '\\' && emulator->introducer == 'P')
        take_sixel(emulator);
    else if (byte == '\\' && emulator->introducer == '_' && emulator->kind.kitty)
        take_kitty(emulator);
    if (byte == '7') {
        emulator->saved_column = emulator->column;
        emulator->saved_row = emulator->row;
    } else if (byte == '8') {
        emulator->column = emulator->saved_column;
        emulator->row = emulator->saved_row;
    } else if (byte == 'M') {
        emulator->seen.shifts += emulator->row == 0;
        emulator->row = int_max(emulator->row - 1, 0);
    }
    emulator->seen.stray_apcs +=
        byte == '_' && (!emulator->kind.name || strstr(emulator->kind.name, "tmux"));
    emulator->introducer = strchr("[P_(", byte) ? byte : '\0';
    emulator->sequence[emulator->length = 0] = '\0';
}

static void take_plain(Emulator *emulator, unsigned char byte)
{
    Place *last = place_at(emulator, emulator->column - 1, emulator->row);
    if (byte == '\n')
        feed_line(emulator);
    else if (byte == '\r' || byte == '\b' || byte == '\t')
        emulator->column = byte == '\r'   ? 0
                           : byte == '\b' ? int_max(emulator->column - 1, 0)
                                          : (emulator->column | 7) + 1;
    else if ((byte & 0xc0) == 0x80)
        last->code = last->code << 6 | (byte & 0x3f);
    else if (byte >= ' ')
        print(emulator, byte < 0x80 ? byte : byte & (byte < 0xe0 ? 0x1f : 0x0f));
}

/* As in kitty, only a terminator ends an image. */
static void take(void *context, char byte)
{
    Emulator *emulator = context;
    const bool escaped = emulator->escaped,
               in_string = emulator->introducer == 'P' || emulator->introducer == '_';
    emulator->escaped = byte == ESC;
    if (byte == ESC)
        return;
    if (escaped && (!in_string || byte == '\\')) {
        take_escape(emulator, byte);
    } else if (emulator->introducer == '(' || (byte == CANCEL && !in_string)) {
        emulator->introducer = '\0';
    } else if (!emulator->introducer) {
        take_plain(emulator, (unsigned char)byte);
    } else if (emulator->length + 1 < SEQUENCE_BYTES) {
        emulator->sequence[emulator->length++] = byte;
        emulator->sequence[emulator->length] = '\0';
        if (!in_string && byte >= '@') {
            emulator->introducer = '\0';
            take_control(emulator, byte);
        }
    }
}

void emulator_resize(Emulator *emulator, int columns, int rows, CellSize cell, int spare)
{
    free(emulator->places);
    free(emulator->pixels);
    emulator->columns = columns;
    emulator->rows = rows;
    emulator->cell = cell;
    emulator->column = emulator->row = emulator->saved_column = emulator->saved_row = 0;
    emulator->places = allocate((size_t)columns * rows, sizeof(Place));
    emulator->pixels = allocate((size_t)columns * cell.width * rows * cell.height, sizeof(Rgb));
    ioctl(
        emulator->pty.slave, TIOCSWINSZ,
        &(struct winsize){rows, columns, columns * cell.width + spare, rows * cell.height + spare});
}

void emulator_start(Emulator *emulator, TerminalKind kind, int columns, int rows, CellSize cell,
                    const char *arguments)
{
    emulator_finish(emulator);
    *emulator = (Emulator){.kind = kind,
                           .pen = blank,
                           .sequence = allocate(SEQUENCE_BYTES, 1),
                           .payload = allocate(SEQUENCE_BYTES, 1)};
    char command[400];
    snprintf(command, sizeof command, "export %s; exec \"$METASTAB\" %s", kind.environment,
             arguments);
    pty_open(&emulator->pty);
    emulator_resize(emulator, columns, rows, cell, 0);
    emulator->pty.listener = take;
    emulator->pty.context = emulator;
    pty_launch(&emulator->pty, command);
}

void emulator_finish(Emulator *emulator)
{
    if (!emulator->sequence)
        return;
    pty_finish(&emulator->pty);
    free(emulator->places);
    free(emulator->pixels);
    free(emulator->sequence);
    free(emulator->payload);
    emulator->sequence = NULL;
}

int emulator_picture_cells(const Emulator *emulator)
{
    int count = 0;
    for (const Place *place = emulator->places;
         place < emulator->places + emulator->columns * emulator->rows; place++) {
        if (place_is_picture(place) != (place->cover > 0))
            return -1;
        count += place->cover > 0;
    }
    return count;
}

bool emulator_shows(const Emulator *emulator, const char *text)
{
    const int length = (int)strlen(text);
    for (int first = 0; first + length <= emulator->columns * emulator->rows; first++) {
        int same = 0;
        while (same < length && emulator->places[first + same].code == (uint32_t)text[same])
            same++;
        if (same == length)
            return true;
    }
    return false;
}

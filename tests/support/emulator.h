/* A terminal of a chosen kind at the far end of a pseudo-terminal: its answers, its cells, its
 * pixels, and a count of what would look wrong in a real one. */
#ifndef METASTAB_TESTS_EMULATOR_H
#define METASTAB_TESTS_EMULATOR_H

#include "decoders.h"
#include "metastab/draw/raster.h"
#include "pty.h"

typedef struct {
    const char *environment;
    const char *name, *version; /* its answers to XTVERSION and DA2, or NULL */
    int sixel_colours;          /* 0 without sixel */
    bool kitty, tells_size;
} TerminalKind;

extern const TerminalKind plain_xterm, sixel_xterm, foot_terminal, kitty_terminal, konsole_terminal,
    vte_terminal, tmux_terminal;

typedef struct {
    uint32_t code;
    int32_t foreground, background; /* an index, or DIRECT and the colour */
    bool bold;
    int cover; /* how many images are on it */
} Place;
enum { DIRECT_COLOUR = 1 << 24, MOST_IMAGES = 4096 };

typedef struct {
    Count sixels, kitty_images, clears;
    Count shifts;     /* scrolls, and insertions or deletions */
    Count bad_images; /* malformed, too large, off the cells, or with an id still in use */
    Count flickers;   /* picture cells that were bared */
    Count stray_apcs; /* sent to a terminal that would print them */
} Incidents;

typedef struct {
    Pty pty;
    TerminalKind kind;
    CellSize cell;
    bool blind;                        /* it decodes no images, and so is fast */
    bool stammers;                     /* it gives its answers a byte at a time */
    int stalls_at, attribute_requests; /* it is busy for a moment before that answer, from 1 */
    Incidents seen;

    int columns, rows, column, row, saved_column, saved_row;
    bool goes_right; /* the cursor, after a sixel */
    Place pen, *places;
    Rgb *pixels;
    int image_count;
    struct {
        unsigned id;
        CellBlock block;
    } image[MOST_IMAGES], coming;

    char introducer; /* of the unfinished sequence, or 0 */
    bool escaped;
    char *sequence, *payload;
    size_t length, payload_length;
} Emulator;

/* Runs the program with the arguments. */
void emulator_start(Emulator *emulator, TerminalKind kind, int columns, int rows, CellSize cell,
                    const char *arguments);
void emulator_finish(Emulator *emulator);
/* The window is `spare` pixels wider and higher than its cells. */
void emulator_resize(Emulator *emulator, int columns, int rows, CellSize cell, int spare);

/* Whether the program has set the cell aside for a picture. */
bool place_is_picture(const Place *place);
/* The picture cells, if each has an image and no other cell has one; otherwise -1. */
int emulator_picture_cells(const Emulator *emulator);
/* ASCII text on a row. */
bool emulator_shows(const Emulator *emulator, const char *text);

#endif

/* The canvas of a terminal: a grid of character cells. */
#ifndef METASTAB_DRAW_GRID_H
#define METASTAB_DRAW_GRID_H

#include "metastab/base/glyphs.h"
#include "metastab/draw/canvas.h"
#include "metastab/draw/theme.h"

#include <stdio.h>

typedef enum { DEPTH_NONE, DEPTH_8, DEPTH_16, DEPTH_256, DEPTH_DIRECT } ColourDepth;

/* An index below the depth's count. Under DEPTH_DIRECT it is 0xRRGGBB, except that 0 to 7 are the
 * terminal's own colours, as in xterm-direct. A theme gives at most INK_COUNT of them, and a
 * screen holds a few hundred pairs. */
typedef int32_t CellColour;
enum { COLOUR_DEFAULT = -1 };

/* A picture cell is a blank that the pixels of a finer canvas will cover. */
typedef enum { CELL_BOLD = 1, CELL_REVERSE = 2, CELL_PICTURE = 4 } CellAttribute;

enum { MAX_MARKS = 4 }; /* as many as curses keeps */

/* It has no padding, so memcmp compares. */
typedef struct {
    uint32_t code; /* printable; 0 in the cell that a wide character spills into */
    CellColour foreground, background;
    uint32_t attributes;
    uint32_t marks[MAX_MARKS]; /* that combine with it, such as a hat; then zeros */
} Cell;

typedef struct {
    const Theme *theme;
    ColourDepth depth; /* all that the terminal has */
    Glyphs glyphs;     /* under GLYPHS_ASCII every code is below 127, in text too */
} GridStyle;

/* How the front end shows the screen. Zeroed, it is in blocks and lacks nothing. */
typedef struct {
    Abilities pictures;
    int most_fps;     /* 0 for no limit */
    Glyphs automatic; /* what GLYPHS_AUTO comes to */
    bool lacks[GLYPHS_COUNT];
} Showing;

typedef struct Grid Grid;

Grid *grid_new(void);
void grid_free(Grid *grid);

/* Begins a frame of any size from 1×1, cleared to the background. */
Canvas *grid_begin(Grid *grid, int columns, int rows, GridStyle style);
/* For the rest of the frame, canvas_picture hands its box to a canvas of the same size. */
void grid_lend_pictures(Grid *grid, Canvas *finer);
/* The frame's cells, row after row. They last until the next grid_begin. */
const Cell *grid_finish(Grid *grid);
/* The finished frame as UTF-8, without trailing spaces. Draw it at DEPTH_NONE, so that shades
 * become characters. */
void grid_print(const Grid *grid, FILE *out);

/* The ASCII character that is most like another. */
uint32_t ascii_likeness(uint32_t code);

#endif

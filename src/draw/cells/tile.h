/* What has been drawn in a cell, before it is reduced to one character and two colours. */
#ifndef METASTAB_DRAW_TILE_H
#define METASTAB_DRAW_TILE_H

#include "metastab/draw/palette.h"

#include "mosaic.h"

enum { LINK_UP = 1, LINK_RIGHT = 2, LINK_DOWN = 4, LINK_LEFT = 8 };

typedef enum {
    MOTIF_NONE,
    MOTIF_CHARACTER, /* `detail` is its code */
    MOTIF_PICTURE,   /* a finer canvas has the cell */
    MOTIF_SPILL,     /* the second cell of a wide character */
    MOTIF_DOTS,      /* a bit for each dot, row after row */
    MOTIF_LINKS,     /* a thin line to some of the four neighbours */
    MOTIF_BEAM,      /* so many eighths, from the left */
} Motif;

/* One motif over an area of slivers over the paper. */
typedef struct {
    uint32_t detail;
    uint32_t marks[MAX_MARKS]; /* on a character, as in a Cell */
    uint8_t sliver[SLIVERS];   /* inks, in the order of a Slivers */
    uint8_t paper, motif, ink, style;
} Tile;

struct Grid {
    Canvas canvas;
    int columns, rows;
    Tile *tiles;
    Cell *cells;
    Canvas *finer; /* or NULL */
    Glyphs glyphs;
    Palette palette;
};

/* The tile, ready to change: half of a wide character takes the other half with it. */
Tile *grid_touch(Grid *grid, int column, int row);
void grid_put(Grid *grid, int column, int row, uint32_t code, Ink ink, TextStyle style);

void grid_line(Canvas *canvas, const Spot *spots, int count, Ink ink, Stroke stroke);
void grid_large_text(Canvas *canvas, Box box, const char *text, Ink ink);

/* The rows of dots in a cell: of an area, and of a line. */
int area_rows(Glyphs glyphs);
int line_rows(Glyphs glyphs);

void tile_set_motif(Tile *tile, Motif motif, uint32_t detail, Ink ink, TextStyle style);
Cell tile_cell(const Tile *tile, const Palette *palette, Glyphs glyphs);

#endif

/* A theme as a terminal can show it. */
#ifndef METASTAB_DRAW_PALETTE_H
#define METASTAB_DRAW_PALETTE_H

#include "metastab/draw/grid.h"

/* Begin with a zeroed one. */
typedef struct {
    bool made;
    Theme theme; /* with `depth`, what it was made for */
    ColourDepth depth;
    CellColour colour[INK_COUNT];
    float lightness[INK_COUNT];
    float hue[INK_COUNT][2]; /* Oklab's a and b */
    /* There are too few colours for shades, so a cell has one ink on the plain background, and
     * the character shows how strong it is. */
    bool textured;
    bool colourless; /* so the character must tell the wells apart too */
} Palette;

/* False if it was made for these already. */
bool palette_update(Palette *palette, const Theme *theme, ColourDepth depth);
/* The colour of an index from 16 to 255, which terminals agree on. Below 16 it knows only the
 * backgrounds: xterm's black and its two whites. */
Rgb palette_indexed_colour(int index);

#endif

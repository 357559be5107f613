/* The program's own symbols as lines, for hosts whose fonts lack them. */
#ifndef METASTAB_DRAW_FIGURE_SYMBOLS_H
#define METASTAB_DRAW_FIGURE_SYMBOLS_H

#include "metastab/draw/canvas.h"

#include <cairo.h>

/* Draws in the present colour, in the cell whose baseline begins at `origin`. False for a
 * character that is not among them. */
bool figure_draw_symbol(cairo_t *cairo, Spot origin, double column, uint32_t code, bool bold);

#endif

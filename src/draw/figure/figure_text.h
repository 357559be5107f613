/* A figure's text, a character to a cell, whatever fonts the host has. */
#ifndef METASTAB_DRAW_FIGURE_TEXT_H
#define METASTAB_DRAW_FIGURE_TEXT_H

#include "metastab/draw/canvas.h"

#include <cairo.h>

typedef struct {
    double column, size; /* a cell's width and the font's size, in pixels */
    bool bold;
} Lettering;

/* Sets the context's font options, and gives the size at which a digit is a column wide. */
double figure_fit_font(cairo_t *cairo, double column);
double figure_digit_height(cairo_t *cairo, Lettering lettering);
/* `origin` is where the baseline begins. */
void figure_show_text(cairo_t *cairo, Spot origin, Lettering lettering, const char *text);

/* One of the program's own symbols as lines, for hosts whose fonts lack it: in the present colour,
 * in the cell whose baseline begins at `origin`. False for any other character. */
bool figure_draw_symbol(cairo_t *cairo, Spot origin, double column, uint32_t code, bool bold);

#endif

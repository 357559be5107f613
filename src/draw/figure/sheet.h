/* What the files that draw with Cairo share. */
#ifndef METASTAB_DRAW_SHEET_H
#define METASTAB_DRAW_SHEET_H

#include "metastab/draw/figure.h"
#include "metastab/draw/raster.h"

#include <cairo.h>

enum { FIGURE_MARGIN = 1 }; /* columns' widths, on every side */

/* The canvas of a Cairo context whose unit is a pixel. */
typedef struct {
    Canvas canvas;
    cairo_t *cairo;
    const Theme *theme;
    bool vector;
    double scale;     /* pixels to a column */
    double font_size; /* in pixels, at which a character is a column wide */
    Interruption interruption;
} Sheet;

void sheet_init(Sheet *sheet, cairo_t *cairo, const Theme *theme, int columns, int rows,
                CellSize cell);

/* Draws on a context whose unit is a pixel, `scale` of them to a column. */
void figure_paint(const Figure *figure, cairo_t *cairo, int scale);

/* Text has a character to a cell, whatever fonts the host has. */
typedef struct {
    double column, size; /* a cell's width and the font's size, in pixels */
    bool bold;
} Lettering;

/* Sets the context's font options, and gives the size at which a digit is a column wide. */
double figure_fit_font(cairo_t *cairo, double column);
cairo_text_extents_t figure_digit_extents(cairo_t *cairo, Lettering lettering);
/* `origin` is where the baseline begins. */
void figure_show_text(cairo_t *cairo, Spot origin, Lettering lettering, const char *text);

/* One of the program's own symbols as lines, for hosts whose fonts lack it: in the present colour,
 * in the cell whose baseline begins at `origin`. False for any other character. */
bool figure_draw_symbol(cairo_t *cairo, Spot origin, double column, uint32_t code, bool bold);

#endif

#ifndef METASTAB_DRAW_FIGURE_CANVAS_H
#define METASTAB_DRAW_FIGURE_CANVAS_H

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
    bool abandoned;
} Sheet;

void sheet_init(Sheet *sheet, cairo_t *cairo, const Theme *theme, int columns, int rows,
                CellSize cell);

/* Draws on a context whose unit is a pixel, `scale` of them to a column. */
void figure_paint(const Figure *figure, cairo_t *cairo, int scale);

#endif

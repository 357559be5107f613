#ifndef METASTAB_DRAW_FIGURE_CANVAS_H
#define METASTAB_DRAW_FIGURE_CANVAS_H

#include "metastab/draw/figure.h"

#include <cairo.h>

enum { FIGURE_MARGIN = 1 }; /* columns' widths, on every side */

/* Draws on a context whose unit is a pixel, `scale` of them to a column. */
void figure_paint(const Figure *figure, cairo_t *cairo, int scale);

#endif

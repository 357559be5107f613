/* Data coordinates on a canvas: axes with round ticks, and curves that also reach the CSV. */
#ifndef METASTAB_DRAW_PLOT_H
#define METASTAB_DRAW_PLOT_H

#include "metastab/draw/canvas.h"

typedef enum {
    SCALE_LINEAR,
    SCALE_WHOLE,   /* linear, with ticks on whole numbers only */
    SCALE_PERCENT, /* linear; 0.25 is labelled 25% */
    SCALE_DECADES, /* the data are log10 of the quantity, so 1e400 fits; 3 is labelled 1e3 */
    SCALE_OCTAVES, /* the data are log2 of the quantity; 3 is labelled 8 */
    SCALE_BARE,    /* linear, with no ticks and no margin */
} Scale;

typedef struct {
    double low, high; /* an empty or non-finite range is widened */
    Scale scale;
    const char *title; /* may be NULL; left out where there is no room */
} Axis;

typedef struct {
    Canvas *canvas;
    Box area; /* inside the axes */
    Axis x, y;
} Plot;

/* The least of 1, 2 and 5 times a power of ten that is at least `least`. */
double round_step(double least);
/* Widens an axis to round ends, so that it seldom moves as the data do. */
Axis axis_rounded(Axis axis);

/* Draws the axes along the left and bottom of the box. Margins do not depend on the data, but in
 * cells the area may stop short of the top and the right, so that ticks are evenly spaced. */
Plot plot_open(Canvas *canvas, Box box, Axis x, Axis y);
Spot plot_spot(const Plot *plot, double x, double y);
/* The data coordinates of a spot. */
Spot plot_data(const Plot *plot, Spot spot);

/* All are clipped to the area. Points are in data coordinates; a curve breaks at NaN. */
void plot_curve(const Plot *plot, Series series, const Spot *points, int count, Ink ink,
                Stroke stroke);
/* The solid shape under a curve that runs from left to right. */
void plot_area(const Plot *plot, const Spot *points, int count, Ink ink);
void plot_markers(const Plot *plot, Series series, const Spot *points, int count, Ink ink,
                  Marker marker);
/* How many samples of an outline a width has room for. Cells draw it in half columns. */
enum { PLOT_MOST_BARS = 600 };
int plot_sample_count(const Canvas *canvas, double width);
/* A dotted line across the area, with a label that may be NULL. */
void plot_guide_x(const Plot *plot, double x, Ink ink, const char *label);
void plot_guide_y(const Plot *plot, double y, Ink ink, const char *label);

typedef struct {
    const char *text;
    Ink ink;
    TextStyle style;
} Span;

/* Pieces of text along the first row of a box, `gap` columns apart. The first that does not fit
 * whole ends the row. Returns the width used. A legend is spans such as "━ exact". */
int spans_draw(Canvas *canvas, Box row, int gap, const Span *spans, int count);
/* The character that stands for a marker in text. */
const char *marker_text(Marker marker);

#endif

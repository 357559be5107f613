/* The canvas of a terminal's pixels, and its parts as images of at most 256 colours. Only a build
 * with Cairo has it. */
#ifndef METASTAB_DRAW_RASTER_H
#define METASTAB_DRAW_RASTER_H

#include "metastab/draw/grid.h"

typedef struct {
    int width, height; /* in pixels */
} CellSize;

typedef struct {
    int column, row, columns, rows;
} CellBlock;

enum { MAX_SWATCHES = 256 };

typedef struct {
    int width, height;
    const uint8_t *pixels; /* row after row, each the index of a colour */
    int colour_count;
    const Rgb *colours;
} Image;

/* Asked between strokes whether to give the picture up. */
typedef struct {
    bool (*has_come)(void *context);
    void *context;
} Interruption;

typedef struct Raster Raster;

Raster *raster_new(void);
void raster_free(Raster *raster);

/* What was drawn before stays, unless the size has changed. The background is the colour that text
 * gets at the style's depth. */
Canvas *raster_begin(Raster *raster, int columns, int rows, CellSize cell, GridStyle style);
/* For the rest of the frame. */
void raster_watch(Raster *raster, Interruption interruption);
/* Whether a block differs from what raster_take last gave. */
bool raster_has_changed(const Raster *raster, CellBlock block);
/* The image lasts until the next call. */
Image raster_take(Raster *raster, CellBlock block);

#endif

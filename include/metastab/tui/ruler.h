/* The size of a cell, from how far sixels move the cursor. The system gives only the window's size,
 * which takes in its margins and any part of a row or column that is left over. */
#ifndef METASTAB_TUI_RULER_H
#define METASTAB_TUI_RULER_H

#include "metastab/draw/raster.h"

#define ASK_POSITION "\033[6n"

enum { RULERS = 5, RULER_READINGS = 2 * RULERS };

typedef struct {
    int length[RULERS]; /* in pixels; the first is 1 */
    int reach[RULERS];  /* the cursor's row or column after each */
} Rulers;

typedef struct {
    Rulers down, across;
    int readings;
} Gauge;

/* Draws the rulers, each followed by a request for the cursor's position. `most` is the window's
 * size over its rows and columns. */
void gauge_draw(Gauge *gauge, CellSize most, int columns, int rows);
void gauge_read(Gauge *gauge, int column, int row);
/* The largest size up to `most` that fits all the readings, or else `most`. */
CellSize gauge_cell(const Gauge *gauge, CellSize most);

#endif

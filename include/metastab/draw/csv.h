/* A canvas that draws nothing, and writes the data of what is drawn on it as tidy CSV:
 * panel,chain,series,provenance,x,y,value. */
#ifndef METASTAB_DRAW_CSV_H
#define METASTAB_DRAW_CSV_H

#include "metastab/draw/canvas.h"

#include <stdio.h>

typedef struct {
    Canvas canvas;
    FILE *out;
    const char *panel; /* the first two columns of the rows to come */
    int chain;
} CsvCanvas;

/* Writes the heading. panel/screen.h has screen_write_csv, which does the rest. */
void csv_begin(CsvCanvas *csv, FILE *out, int columns, int rows);

#endif

#ifndef METASTAB_DRAW_FIGURE_ENCODE_H
#define METASTAB_DRAW_FIGURE_ENCODE_H

#include "metastab/draw/figure.h"

#include <stdio.h>

typedef enum { FIGURE_PNG, FIGURE_SVG, FIGURE_PDF } FigureFormat;

/* Writes the file's bytes, with the settings embedded. Only a build with Cairo has it. */
bool figure_encode(const Figure *figure, FigureFormat format, FILE *out, Error *error);

#endif

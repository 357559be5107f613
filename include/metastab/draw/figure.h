/* The canvas of a figure: PNG, SVG or PDF, through Cairo. */
#ifndef METASTAB_DRAW_FIGURE_H
#define METASTAB_DRAW_FIGURE_H

#include "metastab/base/error.h"
#include "metastab/draw/canvas.h"
#include "metastab/draw/theme.h"

typedef struct {
    int columns, rows; /* the layout's size in cells; the resolution follows from it */
    const Theme *theme;
    /* Embedded as the file's description: text that makes the figure again, seed included. */
    const char *settings;
    void (*draw)(Canvas *canvas, const void *context);
    const void *context;
} Figure;

typedef enum { FIGURE_NONE = -1, FIGURE_PNG, FIGURE_SVG, FIGURE_PDF } FigureFormat;

/* From the path's ending: .png, .svg or .pdf, in any letter case. */
FigureFormat figure_format(const char *path);
bool figure_is_named(const char *path);
/* Whether figure_write could write there, so that a long run need not come first. Another ending
 * is refused, and a build without Cairo says what to install. */
bool figure_check(const char *path, Error *error);
/* The ending chooses the format. The file is replaced whole or not at all. */
bool figure_write(const Figure *figure, const char *path, Error *error);

#endif

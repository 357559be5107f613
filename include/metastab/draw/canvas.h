/* A few primitives that the terminal, the figures and the CSV export all implement.
 *
 * Lengths are real numbers of character cells, from the top left, with y downwards. A cell holds
 * one column of monospaced text. draw/plot.h maps data onto them. */
#ifndef METASTAB_DRAW_CANVAS_H
#define METASTAB_DRAW_CANVAS_H

#include "metastab/draw/ink.h"

#define CELL_ASPECT 2.0 /* of a cell whose true shape is not known */

typedef struct {
    double x, y;
} Spot;

typedef struct {
    double x, y, width, height;
} Box;

typedef enum {
    STROKE_SOLID,
    STROKE_THIN,
    STROKE_DASHED,
    STROKE_RULE,        /* level or upright only: axes and dividers */
    STROKE_DOTTED_RULE, /* likewise: guides and marks */
} Stroke;

typedef enum {
    MARKER_DISC, /* the first four tell chains apart without colour */
    MARKER_SQUARE,
    MARKER_TRIANGLE,
    MARKER_DIAMOND,
    MARKER_RING,
    MARKER_CROSS,
    MARKER_DOT, /* small */
    MARKER_COUNT
} Marker;

typedef enum {
    TEXT_PLAIN = 0,
    TEXT_BOLD = 1,
    TEXT_INVERSE = 2, /* the background's colour on a patch of the ink */
    TEXT_CENTRE = 4,  /* alignment about x; back ends never see these two */
    TEXT_RIGHT = 8,
} TextStyle;

/* Gives the inks of a picture, or INK_NONE, at `count` spots `pitch` apart along a row. */
typedef void (*Shader)(const void *context, Spot first, double pitch, int count, uint8_t *inks);

/* What some numbers are, for the CSV. */
typedef struct {
    const char *name; /* NULL leaves them out */
    Provenance provenance;
} Series;

typedef struct Canvas Canvas;

/* Coordinates arrive finite, though not always inside the clip. A null entry draws nothing. */
typedef struct {
    /* Empties a box, down to a flat colour. */
    void (*clear)(Canvas *canvas, Box box, Ink ink);
    /* A solid shape, such as a bar. */
    void (*fill)(Canvas *canvas, Box box, Ink ink);
    /* The solid shape between a curve, which runs from left to right, and a level line below it. */
    void (*area)(Canvas *canvas, const Spot *spots, int count, double base, Ink ink);
    /* Samples the shader at the centre of each dot of the box. */
    void (*shade)(Canvas *canvas, Box box, Shader shader, const void *context);
    void (*line)(Canvas *canvas, const Spot *spots, int count, Ink ink, Stroke stroke);
    /* Smooth canvases alone: all within a radius, in columns, of a segment, which may be a point.
     */
    void (*capsule)(Canvas *canvas, Spot from, Spot to, double radius, Ink ink);
    /* A rounded border through the centres of the box's outermost cells. */
    void (*frame)(Canvas *canvas, Box box, Ink ink, bool heavy);
    void (*marker)(Canvas *canvas, Spot centre, Marker marker, Ink ink);
    /* One row of valid, printable UTF-8, from the top left of its first cell. It leaves the
     * background as it is. */
    void (*text)(Canvas *canvas, Spot corner, const char *text, Ink ink, TextStyle style);
    /* Text as large as fits the box, centred. Digits, and a few signs and letters. */
    void (*large_text)(Canvas *canvas, Box box, const char *text, Ink ink);
    /* Hands a box of whole cells to a finer canvas, and returns that; or returns this one. */
    Canvas *(*picture)(Canvas *canvas, Box box);
    /* A datum that the picture shows; `value` is NAN unless it is a map over x and y. */
    void (*record)(Canvas *canvas, Series series, double x, double y, double value);
} CanvasType;

extern const CanvasType canvas_draws_nothing;

/* What a canvas can do. */
typedef struct {
    Spot dot;      /* the finest detail, to size things by */
    double aspect; /* a cell's height over its width */
    /* Shapes, lines and text go anywhere and lie over one another. Otherwise they keep to cells,
     * each of which shows two colours. */
    bool smooth;
    bool colourless; /* inks look alike, so shapes and labels must do their work */
    bool textured;   /* shades are characters, which anything drawn over them replaces */
    bool ascii;      /* a symbol such as β is shown as a Latin letter */
    bool tabular;    /* it keeps the data of a picture, and draws nothing */
} Abilities;

#define PLAIN_CELLS ((Abilities){.dot = {0.5, 0.5}, .aspect = CELL_ASPECT})

/* A back end puts this first in its own struct. */
struct Canvas {
    const CanvasType *type;
    Box bounds;
    Box clip; /* every primitive keeps inside it; it begins as `bounds` */
    Abilities is;
};

Canvas canvas_of(const CanvasType *type, int columns, int rows, Abilities abilities);
/* The canvas on which to draw a panel's interior: pixels, where the terminal has them. */
Canvas *canvas_picture(Canvas *canvas, Box box);
/* False where it would not be worth working out a map. */
bool canvas_shades(const Canvas *canvas);
/* Narrows the clip and returns the old one, for the caller to assign back. */
Box canvas_clip(Canvas *canvas, Box box);

/* These drop whatever is not finite; a line or an area breaks at such a spot. */
void canvas_clear(Canvas *canvas, Box box, Ink ink);
void canvas_fill(Canvas *canvas, Box box, Ink ink);
void canvas_area(Canvas *canvas, const Spot *spots, int count, double base, Ink ink);
void canvas_shade(Canvas *canvas, Box box, Shader shader, const void *context);
void canvas_line(Canvas *canvas, const Spot *spots, int count, Ink ink, Stroke stroke);
void canvas_segment(Canvas *canvas, Spot from, Spot to, Ink ink, Stroke stroke);
void canvas_capsule(Canvas *canvas, Spot from, Spot to, double radius, Ink ink);
void canvas_frame(Canvas *canvas, Box box, Ink ink, bool heavy);
void canvas_marker(Canvas *canvas, Spot centre, Marker marker, Ink ink);
void canvas_large_text(Canvas *canvas, Box box, const char *text, Ink ink);
void canvas_record(Canvas *canvas, Series series, double x, double y, double value);

/* Any bytes are safe: control characters are spelled out. Returns the width drawn. */
int canvas_text(Canvas *canvas, Spot at, Ink ink, TextStyle style, const char *format, ...)
    __attribute__((format(printf, 5, 6)));
/* The same, cut with an ellipsis to `width` columns. From here on, null text is empty. */
int canvas_text_within(Canvas *canvas, Spot at, int width, Ink ink, TextStyle style,
                       const char *text);
/* The same along the first row of a box, from its left. */
void canvas_row(Canvas *canvas, Box box, Ink ink, TextStyle style, const char *text);
/* Wraps at spaces and newlines, and under the text of a list's item. Returns the rows that all of
 * it needs; a null canvas only counts. */
int canvas_paragraph(Canvas *canvas, Box box, Ink ink, TextStyle style, const char *text);
/* The columns that canvas_text gives it. */
int text_columns(const char *text);
/* Of a printable character: 0, 1 or 2. */
int character_columns(uint32_t code);

/* Each cuts a strip off one side of a box, no more than there is, and returns it. */
Box box_cut_top(Box *box, double height);
Box box_cut_bottom(Box *box, double height);
Box box_cut_left(Box *box, double width);
Box box_cut_right(Box *box, double width);
Box box_inset(Box box, double x, double y);
Box box_overlap(Box a, Box b);
bool box_holds(Box box, Spot spot);

static inline Spot box_corner(Box box)
{
    return (Spot){box.x, box.y};
}

static inline double box_right(Box box)
{
    return box.x + box.width;
}

static inline double box_bottom(Box box)
{
    return box.y + box.height;
}

#endif

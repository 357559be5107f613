/* Where the parts of the screen go, and the functions that draw each. */
#ifndef METASTAB_PANEL_LAYOUT_H
#define METASTAB_PANEL_LAYOUT_H

#include "metastab/panel/panels.h"

/* A part that does not show has an empty box. */
typedef struct {
    Box header, footer, caption, side_bar;
    Box body; /* the slots and the side bar */
    Box slot[MAX_SLOTS];
    int unused[MAX_SLOTS]; /* columns inside, so that a race's pictures are all one size */
    int caption_rows_cut;
} Layout;

Layout layout_screen(const Screen *screen, Box bounds);
/* Where the text goes in the caption's band. */
Box caption_text_box(Box caption);

/* One pass over the screen, to draw it or to find what is under the mouse. */
typedef struct {
    Canvas *canvas;
    const Screen *screen;
    Hit *hit; /* null when drawing */
} Pass;

/* Marks a box as something to click. */
void pass_offer(const Pass *pass, Box box, HitKind kind, int chain, int index);
int screen_focused_chain(const Screen *screen);
/* Writes on a border, with a space at each side, and takes that much from the row. */
void border_label(Canvas *canvas, Box *row, Span span);

/* "3 more rows", of a text that is cut short; or "". */
Label rows_cut_note(int rows);

void slot_draw(const Pass *pass, int index, Box box, int unused);
void side_bar_draw(const Pass *pass, Box box);
void header_draw(const Pass *pass, const Layout *layout);
void footer_draw(const Pass *pass, const Layout *layout);
void caption_draw(const Pass *pass, const Layout *layout);
void overlay_draw(const Pass *pass, const Layout *layout);

#endif

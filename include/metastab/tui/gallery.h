/* The pixels on the terminal. Picture cells are cut into patches, and a patch is sent when it has
 * changed. A build without Cairo has gallery_none.c. */
#ifndef METASTAB_TUI_GALLERY_H
#define METASTAB_TUI_GALLERY_H

#include "metastab/draw/raster.h"

typedef struct Gallery Gallery;

/* NULL in a build that has no pixels. */
Gallery *gallery_new(void);
void gallery_free(Gallery *gallery);

/* The screen is about to be cleared, and will have this size. */
void gallery_reset(Gallery *gallery, int columns, int rows);
/* Unless the frame is urgent, a key may cut its drawing short. Then gallery_finish is false. */
Canvas *gallery_canvas(Gallery *gallery, CellSize cell, GridStyle style, bool urgent);
bool gallery_finish(Gallery *gallery);
/* Whether a frame has the picture cells and the code of the last one that was hung. */
bool gallery_matches(const Gallery *gallery, const Cell *cells, Glyphs code);
/* Takes the frame whose text has just gone out, and takes down what it has no place for. The code
 * is GLYPHS_SIXEL or GLYPHS_KITTY. */
void gallery_hang(Gallery *gallery, const Cell *cells, Glyphs code);
bool gallery_has_news(Gallery *gallery);
/* Sends changed patches, as many as a key can wait behind. Returns their number of cells. */
int gallery_send(Gallery *gallery);
/* Whether gallery_send stopped short of the whole canvas. */
bool gallery_is_behind(const Gallery *gallery);

#endif

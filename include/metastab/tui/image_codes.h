/* An image in each of the two codes that terminals take. It goes where the cursor is. */
#ifndef METASTAB_TUI_IMAGE_CODES_H
#define METASTAB_TUI_IMAGE_CODES_H

#include "metastab/draw/raster.h"

enum { MOST_IMAGE_SIDE = 1000 }; /* xterm drops a larger sixel */

/* A picture is sent in patches of about so many pixels, and only where it has changed. */
enum { PATCH_WIDTH = 360, PATCH_HEIGHT = 180 };

/* It moves the cursor. Colours are rounded to whole percents. */
void sixel_write(FILE *out, Image image);

typedef uint32_t KittyId; /* not 0 */

/* A PNG in the kitty protocol, fitted to so many cells. */
void kitty_write(FILE *out, Image image, KittyId id, int columns, int rows);
void kitty_delete(FILE *out, KittyId id);
#define KITTY_DELETE_ALL "\033_Ga=d,d=A,q=2\033\\"

#endif

/* The few colours to which a raster is rounded: the theme's inks, and the blends with the
 * background that the edges of lines and letters need. */
#ifndef METASTAB_DRAW_SWATCHES_H
#define METASTAB_DRAW_SWATCHES_H

#include "metastab/draw/raster.h"

enum { REMEMBERED_BITS = 14 };

typedef struct {
    int count;
    Rgb colour[MAX_SWATCHES];
    uint32_t remembered[1 << REMEMBERED_BITS]; /* a colour, above a byte for its swatch */
} Swatches;

void swatches_init(Swatches *swatches, const Theme *theme);
/* Gives each pixel its nearest swatch. A pixel's top byte is ignored. */
void swatches_match(Swatches *swatches, const uint32_t *pixels, int count, uint8_t *matches);

#endif

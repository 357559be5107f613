/* Sixel and kitty's PNG read back, by their specifications alone. */
#ifndef METASTAB_TESTS_DECODERS_H
#define METASTAB_TESTS_DECODERS_H

#include "metastab/draw/theme.h"

enum { UNPAINTED = 1 << 24 };

typedef struct {
    int width, height;
    Rgb *pixels; /* to be freed; NULL for a malformed image */
} Decoded;

/* From after ESC P to before the terminator. */
Decoded decode_sixel(const char *text);
/* The chunks' payloads, joined. */
Decoded decode_base64_png(const char *text);
/* The greatest difference in a channel. */
int rgb_difference(Rgb a, Rgb b);

#endif

/* Colours in Ottosson's Oklab space, where equal distances look about equal. */
#ifndef METASTAB_DRAW_COLOUR_H
#define METASTAB_DRAW_COLOUR_H

#include "metastab/draw/theme.h"

typedef struct {
    double lightness, a, b;
} Oklab;

Oklab rgb_oklab(Rgb colour);
Rgb rgb_blend(Rgb from, Rgb to, double share);

#endif

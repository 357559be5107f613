/* The colour of each ink. A theme file is `name = value` lines, which the command reader hands to
 * theme_set one by one. */
#ifndef METASTAB_DRAW_THEME_H
#define METASTAB_DRAW_THEME_H

#include "metastab/base/error.h"
#include "metastab/draw/ink.h"

typedef uint32_t Rgb; /* 0xRRGGBB */

/* Plain data. Begin with a zeroed one, and set the lines of the built-in DEFAULT_THEME and then
 * those of the chosen file, so that a file need name only what it changes. */
typedef struct {
    Rgb colour[INK_COUNT];
    /* `colours = terminal`: a terminal keeps its own background and its 16 colours. Figures use
     * `colour` all the same. */
    bool terminal_colours;
    /* `colours = grey`: wells and chains look alike; see Abilities.colourless. */
    bool grey;
} Theme;

#define DEFAULT_THEME "dark"

/* The value is the rest of the line, with its `#0072B2`. A refusal changes nothing. */
bool theme_set(Theme *theme, const char *name, const char *value, Error *error);

/* Ottosson's space, where equal distances look about equal. */
typedef struct {
    double lightness, a, b; /* the first from 0 to 1 */
} Oklab;

Oklab rgb_oklab(Rgb colour);
Rgb rgb_blend(Rgb from, Rgb to, double share);
/* The WCAG contrast ratio, from 1 to 21. */
double rgb_contrast(Rgb a, Rgb b);
/* The light that it gives, from 0 to 1, which a grey picture keeps. */
double rgb_luminance(Rgb colour);

#endif

/* What a panel draws with: a role, or a shade of a colour map. The theme gives each its colour. */
#ifndef METASTAB_DRAW_INK_H
#define METASTAB_DRAW_INK_H

#include "metastab/base/types.h"

enum {
    WELL_COLOURS = 8,
    WELL_TONES = 4, /* from a faint tint of the background to the full colour */
    DENSITY_SHADES = 32,
    SIGNED_SHADES = 17,
    HEAT_SHADES = 16,
};

typedef enum {
    INK_NONE, /* leaves what is beneath */
    INK_BACKGROUND,
    INK_SURFACE, /* behind the header, the footer and the overlays */
    INK_FAINT,   /* borders, axes and guides; never text */
    INK_GHOST, /* under an exact curve */
    INK_PALE_WELL, /* a well's colour, where a shape rises above that curve */
    INK_TEXT = INK_PALE_WELL + WELL_COLOURS,    /* from here to INK_WELL's full tones, every role is legible as text */
    INK_MUTED,
    INK_ACCENT, /* the focus and the keys */
    INK_GOOD,
    INK_WARNING,
    INK_BAD,
    INK_SIMULATED, /* these three follow Provenance */
    INK_EXACT,
    INK_ASYMPTOTIC,
    INK_WALKER,
    INK_CHAIN,
    INK_WELL = INK_CHAIN + MAX_CHAINS,
    INK_DENSITY = INK_WELL + WELL_COLOURS * WELL_TONES,
    INK_SIGNED = INK_DENSITY + DENSITY_SHADES,
    INK_HEAT = INK_SIGNED + SIGNED_SHADES,
    INK_COUNT = INK_HEAT + HEAT_SHADES,
} Ink;

Ink ink_provenance(Provenance provenance);
Ink ink_chain(int chain);
/* Colours repeat after WELL_COLOURS; a negative index is muted. */
Ink ink_well(int colour);
Ink ink_pale_well(int colour);
/* Maps clamp their argument, and NaN gives INK_NONE. */
Ink ink_well_tone(int colour, double strength); /* 0 a tint, 1 the full colour */
Ink ink_density(double share);                  /* 0 to 1 */
Ink ink_signed(double value);                   /* -1 to 1 */
Ink ink_heat(double heat);                      /* 0 cold, 1 hot */

#endif

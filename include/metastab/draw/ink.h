/* What a panel draws with: a role, or a shade of a colour map. The theme gives each its colour. */
#ifndef METASTAB_DRAW_INK_H
#define METASTAB_DRAW_INK_H

#include "metastab/base/types.h"

#include <math.h>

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
    INK_SURFACE,   /* behind the header, the footer and the overlays */
    INK_FAINT,     /* borders, axes and guides; never text */
    INK_GHOST,     /* under an exact curve */
    INK_PALE_WELL, /* a well's colour, where a shape rises above that curve */
    INK_TEXT = INK_PALE_WELL +
               WELL_COLOURS, /* from here to INK_WELL's full tones, every role is legible as text */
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

/* Maps clamp their argument, and NaN gives INK_NONE. */
static inline Ink ink_shade(int first, int count, double share)
{
    if (isnan(share))
        return INK_NONE;
    const double held = share < 0 ? 0 : share > 1 ? 1 : share;
    return (Ink)(first + (int)(held * (count - 1) + 0.5));
}

static inline Ink ink_provenance(Provenance provenance)
{
    return (Ink)(INK_SIMULATED + provenance);
}

static inline Ink ink_chain(int chain)
{
    return (Ink)(INK_CHAIN + chain % MAX_CHAINS);
}

/* From a tint at 0 to the full colour at 1. Colours repeat, and a negative index is muted. */
static inline Ink ink_well_tone(int colour, double strength)
{
    if (colour < 0)
        return strength > 0.5 ? INK_MUTED : INK_FAINT;
    return ink_shade(INK_WELL + colour % WELL_COLOURS * WELL_TONES, WELL_TONES, strength);
}

static inline Ink ink_well(int colour)
{
    return ink_well_tone(colour, 1);
}

static inline Ink ink_pale_well(int colour)
{
    return colour < 0 ? INK_TEXT : (Ink)(INK_PALE_WELL + colour % WELL_COLOURS);
}

static inline Ink ink_density(double share)
{
    return ink_shade(INK_DENSITY, DENSITY_SHADES, share);
}

/* From -1 to 1. */
static inline Ink ink_signed(double value)
{
    return ink_shade(INK_SIGNED, SIGNED_SHADES, (value + 1) / 2);
}

/* From cold at 0 to hot at 1. */
static inline Ink ink_heat(double heat)
{
    return ink_shade(INK_HEAT, HEAT_SHADES, heat);
}

#endif

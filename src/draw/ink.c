#include "metastab/draw/ink.h"

#include <math.h>

static Ink shade_of(int first, int count, double share)
{
    if (isnan(share))
        return INK_NONE;
    const double held = share < 0 ? 0 : share > 1 ? 1 : share;
    return (Ink)(first + (int)(held * (count - 1) + 0.5));
}

Ink ink_provenance(Provenance provenance)
{
    return (Ink)(INK_SIMULATED + provenance);
}

Ink ink_chain(int chain)
{
    return (Ink)(INK_CHAIN + chain % MAX_CHAINS);
}

Ink ink_well(int colour)
{
    return ink_well_tone(colour, 1);
}

Ink ink_pale_well(int colour)
{
    return colour < 0 ? INK_TEXT : (Ink)(INK_PALE_WELL + colour % WELL_COLOURS);
}

Ink ink_well_tone(int colour, double strength)
{
    if (colour < 0)
        return strength > 0.5 ? INK_MUTED : INK_FAINT;
    return shade_of(INK_WELL + colour % WELL_COLOURS * WELL_TONES, WELL_TONES, strength);
}

Ink ink_density(double share)
{
    return shade_of(INK_DENSITY, DENSITY_SHADES, share);
}

Ink ink_signed(double value)
{
    return shade_of(INK_SIGNED, SIGNED_SHADES, (value + 1) / 2);
}

Ink ink_heat(double heat)
{
    return shade_of(INK_HEAT, HEAT_SHADES, heat);
}

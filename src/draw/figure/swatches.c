#include "swatches.h"

#include <limits.h>
#include <string.h>

enum { BLEND_STEPS = 5 };

static void add(Swatches *swatches, Rgb colour)
{
    for (int i = 0; i < swatches->count; i++)
        if (swatches->colour[i] == colour)
            return;
    if (swatches->count < MAX_SWATCHES)
        swatches->colour[swatches->count++] = colour;
}

/* Channel by channel, as Cairo blends an edge. */
static void add_blends(Swatches *swatches, Rgb ground, Rgb ink, Rgb steps)
{
    for (Rgb step = 1; step < steps; step++) {
        Rgb blend = 0;
        for (int shift = 0; shift < 24; shift += 8)
            blend |=
                ((ground >> shift & 255) * (steps - step) + (ink >> shift & 255) * step) / steps
                << shift;
        add(swatches, blend);
    }
}

static uint32_t nearest(const Swatches *swatches, Rgb colour)
{
    int best = 0, least = INT_MAX;
    for (int i = 0; i < swatches->count; i++) {
        const Rgb other = swatches->colour[i];
        const int red = (int)(colour >> 16) - (int)(other >> 16),
                  green = (int)(colour >> 8 & 255) - (int)(other >> 8 & 255),
                  blue = (int)(colour & 255) - (int)(other & 255);
        const int distance = 3 * red * red + 4 * green * green + 2 * blue * blue;
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return (uint32_t)best;
}

void swatches_init(Swatches *swatches, const Theme *theme)
{
    const Rgb *colour = theme->colour, ground = colour[INK_BACKGROUND];
    swatches->count = 0;
    for (int ink = INK_BACKGROUND; ink < INK_COUNT; ink++)
        add(swatches, colour[ink]);
    for (int ink = INK_FAINT; ink < INK_WELL; ink++)
        add_blends(swatches, ground, colour[ink], BLEND_STEPS);
    for (int well = 0; well < WELL_COLOURS; well++)
        add_blends(swatches, ground, colour[ink_well(well)], BLEND_STEPS);
    for (int ink = INK_HEAT; ink < INK_COUNT; ink++)
        add_blends(swatches, ground, colour[ink], 3);
    const uint32_t black = nearest(swatches, 0);
    for (int i = 0; i < LENGTH(swatches->remembered); i++)
        swatches->remembered[i] = black;
}

static uint8_t match(Swatches *swatches, Rgb colour)
{
    uint32_t *memory = &swatches->remembered[colour * 0x9e3779b1U >> (32 - REMEMBERED_BITS)];
    if (*memory >> 8 != colour)
        *memory = colour << 8 | nearest(swatches, colour);
    return (uint8_t)*memory;
}

/* Pictures are mostly flat, so a stretch of one colour is matched once. */
void swatches_match(Swatches *swatches, const uint32_t *pixels, int count, uint8_t *matches)
{
    enum { STRETCH = 16 };
    int first = 0;
    for (; first + STRETCH <= count; first += STRETCH) {
        uint32_t differences = 0;
        for (int i = 0; i < STRETCH; i++)
            differences |= pixels[first + i] ^ pixels[first];
        memset(matches + first, match(swatches, pixels[first] & 0xffffff), STRETCH);
        for (int i = 1; differences && i < STRETCH; i++)
            matches[first + i] = match(swatches, pixels[first + i] & 0xffffff);
    }
    for (; first < count; first++)
        matches[first] = match(swatches, pixels[first] & 0xffffff);
}

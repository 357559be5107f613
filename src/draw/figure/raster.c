#include "metastab/draw/raster.h"

#include "metastab/base/system.h"
#include "metastab/draw/palette.h"
#include "sheet.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { BLEND_STEPS = 5, REMEMBERED_BITS = 14 };

/* The few colours to which a raster is rounded: the theme's inks, and the blends with the
 * background that the edges of lines and letters need. */
typedef struct {
    int count;
    Rgb colour[MAX_SWATCHES];
    uint32_t remembered[1 << REMEMBERED_BITS]; /* a colour, above a byte for its swatch */
} Swatches;

struct Raster {
    Sheet sheet;
    CellSize cell;
    int width, height;
    uint32_t *drawn, *taken;
    uint8_t *matches;
    Palette palette;
    Theme theme; /* with the grounds that text gets from the palette */
    Swatches swatches;
};

static void add_swatch(Swatches *swatches, Rgb colour)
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
        add_swatch(swatches, blend);
    }
}

static uint32_t nearest_swatch(const Swatches *swatches, Rgb colour)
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

static void swatches_init(Swatches *swatches, const Theme *theme)
{
    const Rgb *colour = theme->colour, ground = colour[INK_BACKGROUND];
    swatches->count = 0;
    for (int ink = INK_BACKGROUND; ink < INK_COUNT; ink++)
        add_swatch(swatches, colour[ink]);
    for (int ink = INK_FAINT; ink < INK_WELL; ink++)
        add_blends(swatches, ground, colour[ink], BLEND_STEPS);
    for (int well = 0; well < WELL_COLOURS; well++)
        add_blends(swatches, ground, colour[ink_well(well)], BLEND_STEPS);
    for (int ink = INK_HEAT; ink < INK_COUNT; ink++)
        add_blends(swatches, ground, colour[ink], 3);
    const uint32_t black = nearest_swatch(swatches, 0);
    for (int i = 0; i < LENGTH(swatches->remembered); i++)
        swatches->remembered[i] = black;
}

static uint8_t match(Swatches *swatches, Rgb colour)
{
    uint32_t *memory = &swatches->remembered[colour * 0x9e3779b1U >> (32 - REMEMBERED_BITS)];
    if (*memory >> 8 != colour)
        *memory = colour << 8 | nearest_swatch(swatches, colour);
    return (uint8_t)*memory;
}

/* A pixel's top byte is ignored. Pictures are mostly flat, so a stretch of one colour is matched
 * once. */
static void swatches_match(Swatches *swatches, const uint32_t *pixels, int count, uint8_t *matches)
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

Raster *raster_new(void)
{
    return allocate(1, sizeof(Raster));
}

static void release_pixels(Raster *raster)
{
    cairo_destroy(raster->sheet.cairo);
    free(raster->drawn);
    free(raster->taken);
    free(raster->matches);
}

void raster_free(Raster *raster)
{
    release_pixels(raster);
    free(raster);
}

static void resize(Raster *raster, int width, int height)
{
    release_pixels(raster);
    const size_t count = (size_t)width * (size_t)height;
    raster->width = width;
    raster->height = height;
    raster->drawn = allocate(count, sizeof *raster->drawn);
    raster->taken = allocate(count, sizeof *raster->taken);
    raster->matches = allocate(count, sizeof *raster->matches);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)raster->drawn, CAIRO_FORMAT_RGB24,
                                            width, height, width * (int)sizeof *raster->drawn);
    raster->sheet.cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    /* Finer edges than these would be lost among the swatches. */
    cairo_set_antialias(raster->sheet.cairo, CAIRO_ANTIALIAS_FAST);
    cairo_set_tolerance(raster->sheet.cairo, 0.25);
}

Canvas *raster_begin(Raster *raster, int columns, int rows, CellSize cell, GridStyle style)
{
    if (palette_update(&raster->palette, style.theme, style.depth)) {
        raster->theme = *style.theme;
        for (int ink = INK_BACKGROUND; ink <= INK_SURFACE && style.depth != DEPTH_DIRECT; ink++)
            raster->theme.colour[ink] = palette_indexed_colour(raster->palette.colour[ink]);
        swatches_init(&raster->swatches, &raster->theme);
    }
    if (raster->width != columns * cell.width || raster->height != rows * cell.height)
        resize(raster, columns * cell.width, rows * cell.height);
    raster->cell = cell;
    sheet_init(&raster->sheet, raster->sheet.cairo, &raster->theme, columns, rows, cell);
    return &raster->sheet.canvas;
}

void raster_watch(Raster *raster, Interruption interruption)
{
    raster->sheet.interruption = interruption;
}

static size_t offset_of(const Raster *raster, CellBlock block, int y)
{
    return (size_t)(block.row * raster->cell.height + y) * (size_t)raster->width +
           (size_t)(block.column * raster->cell.width);
}

bool raster_has_changed(const Raster *raster, CellBlock block)
{
    const size_t bytes = (size_t)(block.columns * raster->cell.width) * sizeof *raster->drawn;
    for (int y = 0; y < block.rows * raster->cell.height; y++) {
        const size_t offset = offset_of(raster, block, y);
        if (memcmp(raster->drawn + offset, raster->taken + offset, bytes) != 0)
            return true;
    }
    return false;
}

Image raster_take(Raster *raster, CellBlock block)
{
    const Image image = {block.columns * raster->cell.width, block.rows * raster->cell.height,
                         raster->matches, raster->swatches.count, raster->swatches.colour};
    for (int y = 0; y < image.height; y++) {
        const size_t offset = offset_of(raster, block, y);
        memcpy(raster->taken + offset, raster->drawn + offset,
               (size_t)image.width * sizeof *raster->drawn);
        swatches_match(&raster->swatches, raster->drawn + offset, image.width,
                       raster->matches + y * image.width);
    }
    return image;
}

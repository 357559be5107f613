#include "metastab/draw/raster.h"

#include "metastab/base/system.h"
#include "metastab/draw/palette.h"
#include "sheet.h"
#include "swatches.h"

#include <stdlib.h>
#include <string.h>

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

Raster *raster_new(void)
{
    return allocate(1, sizeof(Raster));
}

static void release_pixels(Raster *raster)
{
    if (raster->sheet.cairo)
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

bool raster_is_abandoned(const Raster *raster)
{
    return raster->sheet.abandoned;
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

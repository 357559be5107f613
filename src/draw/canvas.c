#include "metastab/draw/canvas.h"

#include <math.h>

const CanvasType canvas_draws_nothing = {0};

static bool spot_is_finite(Spot spot)
{
    return isfinite(spot.x + spot.y);
}

static bool box_is_drawable(Box box)
{
    return isfinite(box.x + box.y + box.width + box.height) && box.width > 0 && box.height > 0;
}

Canvas canvas_of(const CanvasType *type, int columns, int rows, Abilities abilities)
{
    const Box bounds = {0, 0, columns, rows};
    return (Canvas){type, bounds, bounds, abilities};
}

Canvas *canvas_picture(Canvas *canvas, Box box)
{
    return canvas->type->picture && box_is_drawable(box) ? canvas->type->picture(canvas, box)
                                                         : canvas;
}

bool canvas_shades(const Canvas *canvas)
{
    return canvas->type->shade != NULL;
}

Box canvas_clip(Canvas *canvas, Box box)
{
    const Box before = canvas->clip;
    canvas->clip = box_overlap(before, box);
    return before;
}

void canvas_clear(Canvas *canvas, Box box, Ink ink)
{
    if (canvas->type->clear && ink != INK_NONE && box_is_drawable(box))
        canvas->type->clear(canvas, box, ink);
}

void canvas_fill(Canvas *canvas, Box box, Ink ink)
{
    if (canvas->type->fill && ink != INK_NONE && box_is_drawable(box))
        canvas->type->fill(canvas, box, ink);
}

void canvas_shade(Canvas *canvas, Box box, Shader shader, const void *context)
{
    if (canvas->type->shade && box_is_drawable(box))
        canvas->type->shade(canvas, box, shader, context);
}

static int finite_run(const Spot *spots, int count)
{
    int length = 0;
    while (length < count && spot_is_finite(spots[length]))
        length++;
    return length;
}

void canvas_line(Canvas *canvas, const Spot *spots, int count, Ink ink, Stroke stroke)
{
    for (int first = 0; canvas->type->line && ink != INK_NONE && first < count;) {
        const int length = finite_run(spots + first, count - first);
        if (length > 0)
            canvas->type->line(canvas, spots + first, length, ink, stroke);
        first += length + 1;
    }
}

void canvas_area(Canvas *canvas, const Spot *spots, int count, double base, Ink ink)
{
    for (int first = 0; canvas->type->area && ink != INK_NONE && isfinite(base) && first < count;) {
        const int length = finite_run(spots + first, count - first);
        if (length > 1)
            canvas->type->area(canvas, spots + first, length, base, ink);
        first += length + 1;
    }
}

void canvas_segment(Canvas *canvas, Spot from, Spot to, Ink ink, Stroke stroke)
{
    canvas_line(canvas, (const Spot[]){from, to}, 2, ink, stroke);
}

void canvas_frame(Canvas *canvas, Box box, Ink ink, bool heavy)
{
    if (canvas->type->frame && box_is_drawable(box) && box.width >= 2 && box.height >= 2)
        canvas->type->frame(canvas, box, ink, heavy);
}

void canvas_capsule(Canvas *canvas, Spot from, Spot to, double radius, Ink ink)
{
    if (canvas->type->capsule && ink != INK_NONE && spot_is_finite(from) && spot_is_finite(to) &&
        radius > 0)
        canvas->type->capsule(canvas, from, to, radius, ink);
}

void canvas_marker(Canvas *canvas, Spot centre, Marker marker, Ink ink)
{
    if (canvas->type->marker && ink != INK_NONE && spot_is_finite(centre))
        canvas->type->marker(canvas, centre, marker, ink);
}

void canvas_large_text(Canvas *canvas, Box box, const char *text, Ink ink)
{
    if (canvas->type->large_text && box_is_drawable(box))
        canvas->type->large_text(canvas, box, text, ink);
}

void canvas_record(Canvas *canvas, Series series, double x, double y, double value)
{
    if (canvas->type->record && series.name)
        canvas->type->record(canvas, series, x, y, value);
}

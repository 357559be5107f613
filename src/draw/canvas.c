#include "metastab/draw/canvas.h"

#include <math.h>

static bool spot_is_finite(Spot spot)
{
    return isfinite(spot.x + spot.y);
}

static bool box_is_drawable(Box box)
{
    return isfinite(box.x + box.y + box.width + box.height) && box.width > 0 && box.height > 0;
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

void canvas_line(Canvas *canvas, const Spot *spots, int count, Ink ink, Stroke stroke)
{
    if (!canvas->type->line || ink == INK_NONE)
        return;
    for (int first = 0, end = 0; end <= count; end++) {
        if (end < count && spot_is_finite(spots[end]))
            continue;
        if (end > first)
            canvas->type->line(canvas, spots + first, end - first, ink, stroke);
        first = end + 1;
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

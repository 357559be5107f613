#include "metastab/draw/plot.h"

#include "metastab/base/system.h"

#include <math.h>
#include <stdlib.h>

enum { CURVE_CHUNK = 512 };

/* Held near the axis, so that an infinite value still gives a line in the right direction. */
static double axis_share(const Axis *axis, double value)
{
    const double share = (value - axis->low) / (axis->high - axis->low);
    return share < -100 ? -100 : share > 100 ? 100 : share;
}

Spot plot_spot(const Plot *plot, double x, double y)
{
    return (Spot){plot->area.x + axis_share(&plot->x, x) * plot->area.width,
                  box_bottom(plot->area) - axis_share(&plot->y, y) * plot->area.height};
}

Spot plot_data(const Plot *plot, Spot spot)
{
    const double across = (spot.x - plot->area.x) / plot->area.width;
    const double up = (box_bottom(plot->area) - spot.y) / plot->area.height;
    return (Spot){plot->x.low + across * (plot->x.high - plot->x.low),
                  plot->y.low + up * (plot->y.high - plot->y.low)};
}

static void record(const Plot *plot, Series series, const Spot *points, int count)
{
    for (int i = 0; plot->canvas->is.tabular && i < count; i++)
        if (isfinite(points[i].x + points[i].y))
            canvas_record(plot->canvas, series, points[i].x, points[i].y, NAN);
}

void plot_curve(const Plot *plot, Series series, const Spot *points, int count, Ink ink,
                Stroke stroke)
{
    const Box clip = canvas_clip(plot->canvas, plot->area);
    for (int first = 0; first < count; first += CURVE_CHUNK) {
        Spot spots[CURVE_CHUNK + 1];
        int filled = 0;
        for (int i = first; i < count && filled < LENGTH(spots); i++)
            spots[filled++] = plot_spot(plot, points[i].x, points[i].y);
        canvas_line(plot->canvas, spots, filled, ink, stroke);
    }
    plot->canvas->clip = clip;
    record(plot, series, points, count);
}

void plot_area(const Plot *plot, const Spot *points, int count, Ink ink)
{
    const Box clip = canvas_clip(plot->canvas, plot->area);
    Spot *spots = allocate((size_t)count + 1, sizeof *spots);
    for (int i = 0; i < count; i++)
        spots[i] = plot_spot(plot, points[i].x, points[i].y);
    canvas_area(plot->canvas, spots, count, box_bottom(plot->area), ink);
    free(spots);
    plot->canvas->clip = clip;
}

/* A spot on the far edges of the area belongs to its last cells. */
static Spot inner_spot(const Plot *plot, double x, double y)
{
    const Spot spot = plot_spot(plot, x, y);
    const Box area = plot->area;
    return (Spot){spot.x + 1e-6 * (area.x + area.width / 2 - spot.x),
                  spot.y + 1e-6 * (area.y + area.height / 2 - spot.y)};
}

void plot_markers(const Plot *plot, Series series, const Spot *points, int count, Ink ink,
                  Marker marker)
{
    for (int i = 0; i < count; i++) {
        const Spot spot = inner_spot(plot, points[i].x, points[i].y);
        if (box_holds(plot->area, spot))
            canvas_marker(plot->canvas, spot, marker, ink);
    }
    record(plot, series, points, count);
}

int plot_sample_count(const Canvas *canvas, double width)
{
    return (int)fmin(fmax(width * (canvas->is.smooth ? 4 : 2), 2), PLOT_MOST_BARS);
}

void plot_guide_x(const Plot *plot, double x, Ink ink, const char *label)
{
    const Box area = plot->area;
    const Spot top = {inner_spot(plot, x, plot->y.low).x, area.y};
    if (!box_holds(area, top))
        return;
    canvas_segment(plot->canvas, top, (Spot){top.x, box_bottom(area) - 0.01}, ink,
                   STROKE_DOTTED_RULE);
    if (!label)
        return;
    const int width = text_columns(label);
    const double after = floor(top.x) + 1;
    const double left = after + width <= box_right(area) ? after : after - 1 - width;
    if (left >= area.x)
        canvas_text(plot->canvas, (Spot){left, area.y}, ink == INK_FAINT ? INK_MUTED : ink,
                    TEXT_PLAIN, "%s", label);
}

void plot_guide_y(const Plot *plot, double y, Ink ink, const char *label)
{
    const Box area = plot->area;
    const Spot left = {area.x, inner_spot(plot, plot->x.low, y).y};
    if (!box_holds(area, left))
        return;
    const int width = label && text_columns(label) < area.width ? text_columns(label) + 1 : 0;
    canvas_segment(plot->canvas, left, (Spot){box_right(area) - width - 0.01, left.y}, ink,
                   STROKE_DOTTED_RULE);
    if (width)
        canvas_text(plot->canvas, (Spot){box_right(area), left.y - 0.5},
                    ink == INK_FAINT ? INK_MUTED : ink, TEXT_RIGHT, "%s", label);
}

int spans_draw(Canvas *canvas, Box row, int gap, const Span *spans, int count)
{
    int used = 0;
    for (int i = 0; i < count && row.height >= 1; i++) {
        const int width = text_columns(spans[i].text);
        const int left = used ? used + gap : 0;
        if (left + width > row.width && width)
            break;
        if (width)
            used = left + canvas_text(canvas, (Spot){row.x + left, row.y}, spans[i].ink,
                                      spans[i].style, "%s", spans[i].text);
    }
    return used;
}

const char *marker_text(Marker marker)
{
    static const char *const texts[MARKER_COUNT] = {"●", "■", "▲", "◆", "○", "×", "•"};
    return texts[marker];
}

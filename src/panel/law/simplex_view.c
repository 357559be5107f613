/* The part of a polygon's chart that a panel shows, and where. */
#include "simplex.h"

#define RACE_ZOOM 1.5

/* The wells of many spins lie far inside the polygon, and a race has no room for empty corners. */
static double zoom_of(const Panel *panel)
{
    const Model *model = panel->model;
    if (panel->rival_count < 2 || panel->view > LAW_ALTERNATE || panel->chain->ramp.active ||
        model->spec.restriction != RESTRICT_NONE)
        return 1;
    const double margin = 0.08 + 4 / sqrt(panel->chart->n);
    for (int well = -1; well < model->well_count; well++) {
        const Point point =
            chart_place(panel->chart, model, well < 0 ? &model->start : &model->wells[well].peak);
        if (hypot(point.x, point.y) + margin > 1 / RACE_ZOOM)
            return 1;
    }
    return RACE_ZOOM;
}

static Point turned(const Projection *projection, Point point)
{
    return projection->sideways ? (Point){point.y, -point.x} : point;
}

Projection projection_fit(const Panel *panel, Box box)
{
    const Model *model = panel->model;
    const double aspect = panel->canvas->is.aspect;
    /* The sorted part is long and thin, and panels are wide. */
    Projection projection = {.outline = panel->chart->type->reach(panel->chart, model),
                             .zoom = zoom_of(panel),
                             .sideways = model->spec.restriction == RESTRICT_SORTED,
                             .aspect = aspect};
    Interval x = {INFINITY, -INFINITY}, y = x;
    for (int k = 0; k < projection.outline.count; k++) {
        Point *vertex = &projection.outline.vertex[k];
        *vertex = (Point){vertex->x / projection.zoom, vertex->y / projection.zoom};
        const Point point = turned(&projection, *vertex);
        x = (Interval){fmin(x.low, point.x), fmax(x.high, point.x)};
        y = (Interval){fmin(y.low, point.y), fmax(y.high, point.y)};
    }
    const double across = x.high - x.low, down = y.high - y.low;
    const double most = fmax(fmin(box.height, box.width / across * down / aspect), 1);
    /* Whole rows make the base of a triangle a straight edge. */
    const double rows = panel->canvas->is.smooth ? most : floor(most);
    const double scale = rows * aspect / down, width = across * scale;
    const double top = box.y + fmin(ceil((box.height - rows) / 2), box.height - rows);
    projection.scale = scale;
    projection.box = (Box){box.x + floor(box.width / 2) - width / 2, top, width, rows};
    projection.origin = (Spot){projection.box.x - x.low * scale, top + y.high * scale / aspect};
    return projection;
}

Spot projection_spot(const Projection *projection, Point point)
{
    point = turned(projection, point);
    return (Spot){projection->origin.x + point.x * projection->scale,
                  projection->origin.y - point.y * projection->scale / projection->aspect};
}

Point projection_point(const Projection *projection, Spot spot)
{
    const Point point = {(spot.x - projection->origin.x) / projection->scale,
                         (projection->origin.y - spot.y) * projection->aspect / projection->scale};
    return projection->sideways ? (Point){-point.y, point.x} : point;
}

Interval projection_span(const Projection *projection, double top, double bottom)
{
    const Polygon *outline = &projection->outline;
    Interval span = {INFINITY, -INFINITY};
    Spot from = projection_spot(projection, outline->vertex[outline->count - 1]);
    for (int k = 0; k < outline->count; k++) {
        const Spot to = projection_spot(projection, outline->vertex[k]);
        const Spot upper = from.y < to.y ? from : to, lower = from.y < to.y ? to : from;
        from = to;
        if (upper.y > bottom || lower.y < top || upper.y == lower.y)
            continue;
        const double slope = (lower.x - upper.x) / (lower.y - upper.y);
        const double enters = upper.x + slope * fmax(top - upper.y, 0),
                     leaves = lower.x - slope * fmax(lower.y - bottom, 0);
        span =
            (Interval){fmin(span.low, fmin(enters, leaves)), fmax(span.high, fmax(enters, leaves))};
    }
    return span;
}

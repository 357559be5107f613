/* Between a chart and the canvas. */
#include "map.h"

Spot projection_spot(const Projection *projection, Point point)
{
    point = projection->sideways ? (Point){point.y, -point.x} : point;
    return (Spot){projection->origin.x + point.x * projection->scale.x,
                  projection->origin.y - point.y * projection->scale.y};
}

Point projection_point(const Projection *projection, Spot spot)
{
    const Point point = {(spot.x - projection->origin.x) / projection->scale.x,
                         (projection->origin.y - spot.y) / projection->scale.y};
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

void map_offer_states(const Panel *panel, const Projection *projection)
{
    Hit *hit = panel->hit;
    if (!hit)
        return;
    const Interval span = projection_span(projection, hit->spot.y, hit->spot.y);
    if (hit->spot.x >= span.low && hit->spot.x <= span.high &&
        chart_state_at(projection->chart, panel->model, projection_point(projection, hit->spot),
                       &hit->state))
        hit->kind = HIT_STATE;
}

/* The walkers on a map: dots, the first one with its trail, and the path of a crossing. */
#include "map.h"

enum { TRAIL_SHOWN = 24, LEAST_ROWS_FOR_BLOCK_TRAIL = 16 };

static Spot spot_of(const Panel *panel, const Projection *projection, const State *state)
{
    const Spot spot =
        projection_spot(projection, chart_place(projection->chart, panel->model, state));
    /* A state on the lower edge belongs to the row above it. */
    return (Spot){spot.x, spot.y + (spot.y > projection->origin.y - 1e-6 ? -1e-3 : 1e-3)};
}

/* A cropped view leaves out the far places, to which hot walkers go. */
static bool is_in_view(const Projection *projection, Spot spot)
{
    const Interval span = projection_span(projection, spot.y, spot.y);
    return !projection->cropped || (spot.x >= span.low && spot.x <= span.high);
}

static void draw_crossing(const Panel *panel, const Projection *projection)
{
    const Crossing *crossing = &panel->chain->crossing;
    const int count = crossing->count;
    Spot spots[CROSSING_POINTS] = {0};
    /* Every wiggle, in thick blocks, would be a blot. */
    const int shown =
        int_min(count, panel->canvas->is.smooth ? count : 4 + (int)projection->box.height / 3);
    for (int i = 0; i < shown; i++)
        spots[i] = spot_of(panel, projection,
                           &crossing->point[i * (count - 1) / int_max(shown - 1, 1)].state);
    canvas_line(panel->canvas, spots, shown, INK_GOOD, STROKE_SOLID);
    canvas_marker(panel->canvas, spots[0], MARKER_RING, INK_WALKER);
}

/* A short tail, so that it never hides the law. A fast walker has none: it did not go straight. */
static void draw_trail(const Panel *panel, const Projection *projection, const Sighting *trail,
                       int count)
{
    const Abilities *is = &panel->canvas->is;
    if (is->textured || (!is->smooth && projection->box.height < LEAST_ROWS_FOR_BLOCK_TRAIL))
        return;
    Spot spots[TRAIL_SHOWN];
    double columns_left = projection->box.width / (is->smooth ? 4 : 8);
    int shown = 0;
    for (; shown < int_min(count, TRAIL_SHOWN); shown++) {
        const Spot spot = spot_of(panel, projection, &trail[count - 1 - shown].state);
        const Spot last = shown ? spots[shown - 1] : spot;
        const double length = hypot(spot.x - last.x, (spot.y - last.y) * is->aspect);
        if (length > columns_left / 2 || !is_in_view(projection, spot))
            break;
        columns_left -= length;
        spots[shown] = spot;
    }
    if (shown > 1)
        canvas_line(panel->canvas, spots, shown, INK_ACCENT,
                    is->smooth ? STROKE_THIN : STROKE_SOLID);
}

/* The first walker: a disc on the cold level, and otherwise a ring. */
static void draw_lead(const Panel *panel, const Projection *projection, const Sighting *trail,
                      int count)
{
    const Sighting *lead = &trail[count - 1];
    const Spot spot = spot_of(panel, projection, &lead->state);
    if (!is_in_view(projection, spot)) {
        const Box edge = box_inset(projection->box, 0.5, 0.5);
        if (projection->chart->shape == CHART_PLANE)
            canvas_marker(panel->canvas,
                          (Spot){fmin(fmax(spot.x, edge.x), box_right(edge)),
                                 fmin(fmax(spot.y, edge.y), box_bottom(edge))},
                          MARKER_TRIANGLE, INK_ACCENT);
        return;
    }
    draw_trail(panel, projection, trail, count);
    const Marker marker = lead->level == panel->ladder->count - 1 ? MARKER_DISC : MARKER_RING;
    if (panel->canvas->is.smooth)
        canvas_marker(panel->canvas, spot, marker, INK_ACCENT);
    else
        canvas_text(panel->canvas, (Spot){floor(spot.x), floor(spot.y)}, INK_ACCENT,
                    TEXT_BOLD | TEXT_INVERSE, "%s", marker_text(marker));
    if (panel->chain->steps == 0) {
        /* The top corner has its own label on the right. */
        const bool on_the_left =
            spot.x + 7 > box_right(panel->box) || spot.y < projection->box.y + 1;
        canvas_text(panel->canvas, (Spot){floor(spot.x) + (on_the_left ? -1 : 2), floor(spot.y)},
                    INK_ACCENT, on_the_left ? TEXT_RIGHT : TEXT_PLAIN, "start");
    }
}

/* In cells a dot blots out a whole character of the map, so there are fewer. */
static void draw_others(const Panel *panel, const Projection *projection)
{
    const ChainSnapshot *chain = panel->chain;
    const double cells_to_a_dot = chain->ramp.active ? 3 : panel->canvas->is.smooth ? 30 : 300;
    int room = (int)(projection->box.width * projection->box.height / cells_to_a_dot);
    for (int i = 1; i < chain->walker_count && room > 0; i++) {
        if (!law_shows_walker(panel, &chain->walker[i]))
            continue;
        const Spot spot = spot_of(panel, projection, &chain->walker[i].state);
        if (is_in_view(projection, spot))
            canvas_marker(panel->canvas, spot, MARKER_DOT, INK_WALKER);
        room--;
    }
}

void map_draw_walkers(const Panel *panel, const Projection *projection)
{
    const ChainSnapshot *chain = panel->chain;
    const Box clip = canvas_clip(panel->canvas, panel->box);
    draw_others(panel, projection);
    if (chain->crossing.count) {
        draw_crossing(panel, projection);
        draw_lead(panel, projection, &chain->crossing.point[chain->crossing.count - 1], 1);
    } else if (panel->view == LAW_TRACE && chain->home_trail.count) {
        draw_lead(panel, projection, chain->home_trail.point, chain->home_trail.count);
    } else if (panel->view != LAW_TRACE && chain->trail.count) {
        draw_lead(panel, projection, chain->trail.point, chain->trail.count);
    } else if (panel->view != LAW_TRACE || chain->steps == 0) {
        draw_lead(panel, projection, chain->walker, 1);
    }
    panel->canvas->clip = clip;
}

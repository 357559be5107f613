/* The walkers of a histogram: where they stand, and the path of one of them. */
#include "histogram.h"

static void mark(const Panel *panel, const Plot *plot, const State *state, double y, Marker marker,
                 Ink ink)
{
    const double x = plot_spot(plot, order_of(panel, state), 0).x, end = box_right(plot->area);
    if (x >= plot->area.x && x <= end)
        canvas_marker(panel->canvas, (Spot){fmin(x, end - 0.01), y}, marker, ink);
}

void histogram_draw_walkers(const Panel *panel, const Plot *plot, double y)
{
    const ChainSnapshot *chain = panel->chain;
    for (int i = int_min(chain->walker_count, (int)plot->area.width / 3); i-- > 0;) {
        const bool shown = law_shows_walker(panel, &chain->walker[i]);
        const Marker lead = shown ? MARKER_DISC : MARKER_RING;
        if (shown || i == 0)
            mark(panel, plot, &chain->walker[i].state, y, i ? MARKER_DOT : lead, INK_WALKER);
    }
    const StepRecord *step = &chain->last_step;
    if (step->kind == STEP_PROPOSAL && !step->accepted && isfinite(step->log_ratio))
        mark(panel, plot, &step->to, y, MARKER_CROSS, INK_BAD);
}

static void label_start(const Panel *panel, const Plot *plot, double y, const State *start,
                        int walkers, double room)
{
    const Box area = plot->area;
    const char *label = walkers > 1 ? PHRASE("%s walkers start here", format_count(walkers).text)
                        : panel->spec->walkers > 1 ? "one starts here"
                                                   : "the walker starts here";
    if (text_columns(label) > room)
        label = room >= 6 ? "start" : "";
    const double x = fmin(plot_spot(plot, order_of(panel, start), 0).x, box_right(area) - 0.01);
    const double row = ceil(fmax(y - 1.5 - floor(area.height / 2), area.y));
    const int width = text_columns(label);
    const double left = fmax(fmin(x - width / 2.0, box_right(area) - width), area.x);
    if (row + 1 < y)
        canvas_segment(panel->canvas, (Spot){x, row + 1.1}, (Spot){x, y}, INK_WALKER, STROKE_RULE);
    canvas_text(panel->canvas, (Spot){left, row}, INK_TEXT, TEXT_BOLD, "%s", label);
    mark(panel, plot, start, y, MARKER_DISC, INK_WALKER);
}

void histogram_draw_start(const Panel *panel, const Plot *plot, double y)
{
    const ChainSnapshot *chain = panel->chain;
    const int walkers = panel->spec->walkers;
    int places = int_min(panel->model->start_count, chain->walker_count);
    if (places > 1 &&
        order_of(panel, &chain->walker[0].state) == order_of(panel, &chain->walker[1].state))
        places = 1; /* they have been placed */
    for (int i = 0; i < places; i++)
        label_start(panel, plot, y, &chain->walker[i].state, (walkers - i + places - 1) / places,
                    plot->area.width / places - (places > 1));
}

WalkerPath histogram_path(const Panel *panel, const Law *law)
{
    const ChainSnapshot *chain = panel->chain;
    const Crossing *crossing = &chain->crossing;
    if (law->series.provenance != SIMULATED)
        return (WalkerPath){0};
    if (crossing->count)
        return (WalkerPath){crossing->point, crossing->count, crossing->end - crossing->begin};
    const int skipped = chain->home_trail.count / 4 * 3;
    return panel->view == LAW_TRACE ? (WalkerPath){chain->home_trail.point + skipped,
                                                   chain->home_trail.count - skipped, 0}
                                    : (WalkerPath){0};
}

static void label_time(Canvas *canvas, const WalkerPath *path, Box margin)
{
    const double x = box_right(margin) - 1, bottom = box_bottom(margin);
    const bool counted = path->steps && margin.height >= 5;
    const double middle = margin.y + floor((margin.height - 2 - counted) / 2);
    canvas_text(canvas, (Spot){x, fmax(middle, margin.y)}, INK_TEXT, TEXT_RIGHT, "time");
    if (margin.height >= 2)
        canvas_text(canvas, (Spot){x - 1, middle + 1}, INK_TEXT, TEXT_RIGHT | TEXT_BOLD, "↓");
    if (!counted)
        return;
    const Label steps = format_count((double)path->steps);
    canvas_text(canvas, (Spot){x + (text_columns(steps.text) > 5), bottom - 2}, INK_TEXT,
                TEXT_RIGHT | TEXT_BOLD, "%s", steps.text);
    canvas_text(canvas, (Spot){x, bottom - 1}, INK_MUTED, TEXT_RIGHT,
                path->steps == 1 ? "step" : "steps");
}

void histogram_draw_path(const Panel *panel, const WalkerPath *path, Axis x, Box lane,
                         double margin)
{
    const double last = fmax(path->count - 1, 1), spare = last / fmax(lane.height - 1, 1) / 2;
    const Plot plot = {panel->canvas, lane, x, {last + spare, -spare, SCALE_BARE, NULL}};
    label_time(panel->canvas, path, (Box){margin, lane.y, TIME_MARGIN, lane.height});
    for (int well = 0; well < panel->model->well_count; well++)
        if (!well_is_secret(panel, well))
            plot_guide_x(&plot, order_of(panel, &panel->model->wells[well].peak),
                         well_ink(panel->model, well), NULL);
    Spot points[CROSSING_POINTS];
    for (int i = 0; i < path->count; i++)
        points[i] = (Spot){order_of(panel, &path->point[i].state), i};
    plot_curve(&plot, (Series){0}, points, path->count, INK_GOOD, STROKE_SOLID);
    if (panel->canvas->is.smooth && path->count <= 4 * lane.height)
        plot_markers(&plot, (Series){0}, points, path->count, INK_GOOD, MARKER_DOT);
    plot_markers(&plot, (Series){0}, points, 1, INK_WALKER, MARKER_RING);
    plot_markers(&plot, (Series){0}, points + path->count - 1, 1, INK_WALKER, MARKER_DISC);
}

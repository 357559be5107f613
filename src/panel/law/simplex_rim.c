/* The rim of S on a simplex. */
#include "metastab/base/system.h"

#include "panel/law/plane/plane.h"

#include <stdlib.h>

static double is_home(Point point, const void *context)
{
    const ChainSnapshot *chain = context;
    const Model *model = &chain->chain.model;
    const State state = chain->chart.type->state_at(&chain->chart, model, point);
    return model->type->is_home(model, &state);
}

/* Drops the corners that lie within a distance of the last, except where a line ends. */
static void straighten(Contours *lines, double distance)
{
    int kept = 0;
    for (int i = 0; i < lines->count; i++) {
        const Point point = lines->point[i],
                    last = kept ? lines->point[kept - 1] : (Point){NAN, NAN};
        if (!(hypot(point.x - last.x, point.y - last.y) < distance) || isnan(lines->point[i + 1].x))
            lines->point[kept++] = point;
    }
    lines->count = kept;
}

/* A typed S has any shape, so its outline is traced on a square grid over the triangle. */
static void *trace_rim(const void *source)
{
    const ChainSnapshot *chain = source;
    const Chart grid = {&plane_chart,          CHART_PLANE,
                        .bins = CHART_BINS,    .span = {-0.875, 0.875},
                        .rise = {-0.51, 1.01}, .side = CHART_SIDE};
    float *home = allocate(CHART_BINS, sizeof *home);
    for (int bin = 0; bin < CHART_BINS; bin++) {
        const Point point = chart_bin_centre(&grid, bin);
        home[bin] =
            chart_bin_at(&chain->chart, point) == NO_BIN ? NAN : (float)is_home(point, chain);
    }
    Contours *rim = allocate(1, sizeof *rim);
    contours_add_outline(rim, &grid, home, is_home, chain);
    straighten(rim, fmin(4.0 / chain->chart.n, 0.08)); /* it zigzags between the states */
    free(home);
    return rim;
}

static void free_rim(void *rim)
{
    free(((Contours *)rim)->point);
    free(rim);
}

static bool draw_typed_rim(const Panel *panel, const Projection *projection)
{
    static const MemoKind kind = {trace_rim, free_rim};
    const Contours *rim = memo_borrow(&kind, panel->chain->target.stamp, panel->chain);
    plane_draw_lines(panel, projection, rim, INK_MUTED, STROKE_DASHED);
    return rim->count > 0;
}

static bool draw_majority_rim(const Panel *panel, const Projection *projection)
{
    const Chart *chart = panel->chart;
    bool drawn = false;
    for (int colour = 0; colour < chart->corners; colour++) {
        Point rim[RIM_POINTS];
        Spot spots[RIM_POINTS] = {0};
        const int count = chart->type->rim(chart, panel->model, colour, rim);
        for (int i = 0; i < count; i++)
            spots[i] = projection_spot(projection, rim[i]);
        canvas_line(panel->canvas, spots, count, INK_MUTED, STROKE_DASHED);
        drawn |= count > 0;
    }
    return drawn;
}

/* With more colours, states in and out of S share their places. */
bool simplex_draw_rim(const Panel *panel, const Projection *projection)
{
    const bool typed = panel->model->spec.home;
    if (!map_speaks_of_home(panel) || (!typed && !panel->model->starts_home) ||
        panel->chart->corners > (typed ? 3 : 4) ||
        projection->box.height < (panel->canvas->is.textured ? 16 : 5))
        return false;
    const Box clip = canvas_clip(panel->canvas, projection->box);
    const bool drawn = (typed ? draw_typed_rim : draw_majority_rim)(panel, projection);
    panel->canvas->clip = clip;
    return drawn;
}

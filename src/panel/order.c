/* The order parameter over time, with the wells shaded. */
#include "strip.h"

#include <stdio.h>

enum { VIEW_WALKER, VIEW_ENSEMBLE };
static const char *const views[] = {[VIEW_WALKER] = "walker", [VIEW_ENSEMBLE] = "ensemble"};

/* The well whose core holds a value of the order parameter. Ordered wells of three or more
 * colours share their values, and the first stands for all. */
static int core_at(const ChainSnapshot *chain, double order)
{
    const Model *model = &chain->chain.model;
    State state;
    if (!chain->chart.corners)
        return chart_state_at(&chain->chart, model, (Point){order, 0}, &state)
                   ? model_core(model, &state)
                   : NO_WELL;
    for (int well = 0; well < model->well_count; well++)
        if (order >= model->wells[well].core.low && order <= model->wells[well].core.high)
            return well;
    return NO_WELL;
}

static void shade_wells(const Panel *panel, const Plot *plot)
{
    const Model *model = &panel->chain->chain.model;
    const Box area = plot->area;
    const double step = panel->canvas->is.dot.y;
    for (int row = 0; row < area.height / step; row++) {
        const double y = area.y + row * step;
        const int well = core_at(panel->chain, plot_data(plot, (Spot){0, y + step / 2}).y);
        if (well == NO_WELL || (!panel->chain->chart.corners && well_is_secret(panel, well)))
            continue;
        const bool shared = panel->chain->chart.corners && model->wells[well].colour != NO_COLOUR;
        canvas_fill(panel->canvas, (Box){area.x, y, area.width, step},
                    shared ? INK_SURFACE : ink_well_tone(well_colour(model, well), 0));
    }
}

/* A haze over all the values that the walker took in a slice, and a line through their mean. */
static void draw_walker(const Panel *panel, const Plot *plot, const Strip *strip)
{
    Canvas *canvas = panel->canvas;
    const Model *model = &panel->chain->chain.model;
    double before = NAN;
    for (int i = 0; i < strip->count; i++) {
        const Slice slice = strip_slice(strip, i);
        double low = NAN, high = NAN;
        double sum = 0;
        int well = NO_WELL, seen = 0;
        for (const Column *column = slice.begin; column < slice.end; column++) {
            if (isnan(column->order_last))
                continue;
            low = fmin(low, column->order_low);
            high = fmax(high, column->order_high);
            /* A mean over two wells would lie in neither, so it is the last well's alone. */
            sum = (column->cold_well == well ? sum : 0) + column->order_last;
            seen = (column->cold_well == well ? seen : 0) + 1;
            well = (int)column->cold_well;
            canvas_record(canvas, (Series){"order", SIMULATED}, (double)column->end,
                          column->order_last, NAN);
        }
        const double now = seen ? plot_spot(plot, 0, sum / seen).y : NAN;
        const Box range = strip_column(panel, strip, slice, plot_spot(plot, 0, high).y,
                                       plot_spot(plot, 0, low).y);
        if (seen)
            canvas_fill(canvas, box_overlap(range, plot->area),
                        ink_well_tone(well_colour(model, well), 0.33));
        strip_draw_line(panel, strip, slice, before, now, well_ink(model, well));
        before = now;
    }
}

/* Under tempering the walkers are on all levels, and the cold level's mass is not their limit. */
static bool shows_home_mass(const Panel *panel)
{
    return panel->view == VIEW_ENSEMBLE && !panel->screen->exact_hidden &&
           panel->chain->chain.spec.scheme != SCHEME_TEMPERING;
}

static void draw_ensemble(const Panel *panel, const Plot *plot, const Strip *strip)
{
    if (shows_home_mass(panel))
        plot_guide_y(plot, panel->chain->target.home_mass, INK_EXACT, NULL);
    double before = NAN;
    for (int i = 0; i < strip->count; i++) {
        const Slice slice = strip_slice(strip, i);
        const double share = slice.end[-1].home_share, now = plot_spot(plot, 0, share).y;
        strip_draw_line(panel, strip, slice, before, now, ink_chain(panel->chain_index));
        canvas_record(panel->canvas, (Series){"share in S", SIMULATED}, slice_step(slice), share,
                      NAN);
        before = now;
    }
}

static void draw(const Panel *panel)
{
    const Interval range = panel->chain->chain.model.order_range;
    const bool ensemble = panel->view == VIEW_ENSEMBLE;
    Box box = panel->box;
    const Box axis = box_cut_bottom(&box, box.height >= 5);
    const Box wells = box_cut_bottom(&box, box.height >= 6 && !ensemble);
    const Axis y = ensemble ? (Axis){0, 1, SCALE_PERCENT, NULL}
                            : (Axis){range.low, range.high, SCALE_LINEAR, NULL};
    const Plot plot = plot_open(panel->canvas, box, (Axis){0, 1, SCALE_BARE, NULL}, y);
    const Strip strip = strip_open(panel, plot.area);
    if (ensemble) {
        draw_ensemble(panel, &plot, &strip);
    } else {
        shade_wells(panel, &plot);
        draw_walker(panel, &plot, &strip);
    }
    strip_draw_wells(panel, &strip, wells);
    strip_draw_axis(panel, &strip, axis);
    const Span legend[] = {
        {"simulated", INK_MUTED, TEXT_PLAIN},
        {shows_home_mass(panel) ? "┈ exact" : NULL, INK_EXACT, TEXT_PLAIN},
        {ensemble || panel->canvas->is.textured ? NULL : "shaded: the wells' cores", INK_MUTED,
         TEXT_PLAIN}};
    panel_legend(panel, legend, LENGTH(legend));
}

static void heading(const Panel *panel, Heading *out)
{
    const ChainSnapshot *chain = panel->chain;
    if (panel->view == VIEW_ENSEMBLE)
        out->title = "walkers in S";
    else
        snprintf(out->note, sizeof out->note, "%s%s", chain->chain.model.type->order_name,
                 chain->chain.ladder.count > 1 ? ", cold level" : "");
}

const PanelType order_panel = {
    .name = "order",
    .title = "order parameter",
    .help = "one walker's order parameter over time, or the share of all walkers in S",
    .views = views,
    .view_count = LENGTH(views),
    .shape = PANEL_STRIP,
    .heading = heading,
    .key_figure = switches_figure,
    .draw = draw,
};

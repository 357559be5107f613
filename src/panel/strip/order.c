/* The order parameter over time, with the wells shaded. */
#include "strip.h"

#include <stdio.h>

enum { SHADE_ROWS_IN_A_CELL = 8 };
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
                   ? model->type->core(model, &state)
                   : NO_WELL;
    for (int well = 0; well < model->well_count; well++)
        if (order >= model->wells[well].core.low && order <= model->wells[well].core.high)
            return well;
    return NO_WELL;
}

/* One fill for each run of rows in a core. */
static void shade_wells(const Panel *panel, const Plot *plot)
{
    const Box area = plot->area;
    const int rows = (int)(area.height * SHADE_ROWS_IN_A_CELL);
    for (int row = 0, first = 0, well = NO_WELL; row <= rows; row++) {
        const Spot middle = {0, area.y + (row + 0.5) / SHADE_ROWS_IN_A_CELL};
        const int next = row < rows ? core_at(panel->chain, plot_data(plot, middle).y) : NO_WELL;
        if (next == well)
            continue;
        const bool polygon = panel->chain->chart.corners;
        if (well != NO_WELL && (polygon || !well_is_secret(panel, well)))
            canvas_fill(panel->canvas,
                        (Box){area.x, area.y + (double)first / SHADE_ROWS_IN_A_CELL, area.width,
                              (double)(row - first) / SHADE_ROWS_IN_A_CELL},
                        polygon && panel->model->wells[well].colour != NO_COLOUR
                            ? INK_SURFACE
                            : ink_well_tone(well_colour(panel->model, well), 0));
        first = row;
        well = next;
    }
}

/* The window narrows by halves, until a usual stay in a well is several cells long. */
static double columns_to_show(const Panel *panel, double width)
{
    enum { CELLS_IN_A_STAY = 6, FEWEST_COLUMNS = 60, SWITCHES_TO_TELL = 8 };
    double columns = STRIP_MOST_COLUMNS;
    for (int i = panel->rival_count; i-- > 0 && !panel->screen->clockless;) {
        const ChainSnapshot *rival = panel->rival[i];
        const double stay = (double)rival->counted * rival->chain.spec.walkers /
                            fmax((double)rival->totals.switches, 1) / (double)rival->timeline.pace;
        while (rival->totals.switches >= SWITCHES_TO_TELL && columns > FEWEST_COLUMNS &&
               stay * width < CELLS_IN_A_STAY * columns)
            columns /= 2;
    }
    return columns;
}

/* The first value in each slice and, where the canvas is fine enough, each change of well. */
static void draw_walker(const Panel *panel, const Plot *plot, const Strip *strip, Box wells)
{
    Track track = {0};
    double slice = NAN;
    for (const Column *column = strip->begin; column < strip->end; column++) {
        if (isnan(column->order))
            continue;
        canvas_record(panel->canvas, (Series){"order", SIMULATED}, (double)column->order_step,
                      column->order, NAN);
        const double next = strip_slice(panel, strip, column->order_step);
        if (next != slice ||
            (panel->canvas->is.smooth && column->cold_well != track.well[track.count - 1]))
            track_add(
                &track,
                (Spot){strip_x(strip, column->order_step), plot_spot(plot, 0, column->order).y},
                column->cold_well);
        slice = next;
    }
    const Sighting *walker = &panel->chain->walker[0];
    const Spot head = {strip_x(strip, panel->chain->steps),
                       plot_spot(plot, 0, order_of(panel, &walker->state)).y};
    const bool cold = walker->level == panel->ladder->count - 1;
    if (cold)
        track_add(&track, head, walker->well);
    strip_draw_track(panel, strip, &track);
    strip_draw_wells(panel, strip, &track, wells);
    if (cold)
        strip_draw_head(panel, strip, head);
}

/* Under tempering the walkers are on all levels, and the cold level's mass is not their limit. */
static bool shows_home_mass(const Panel *panel)
{
    return panel->view == VIEW_ENSEMBLE && !panel->screen->exact_hidden &&
           !panel->chain->chain.spec.scheme->wanders;
}

static void draw_ensemble(const Panel *panel, const Plot *plot, const Strip *strip)
{
    if (shows_home_mass(panel))
        plot_guide_y(plot, panel->chain->target.home_mass, INK_EXACT, NULL);
    Spot spots[TIMELINE_COLUMNS];
    int count = 0;
    double slice = NAN;
    for (const Column *column = strip->begin; column < strip->end; column++) {
        canvas_record(panel->canvas, (Series){"share in S", SIMULATED}, (double)column->end,
                      column->home_share, NAN);
        const double next = strip_slice(panel, strip, column->end);
        if (next != slice || column + 1 == strip->end)
            spots[count++] =
                (Spot){strip_x(strip, column->end), plot_spot(plot, 0, column->home_share).y};
        slice = next;
    }
    const Box clip = canvas_clip(panel->canvas, strip->area);
    canvas_line(panel->canvas, spots, count, ink_chain(panel->chain_index), STROKE_SOLID);
    panel->canvas->clip = clip;
    if (panel->chain->steps == 0)
        strip_draw_head(
            panel, strip,
            plot_spot(plot, 0,
                      panel->model->type->is_home(panel->model, &panel->chain->walker[0].state)));
}

static void draw(const Panel *panel)
{
    const Interval range = seen_range(panel, panel->model->order_range);
    const bool ensemble = panel->view == VIEW_ENSEMBLE;
    const bool secret = model_is_secret(panel->screen, panel->chain_index);
    Box box = panel->box;
    const Box axis = box_cut_bottom(&box, box.height >= 5);
    const Box wells = box_cut_bottom(&box, box.height >= 12 && !ensemble && !secret);
    const Axis y = ensemble ? (Axis){0, 1, SCALE_PERCENT, NULL}
                            : (Axis){range.low, range.high, SCALE_LINEAR, NULL};
    const Plot plot = plot_open(panel->canvas, box, (Axis){0, 1, SCALE_BARE, NULL}, y);
    const Strip strip = strip_recent(
        panel, plot.area, ensemble ? STRIP_MOST_COLUMNS : columns_to_show(panel, plot.area.width));
    if (ensemble) {
        draw_ensemble(panel, &plot, &strip);
        PANEL_LEGEND(panel, {"simulated", INK_MUTED, TEXT_PLAIN},
                     {shows_home_mass(panel) ? "┈ exact" : NULL, INK_EXACT, TEXT_PLAIN});
    } else {
        /* In cells, a line over a shade breaks up into a chequer. */
        if (panel->canvas->is.smooth && !secret)
            shade_wells(panel, &plot);
        draw_walker(panel, &plot, &strip, wells);
        strip_draw_legend(panel);
    }
    strip_draw_axis(panel, &strip, axis);
}

static void heading(const Panel *panel, Heading *out)
{
    if (panel->view == VIEW_ENSEMBLE)
        out->title = "walkers in S";
    else
        snprintf(out->note, sizeof out->note, "%s%s", panel->model->order_name,
                 panel->ladder->count > 1 ? ", cold level" : "");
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

/* The ladder along t, with a bar for each neighbouring pair's acceptance. */
#include "metastab/panel/panels.h"

static Ink acceptance_ink(Probability acceptance)
{
    return acceptance < 0.05 ? INK_BAD : acceptance < 0.2 ? INK_WARNING : INK_GOOD;
}

static double place_of(const Plot *plot, double t)
{
    return fmin(plot_spot(plot, t, 0).x, box_right(plot->area) - 0.01);
}

static void draw_pairs(const Panel *panel, const Plot *plot)
{
    Canvas *canvas = panel->canvas;
    const bool fine = canvas->is.smooth;
    const Level *levels = panel->ladder->level;
    double free_from = plot->area.x;
    for (int pair = 0; pair + 1 < panel->ladder->count; pair++) {
        const Probability acceptance = totals_pair_acceptance(&panel->chain->totals, pair);
        const double from = place_of(plot, levels[pair].t), to = place_of(plot, levels[pair + 1].t);
        const double left = fine ? from + 0.1 : floor(from) + (to - from >= 2),
                     right = fine ? to - 0.1 : floor(to);
        const double top = plot_spot(plot, 0, isnan(acceptance) ? 0 : acceptance).y;
        const Ink ink = isnan(acceptance) ? INK_MUTED : acceptance_ink(acceptance);
        canvas_fill(
            canvas,
            (Box){left, top, fmax(right - left, fine ? 0.1 : 1), box_bottom(plot->area) - top},
            ink);
        canvas_record(canvas, (Series){"acceptance", SIMULATED},
                      (levels[pair].t + levels[pair + 1].t) / 2, acceptance, NAN);
        Label label = format_percent(acceptance);
        if (text_columns(label.text) > right - left && !isnan(acceptance))
            label = format_label("%.0f", 100 * acceptance);
        const int width = text_columns(label.text);
        const double start = round((left + right - width) / 2);
        if (start >= free_from && start + width <= box_right(plot->area))
            free_from = start + 1 +
                        canvas_text(canvas, (Spot){start, floor(top + 0.06) - 1}, ink, TEXT_BOLD,
                                    "%s", label.text);
    }
}

static int picked_level(const Panel *panel)
{
    const Screen *screen = panel->screen;
    const bool ours =
        screen->picking_level && screen->slot[screen->focus].chain == panel->chain_index;
    return ours ? int_clamp(screen->picked_level, 0, panel->ladder->count - 1) : -1;
}

static void draw_levels(const Panel *panel, const Plot *plot, double y, int picked)
{
    for (int level = 0; level < panel->ladder->count; level++) {
        canvas_marker(panel->canvas, (Spot){place_of(plot, panel->ladder->level[level].t), y},
                      MARKER_DISC, level_ink(panel->ladder, level));
        canvas_record(panel->canvas, (Series){"dampening", EXACT}, panel->ladder->level[level].t,
                      panel->ladder->level[level].d, NAN);
    }
    if (picked < 0)
        return;
    const double x = place_of(plot, panel->ladder->level[picked].t);
    canvas_segment(panel->canvas, (Spot){x, plot->area.y}, (Spot){x, y}, INK_ACCENT, STROKE_RULE);
    canvas_text(panel->canvas, (Spot){floor(x), floor(y)}, INK_ACCENT, TEXT_BOLD | TEXT_INVERSE,
                "◆");
}

static void find_hit(const Panel *panel, const Plot *plot)
{
    Hit *hit = panel->hit;
    hit->kind = HIT_LADDER;
    hit->value = fmin(fmax(plot_data(plot, hit->spot).x, 0), 1);
    hit->index = -1;
    double nearest = 1.01;
    for (int level = 0; level < panel->ladder->count; level++) {
        const double distance =
            fabs(floor(place_of(plot, panel->ladder->level[level].t)) + 0.5 - hit->spot.x);
        if (distance < nearest) {
            nearest = distance;
            hit->index = level;
        }
    }
}

static void draw(const Panel *panel)
{
    Box box = box_inset(panel->box, 1, 0);
    box_cut_top(&box, 1);
    Plot plot = plot_open(
        panel->canvas, box, (Axis){0, 1, SCALE_LINEAR, NULL},
        (Axis){0, 1, box.width >= 60 && box.height >= 9 ? SCALE_PERCENT : SCALE_BARE, NULL});
    /* The levels stand on the axis line or, where there is none, on a row of their own. */
    if (box_bottom(box) - box_bottom(plot.area) < 2)
        box_cut_bottom(&plot.area, 1);
    draw_pairs(panel, &plot);
    const int picked = picked_level(panel);
    draw_levels(panel, &plot, box_bottom(plot.area) + 0.5, picked);
    if (picked >= 0) {
        const Level level = panel->ladder->level[picked];
        panel_legend(panel,
                     PHRASE("◆ t=%s d=%s", format_short(level.t).text, format_short(level.d).text),
                     INK_ACCENT, TEXT_BOLD);
    }
    panel_legend(panel, "simulated", INK_MUTED, TEXT_PLAIN);
    if (spec_dampens_in_vain(panel->spec))
        panel_legend(panel, "dampening has no effect here", INK_WARNING, TEXT_PLAIN);
    panel_legend(panel, "● levels, from hot to cold", INK_MUTED, TEXT_PLAIN);
    if (panel->hit && box_holds(panel->box, panel->hit->spot))
        find_hit(panel, &plot);
}

static KeyFigure key_figure(const Panel *panel)
{
    Probability least = NAN;
    for (int pair = 0; pair + 1 < panel->ladder->count; pair++)
        least = fmin(least, totals_pair_acceptance(&panel->chain->totals, pair));
    return (KeyFigure){format_percent(least), "accepted by the worst pair", SIMULATED};
}

const PanelType ladder_panel = {
    .name = "ladder",
    .title = "ladder",
    .note = "% accepted between neighbours",
    .help = "the levels along t, with each pair's acceptance; they can be edited",
    .shape = PANEL_STRIP,
    .least_rows = 6,
    .unsuited = unsuited_without_ladder,
    .key_figure = key_figure,
    .draw = draw,
};

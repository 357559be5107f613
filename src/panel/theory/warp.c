/* The time warp: a slider over the exact distance to the target, against log time. */
#include "figures.h"

#include <stdio.h>

static const Warp *warp_of(const Panel *panel, int chain)
{
    const Screen *screen = panel->screen;
    const bool ready = screen->theory && chain < screen->theory->chain_count &&
                       chain < screen->snapshot->chain_count &&
                       screen->theory->chain[chain].warp.progress == PROGRESS_READY;
    return ready ? &screen->theory->chain[chain].warp : NULL;
}

/* The chain whose stages and figures show: the panel's own, unless only another is within reach. */
static int leading_chain(const Panel *panel)
{
    for (int chain = 0; chain < MAX_CHAINS && panel->theory->warp.progress == PROGRESS_NONE;
         chain++)
        if (warp_of(panel, chain))
            return chain;
    return panel->chain_index;
}

/* Each chain's step stops at its own end, and the slider's at the last of those. */
typedef struct {
    int chains;
    double step, end;
} Slider;

static Slider slider_of(const Panel *panel)
{
    Slider slider = {0, 1, 10};
    for (int chain = 0; chain < MAX_CHAINS; chain++) {
        const Warp *warp = warp_of(panel, chain);
        if (warp)
            slider = (Slider){slider.chains + 1, fmax(slider.step, warp->step),
                              fmax(slider.end, warp->last_step)};
    }
    return slider;
}

static const char *stage_at(const Warp *warp, double step)
{
    return warp->distance <= 0.25  ? "mixed"
           : step < warp->settled  ? "settling"
           : step <= warp->leaving ? "plateau"
                                   : "mixing";
}

/* The track names the stages, each at the end of its stretch that the curve leaves free. */
static void draw_track(const Panel *panel, const Plot *plot, const Warp *warp, double y,
                       double step)
{
    Canvas *canvas = panel->canvas;
    const double knob = fmin(plot_spot(plot, log10(step), 0).x, box_right(plot->area) - 0.01);
    canvas_segment(canvas, (Spot){plot->area.x, y + 0.5},
                   (Spot){box_right(plot->area) - 0.01, y + 0.5}, INK_FAINT, STROKE_RULE);
    canvas_segment(canvas, (Spot){plot->area.x, y + 0.5}, (Spot){knob, y + 0.5}, INK_ACCENT,
                   STROKE_RULE);
    static const char *const names[] = {"settling", "plateau", "mixing"};
    const double edge[] = {0, log10(warp->settled), log10(warp->leaving), plot->x.high};
    for (int i = 0; i < LENGTH(names) && !isnan(warp->settled); i++) {
        const double left = plot_spot(plot, edge[i], 0).x,
                     right = plot_spot(plot, edge[i + 1], 0).x;
        const int width = text_columns(names[i]) + 2;
        const Box patch = {floor((left + right - width) / 2), y, width, 1};
        if (right - left >= width && !box_holds(patch, (Spot){knob, y + 0.5})) {
            canvas_clear(canvas, patch, INK_BACKGROUND);
            canvas_text(canvas, (Spot){patch.x + 1, y}, INK_TEXT, TEXT_PLAIN, "%s", names[i]);
        }
        if (i > 0 && edge[i] > 0)
            plot_guide_x(plot, edge[i], INK_FAINT, NULL);
    }
    canvas_segment(canvas, (Spot){knob, y + 1}, (Spot){knob, box_bottom(plot->area) - 0.01},
                   INK_ACCENT, STROKE_DOTTED_RULE);
    canvas_marker(canvas, (Spot){knob, y + 0.5}, MARKER_DIAMOND, INK_ACCENT);
}

static void draw_curve(const Plot *plot, const Warp *warp, double step, Ink ink, Marker marker)
{
    Spot points[WARP_POINTS + 1];
    for (int i = 0; i < warp->count; i++)
        points[i] = (Spot){log10(warp->point[i].step), warp->point[i].distance};
    plot_curve(plot, (Series){"distance by log10 step", EXACT}, points, warp->count, ink,
               STROKE_SOLID);
    if (warp->step == step)
        plot_markers(plot, (Series){0}, &(Spot){log10(step), warp->distance}, 1, INK_WALKER,
                     marker);
}

static void draw_legend(const Panel *panel, Slider slider, int leader)
{
    char names[MAX_CHAINS][160], wait[80];
    Span spans[MAX_CHAINS + 2] = {{"exact distance to the target", INK_EXACT, TEXT_PLAIN}};
    for (int chain = 0; chain < MAX_CHAINS && (slider.chains > 1 || leader != panel->chain_index);
         chain++) {
        int rivals[MAX_CHAINS];
        if (!warp_of(panel, chain))
            continue;
        if (screen_rivals(panel->screen, chain, rivals) > 1)
            chain_badge(panel->screen, chain, (int)(panel->box.width - 9) / slider.chains - 2,
                        names[chain], sizeof names[chain]);
        else
            snprintf(names[chain], sizeof names[chain], "%s %s", marker_text((Marker)chain),
                     model_title(panel->screen->spec[chain]).text);
        spans[0].text = "exact";
        spans[1 + chain] = (Span){names[chain], ink_chain(chain), TEXT_PLAIN};
    }
    const Nats log_wait = theory_log_wait(panel, leader, log(slider.step));
    snprintf(wait, sizeof wait, "%s at this speed", format_duration(log_wait).text);
    spans[MAX_CHAINS + 1] = (Span){isnan(log_wait) ? NULL : wait, INK_TEXT, TEXT_PLAIN};
    panel_legend(panel, spans, LENGTH(spans));
}

static void draw(const Panel *panel)
{
    const int leader = leading_chain(panel);
    const Warp *warp = warp_of(panel, leader);
    if (theory_excuse(panel, warp ? PROGRESS_READY : panel->theory->warp.progress,
                      panel->theory->warp.reason) ||
        !warp)
        return;
    const Slider slider = slider_of(panel);
    Box box = panel->box;
    box_cut_right(&box, 1);
    const Box track = box_cut_top(&box, 1);
    const Plot plot =
        plot_open(panel->canvas, box, (Axis){0, log10(slider.end), SCALE_DECADES, "step"},
                  (Axis){0, 1, SCALE_LINEAR, NULL});
    if (plot.area.height >= 6)
        plot_guide_y(&plot, 0.25, INK_FAINT, NULL);
    draw_track(panel, &plot, warp, track.y, slider.step);
    for (int chain = 0; chain < MAX_CHAINS; chain++)
        if (warp_of(panel, chain))
            draw_curve(&plot, warp_of(panel, chain), slider.step,
                       slider.chains > 1 || leader != panel->chain_index ? ink_chain(chain)
                                                                         : INK_EXACT,
                       (Marker)chain);
    draw_legend(panel, slider, leader);
    if (panel->hit && box_holds(panel->box, panel->hit->spot)) {
        panel->hit->kind = HIT_SLIDER;
        panel->hit->value = fmin(fmax(plot_data(&plot, panel->hit->spot).x / plot.x.high, 0), 1);
    }
}

static unsigned wants(int view)
{
    (void)view;
    return WANT_WARP;
}

static const Warp *shown_warp(const Panel *panel)
{
    const Warp *warp = panel->screen->exact_hidden ? NULL : warp_of(panel, leading_chain(panel));
    return warp && warp->step > 0 ? warp : NULL;
}

static void heading(const Panel *panel, Heading *out)
{
    const Warp *warp = shown_warp(panel);
    const Slider slider = slider_of(panel);
    if (!warp)
        return;
    if (leading_chain(panel) != panel->chain_index)
        out->title = "is out of reach · time warp";
    snprintf(out->note, sizeof out->note, "step %.20s", format_count(slider.step).text);
    if (warp->step == slider.step)
        text_append(out->note, sizeof out->note, " · distance %.2f · %s", warp->distance,
                    stage_at(warp, warp->step));
}

static KeyFigure key_figure(const Panel *panel)
{
    return (KeyFigure){format_count(shown_warp(panel) ? slider_of(panel).step : NAN),
                       "steps from the start", EXACT};
}

const PanelType warp_panel = {
    .name = "warp",
    .title = "time warp",
    .help = "the exact distance to the target at any step, with a slider",
    .shape = PANEL_STRIP,
    .whole_race = true,
    .wants = wants,
    .heading = heading,
    .key_figure = key_figure,
    .draw = draw,
};

/* The time warp: a slider over the exact distance to the target, against log time. */
#include "readouts.h"

enum { SETTLING, PLATEAU, MIXING, MIXED };
static const char *const stage_names[] = {"settling", "plateau", "mixing", "mixed"};

static const Warp *warp_of(const Panel *panel, int chain)
{
    const Warp *warp = &screen_theory(panel->screen, chain)->warp;
    const bool running = chain < panel->screen->snapshot->chain_count;
    return running && warp->progress == PROGRESS_READY ? warp : NULL;
}

/* Each chain's step stops at its own end, and the slider's at the last of those. */
typedef struct {
    int chains;
    double step, end;
    /* The chain whose stages and figures show: the panel's own, unless only another is within
     * reach. Its warp is NULL until it is ready. */
    int leader;
    const Warp *warp;
} Slider;

static Slider slider_of(const Panel *panel)
{
    Slider slider = {.step = 1, .end = 10, .leader = panel->chain_index};
    for (int chain = 0; chain < MAX_CHAINS; chain++) {
        const Warp *warp = warp_of(panel, chain);
        if (!warp)
            continue;
        if (slider.chains++ == 0 && panel->theory->warp.progress == PROGRESS_NONE)
            slider.leader = chain;
        slider.step = fmax(slider.step, warp->step);
        slider.end = fmax(slider.end, warp->last_step);
    }
    slider.warp = warp_of(panel, slider.leader);
    return slider;
}

static int stage_of(const Warp *warp)
{
    return warp->step > 0 && warp->distance <= 0.25 ? MIXED
           : warp->step < warp->settled             ? SETTLING
           : warp->step <= warp->leaving            ? PLATEAU
                                                    : MIXING;
}

/* A stage's name stands as near the middle of its stretch as the free track and the knob allow.
 * Returns where the free track then begins. */
static double name_stage(Canvas *canvas, Box track, Interval stretch, double knob, const char *name)
{
    const int width = text_columns(name) + 2;
    const double centred = floor((stretch.low + stretch.high - width) / 2);
    Box patch = {fmax(fmin(centred, box_right(track) - width), track.x), track.y, width, 1};
    if (box_holds(patch, (Spot){knob, patch.y + 0.5})) {
        const bool before = knob - width >= track.x &&
                            (knob > centred + width / 2.0 || knob + 1 + width > box_right(track));
        patch.x = before ? floor(knob) - width : floor(knob) + 1;
    }
    if (box_right(patch) > box_right(track) || patch.x > stretch.high ||
        box_right(patch) < stretch.low)
        return track.x;
    canvas_clear(canvas, patch, INK_BACKGROUND);
    canvas_text(canvas, (Spot){patch.x + 1, patch.y}, INK_TEXT, TEXT_PLAIN, "%s", name);
    return box_right(patch);
}

static void draw_track(const Plot *plot, const Warp *warp, double y, double step)
{
    Canvas *canvas = plot->canvas;
    const double end = box_right(plot->area) - 0.01, middle = y + 0.5;
    const double knob = fmin(plot_spot(plot, log10(step), 0).x, end);
    canvas_segment(canvas, (Spot){plot->area.x, middle}, (Spot){end, middle}, INK_FAINT,
                   STROKE_RULE);
    canvas_segment(canvas, (Spot){plot->area.x, middle}, (Spot){knob, middle}, INK_ACCENT,
                   STROKE_RULE);
    const double edge[] = {0, log10(warp->settled), log10(warp->leaving), plot->x.high};
    double free_from = plot->area.x;
    for (int i = 0; i < MIXED && !isnan(warp->settled); i++) {
        const double left = plot_spot(plot, edge[i], 0).x,
                     right = plot_spot(plot, edge[i + 1], 0).x;
        free_from = name_stage(canvas, (Box){free_from, y, box_right(plot->area) - free_from, 1},
                               (Interval){left, right}, knob, stage_names[i]);
        if (edge[i] > 0)
            plot_guide_x(plot, edge[i], INK_FAINT, NULL);
    }
    plot_guide_x(plot, log10(step), INK_ACCENT, NULL);
    canvas_marker(canvas, (Spot){knob, middle}, MARKER_DIAMOND, INK_ACCENT);
}

/* One of several chains is a curve. One alone is an area, lit as far as the slider. */
static void draw_distance(const Plot *plot, const Warp *warp, int chain, Slider slider)
{
    const Series series = {"distance by log10 step", EXACT};
    Spot points[WARP_POINTS];
    for (int i = 0; i < warp->count; i++)
        points[i] = (Spot){log10(warp->point[i].step), warp->point[i].distance};
    if (slider.chains > 1) {
        plot_curve(plot, series, points, warp->count, ink_chain(chain), STROKE_SOLID);
        plot_markers(plot, (Series){0}, &(Spot){log10(warp->step), warp->distance}, 1,
                     ink_chain(chain), (Marker)chain);
        return;
    }
    plot_area(plot, points, warp->count, INK_FAINT);
    Box lit = plot->area;
    lit.width = plot_spot(plot, log10(slider.step), 0).x - lit.x;
    if (!plot->canvas->is.smooth)
        lit.width = floor(lit.width) + 1;
    const Box clip = canvas_clip(plot->canvas, lit);
    plot_area(plot, points, warp->count, INK_EXACT);
    plot->canvas->clip = clip;
    for (int i = 0; i < warp->count; i++)
        canvas_record(plot->canvas, series, points[i].x, points[i].y, NAN);
}

static void draw_legend(const Panel *panel, Slider slider)
{
    const Screen *screen = panel->screen;
    const bool several = slider.chains > 1;
    panel_legend(panel, several ? "exact" : NULL, INK_EXACT, TEXT_PLAIN);
    for (int chain = 0; chain < MAX_CHAINS; chain++) {
        const Warp *warp = warp_of(panel, chain);
        if (!warp)
            continue;
        Wording key = {"exact distance"};
        if (several && screen_rival_count(screen, chain) > 1)
            key = chain_badge(screen, chain, (int)(panel->box.width - 7) / slider.chains - 7);
        else if (several)
            format_phrase(key.text, "%s %s", marker_text((Marker)chain),
                          model_title(screen->spec[chain]).text);
        if (warp->step > 0)
            text_append(key.text, sizeof key.text, " %.2f", warp->distance);
        panel_legend(panel, key.text, several ? ink_chain(chain) : INK_EXACT, TEXT_BOLD);
    }
    panel_legend(panel, several ? NULL : stage_names[stage_of(slider.warp)], INK_TEXT, TEXT_BOLD);
    const Nats log_wait = panel_log_wait(panel, slider.leader, log(slider.step));
    const char *wait = PHRASE("%s at this speed", format_duration(log_wait).text);
    panel_legend(panel, isnan(log_wait) ? NULL : wait, INK_MUTED, TEXT_PLAIN);
}

static void draw(const Panel *panel)
{
    const Slider slider = slider_of(panel);
    const Warp *own = &panel->theory->warp;
    if (theory_excuse(panel, slider.warp ? PROGRESS_READY : own->progress, own->reason) ||
        !slider.warp)
        return;
    Box box = panel->box;
    const Box track = box_cut_top(&box, 1);
    const Plot plot = panel_plot(panel, box, (Axis){0, log10(slider.end), SCALE_DECADES, "step"},
                                 (Axis){0, 1, SCALE_LINEAR, NULL});
    draw_track(&plot, slider.warp, track.y, slider.step);
    for (int chain = 0; chain < MAX_CHAINS; chain++)
        if (warp_of(panel, chain))
            draw_distance(&plot, warp_of(panel, chain), chain, slider);
    draw_legend(panel, slider);
    if (panel->hit && box_holds(panel->box, panel->hit->spot)) {
        panel->hit->kind = HIT_SLIDER;
        panel->hit->value = fmin(fmax(plot_data(&plot, panel->hit->spot).x / plot.x.high, 0), 1);
    }
}

/* NAN where there is none to show. */
static double shown_step(const Panel *panel)
{
    const Slider slider = slider_of(panel);
    return !panel->screen->exact_hidden && slider.warp && slider.warp->step > 0 ? slider.step : NAN;
}

static void heading(const Panel *panel, Heading *out)
{
    const int leader = slider_of(panel).leader;
    if (isnan(shown_step(panel)))
        return;
    if (leader != panel->chain_index) {
        out->title = "out of reach";
        snprintf(out->note, sizeof out->note, "%.20s time warp · ",
                 model_title(panel->screen->spec[leader]).text);
    }
    out->essential = true;
    text_append(out->note, sizeof out->note, "step %s", format_count(shown_step(panel)).text);
}

static KeyFigure key_figure(const Panel *panel)
{
    return (KeyFigure){format_count(shown_step(panel)), "steps from the start", EXACT};
}

const PanelType warp_panel = {
    .name = "warp",
    .title = "time warp",
    .help = "the exact distance to the target at any step, with a slider",
    .shape = PANEL_STRIP,
    .least_rows = 7,
    .whole_race = true,
    .wants = WANT_WARP,
    .heading = heading,
    .key_figure = key_figure,
    .draw = draw,
};

/* A law on a line: bars against the exact density. */
#include "histogram_bars.h"

#include <stdio.h>

enum { LOG_DECADES = 8 };

static void mark_overflow(const Plot *plot, const Bars *bars, Ink ink)
{
    for (const Spot *top = bars->top; top < bars->top + bars->count; top++)
        if (top->y > 1.1 * plot->y.high && plot->y.scale != SCALE_DECADES)
            plot_markers(plot, (Series){0}, &(Spot){top->x, plot->y.high}, 1, ink, MARKER_TRIANGLE);
}

/* A well narrower than a bar gives it its colour. */
static int well_of_bar(const ChainSnapshot *chain, double x, double half_width)
{
    const Model *model = &chain->chain.model;
    for (int well = 0; well < model->well_count; well++)
        if (fabs(model->type->order(model, &model->wells[well].peak) - x) <= half_width)
            return well;
    return basin_at(chain, x);
}

static void draw_bars(const Panel *panel, const Plot *plot, const Law *law, double tone)
{
    const ChainSnapshot *chain = panel->chain;
    Bars bars;
    pool_bars(&bars, chain, law, plot_bar_count(panel->canvas, plot->area.width));
    if (plot->y.scale == SCALE_DECADES)
        take_logs(&bars, plot->y.low);
    const double half = (plot->x.high - plot->x.low) / bars.count / 2;
    for (const Spot *top = bars.top; top < bars.top + bars.count; top++)
        plot_bar(plot, top->y >= plot->y.low ? law->series : (Series){0}, top->x - half,
                 top->x + half, top->y,
                 ink_well_tone(well_colour(&chain->chain.model, well_of_bar(chain, top->x, half)),
                               tone));
    if (tone > 0)
        mark_overflow(plot, &bars, INK_TEXT);
}

static void draw_curve(const Panel *panel, const Plot *plot, const Law *law, Ink ink, Stroke stroke)
{
    Bars bars;
    pool_bars(&bars, panel->chain, law, plot_bar_count(panel->canvas, plot->area.width));
    if (plot->y.scale == SCALE_DECADES)
        take_logs(&bars, plot->y.low);
    /* Along the floor it would only hide the feet of the bars. */
    const double floor_y = plot->y.low + 0.05 * (plot->y.high - plot->y.low) / plot->area.height;
    bool was_low = true;
    for (int i = 0; law->kind == BINS_MASS && panel->canvas->type->line && i < bars.count; i++) {
        const bool low = bars.top[i].y < floor_y;
        if (low && was_low && (i + 1 == bars.count || bars.top[i + 1].y < floor_y))
            bars.top[i].y = NAN;
        was_low = low;
    }
    plot_curve(plot, law->series, bars.top, bars.count, ink, stroke);
    mark_overflow(plot, &bars, ink);
}

/* In each column the tallest goes first, so that every law shows. */
static void fill_laws(const Panel *panel, const Plot *plot, const Law *laws, const Span *looks,
                      int count)
{
    Bars bars[SHOWN_HOT_LEVELS + 1];
    const int columns = plot_bar_count(panel->canvas, plot->area.width);
    const double half = (plot->x.high - plot->x.low) / columns / 2;
    for (int i = 0; i < count; i++)
        pool_bars(&bars[i], panel->chain, &laws[i], columns);
    for (int column = 0; column < columns; column++)
        for (int turn = 0; turn < count; turn++) {
            int tallest = 0;
            for (int i = 1; i < count; i++)
                tallest = bars[i].top[column].y > bars[tallest].top[column].y ? i : tallest;
            Spot *top = &bars[tallest].top[column];
            plot_bar(plot, laws[tallest].series, top->x - half, top->x + half, top->y,
                     looks[tallest].ink);
            top->y = -1;
        }
}

static void draw_levels(const Panel *panel, const Plot *plot)
{
    const ChainSnapshot *chain = panel->chain;
    const Ladder *ladder = &chain->chain.ladder;
    const int count = chain->target.hot_count + (panel->view == LAW_LEVELS);
    const bool filled =
        panel->view == LAW_LEVELS && !panel->canvas->is.smooth && !panel->canvas->is.colourless;
    char names[SHOWN_HOT_LEVELS + 1][32];
    Law laws[SHOWN_HOT_LEVELS + 1];
    Span legend[SHOWN_HOT_LEVELS + 3] = {
        {panel->view == LAW_HOT ? "■ simulated" : NULL, INK_MUTED, TEXT_PLAIN},
        {filled ? "exact" : "─ exact", INK_EXACT, TEXT_PLAIN}};
    for (int i = 0; i < count; i++) {
        const bool hot = i < chain->target.hot_count;
        const int level = hot ? chain->target.hot_level[i] : ladder->count - 1;
        snprintf(names[i], sizeof names[i], "t=%.8s", level_label(ladder, level).text);
        laws[i] = exact_law(chain, hot ? chain->target.hot_law[i] : chain->target.law, names[i]);
        legend[i + 2] = (Span){names[i], level_ink(ladder, level), TEXT_BOLD};
        if (!filled)
            draw_curve(panel, plot, &laws[i], level_ink(ladder, level), STROKE_THIN);
    }
    if (filled)
        fill_laws(panel, plot, laws, legend + 2, count);
    panel_legend(panel, legend, count + 2);
}

/* A row of labels, each as near to its well's peak as the others let it be. */
static bool label_wells(const Panel *panel, const Plot *plot, Box row, const Label *labels, Ink ink)
{
    const ChainSnapshot *chain = panel->chain;
    const Model *model = &chain->chain.model;
    int wanted = -1;
    for (int well = 0; well < model->well_count; well++)
        wanted += text_columns(labels[well].text) + 1;
    if (wanted > row.width)
        return false;
    for (int well = 0; well < model->well_count; well++) {
        const int width = text_columns(labels[well].text);
        const double peak =
            plot_spot(plot, model->type->order(model, &model->wells[well].peak), 0).x;
        box_cut_left(&row, fmin(round(peak - width / 2.0) - row.x, row.width - wanted));
        canvas_text(panel->canvas, (Spot){row.x, row.y}, ink ? ink : well_ink(model, well),
                    ink ? TEXT_PLAIN : TEXT_BOLD, "%s", labels[well].text);
        box_cut_left(&row, width + 1);
        wanted -= width + 1;
    }
    return true;
}

/* The fullest labels that fit. `errors` may be NULL. */
static void draw_shares(const Panel *panel, const Plot *plot, Box row, const Probability *shares,
                        const Probability *errors, Ink ink)
{
    enum { WITH_ERROR, NAMED, BARE, FORMS };
    const Model *model = &panel->chain->chain.model;
    Label labels[FORMS][MAX_WELLS] = {0};
    for (int well = 0; well < model->well_count; well++)
        for (int form = 0; form < FORMS && (shares[well] > 0 || !well_is_secret(panel, well));
             form++) {
            Label *label = &labels[form][well];
            if (form != BARE)
                text_append(label->text, sizeof label->text, "%s ",
                            ink ? "exact" : model->wells[well].name);
            text_append(
                label->text, sizeof label->text, "%s",
                share_with_error(shares[well], errors && form == WITH_ERROR ? errors[well] : NAN)
                    .text);
        }
    for (int form = 0; form < FORMS && row.height >= 1; form++)
        if (label_wells(panel, plot, row, labels[form], ink))
            return;
}

/* The mean time to leave S in steps and, where there is room, on the clock; empty while it is not
 * known. */
static void tell_wait(const Panel *panel, double width, char *out, size_t size)
{
    const Answer *escape = &panel->theory->answer[QUANTITY_ESCAPE_TIME];
    if (escape->progress != PROGRESS_READY || !isfinite(escape->log))
        return;
    const Label steps =
        escape->value < 1e6 ? format_count(round(escape->value)) : format_exp(escape->log);
    const EscapeWait wait = panel_escape_wait(panel);
    const int walkers = panel->chain->chain.spec.walkers;
    const Label time = format_duration(wait.log_seconds);
    const char *about = *time.text == '<' ? "" : "~", *each = walkers > 1 ? " each" : "";
    char clock[128] = "", brief[96] = "";
    if (isfinite(wait.log_seconds) && wait.of_first) {
        snprintf(clock, sizeof clock, "; first of %s in %s%s", format_count(walkers).text, about,
                 time.text);
        snprintf(brief, sizeof brief, "; 1st %s%s", about, time.text);
    } else if (isfinite(wait.log_seconds)) {
        snprintf(clock, sizeof clock, ", %s%s at this speed", time.text, each);
        snprintf(brief, sizeof brief, ", %s%s", time.text, each);
    }
    const char *const phrases[][2] = {
        {"mean wait to leave S:", clock}, {"wait", clock}, {"wait", brief}, {"wait", ""}};
    for (int i = 0; i < LENGTH(phrases); i++) {
        snprintf(out, size, "%s %s %s steps%s", provenance_name(escape->provenance), phrases[i][0],
                 steps.text, phrases[i][1]);
        if (text_columns(out) <= width)
            return;
    }
    snprintf(out, size, "%s wait %s", provenance_name(escape->provenance), steps.text);
}

/* Time runs down the picture. */
static void draw_path(const Panel *panel, const Plot *plot, const Sighting *path, int count,
                      Ink ink)
{
    const Model *model = &panel->chain->chain.model;
    Spot points[CROSSING_POINTS];
    for (int i = 0; i < count; i++)
        points[i] = (Spot){model->type->order(model, &path[i].state),
                           plot->y.high - (plot->y.high - plot->y.low) * (i + 0.5) / count};
    plot_curve(plot, (Series){0}, points, count, ink, STROKE_THIN);
    plot_markers(plot, (Series){0}, points + count - 1, count > 0, INK_WALKER, MARKER_DISC);
}

/* They stand on the axis, below the bars. */
static void draw_walkers(const Panel *panel, const Plot *plot, double y)
{
    const ChainSnapshot *chain = panel->chain;
    const Model *model = &chain->chain.model;
    for (int i = int_min(chain->walker_count, (int)plot->area.width / 3); i-- > 0;) {
        const Spot spot = {plot_spot(plot, model->type->order(model, &chain->walker[i].state), 0).x,
                           y};
        const bool shown = law_shows_walker(panel, &chain->walker[i]);
        if ((shown || i == 0) && spot.x >= plot->area.x && spot.x <= box_right(plot->area))
            canvas_marker(panel->canvas, (Spot){fmin(spot.x, box_right(plot->area) - 0.01), y},
                          i       ? MARKER_DOT
                          : shown ? MARKER_DISC
                                  : MARKER_RING,
                          INK_WALKER);
    }
    const StepRecord *step = &chain->last_step;
    if (step->kind == STEP_PROPOSAL && !step->accepted && isfinite(step->log_ratio))
        canvas_marker(panel->canvas,
                      (Spot){plot_spot(plot, model->type->order(model, &step->to), 0).x, y},
                      MARKER_CROSS, INK_BAD);
    if (chain->crossing.count)
        draw_path(panel, plot, chain->crossing.point, chain->crossing.count, INK_GOOD);
    else if (panel->view == LAW_TRACE)
        draw_path(panel, plot, chain->home_trail + chain->home_trail_count / 4 * 3,
                  chain->home_trail_count - chain->home_trail_count / 4 * 3, INK_WALKER);
}

static Axis height_axis(const Panel *panel, const Law *law, Box box)
{
    if (law->kind != BINS_MASS)
        return (Axis){law->kind == BINS_SIGNED ? -1.05 : -0.02, 1.05, SCALE_LINEAR, NULL};
    const bool ticked = box.width >= 60, logarithmic = panel->view == LAW_ALTERNATE;
    const double top = top_density(
        panel, law, plot_bar_count(panel->canvas, box.width - 6 * (ticked || logarithmic)));
    double rarest = top / 100;
    const Interval span = panel->chain->chart.span;
    for (int bin = 0, bins = panel->chain->chart.bins; logarithmic && bin < bins; bin++)
        rarest = fmin(rarest, panel->chain->target.law[bin] * bins / (span.high - span.low) / 2);
    if (logarithmic)
        return (Axis){fmax(log10(top) - LOG_DECADES, log10(rarest)), log10(top) + 0.2,
                      SCALE_DECADES, NULL};
    return (Axis){0, top, ticked ? SCALE_LINEAR : SCALE_BARE, NULL};
}

static void draw_law(const Panel *panel, const Plot *plot, const Law *law, const char *remark)
{
    const ChainSnapshot *chain = panel->chain;
    const bool exact = !panel->screen->exact_hidden, live = law->series.provenance == SIMULATED;
    if (law->kind != BINS_MASS) {
        plot_guide_y(plot, law->kind == BINS_SIGNED ? 0 : 0.5, INK_FAINT, NULL);
        draw_curve(panel, plot, law, INK_EXACT, STROKE_SOLID);
        panel_legend(panel, &(Span){"━ exact", INK_EXACT, TEXT_PLAIN}, 1);
        return;
    }
    const Law ghost = exact_law(chain, chain->target.law, NULL);
    if (exact && panel->view <= LAW_ALTERNATE)
        draw_bars(panel, plot, &ghost, 0);
    const bool ladder = panel->view == LAW_HOT || panel->view == LAW_LEVELS;
    const Law target = exact_law(chain, chain->target.law, "target");
    /* Where a line would cut a hole in a bar, the bar goes on top. */
    const bool line_first = panel->canvas->is.textured && !ladder;
    if (panel->view != LAW_LEVELS && !line_first)
        draw_bars(panel, plot, law, ladder ? 0.35 : 1);
    if (exact && ladder) {
        draw_levels(panel, plot);
        return;
    }
    if (exact && !law->home_only)
        draw_curve(panel, plot, &target, INK_EXACT, STROKE_THIN);
    if (line_first)
        draw_bars(panel, plot, law, 1);
    const Span legend[] = {
        {remark, INK_EXACT, TEXT_BOLD},
        {live ? "■ simulated" : "■ exact", INK_MUTED, TEXT_PLAIN},
        {exact && !law->home_only ? live ? "─ exact" : "─ limit" : NULL, INK_EXACT, TEXT_PLAIN},
        {live && chain->crossing.count ? "↓ crossing" : NULL, INK_GOOD, TEXT_PLAIN},
    };
    panel_legend(panel, legend, LENGTH(legend));
}

void histogram_draw(const Panel *panel, const Law *law)
{
    const ChainSnapshot *chain = panel->chain;
    const Model *model = &chain->chain.model;
    const bool exact = law->has_shares && !panel->screen->exact_hidden;
    Box box = box_inset(panel->box, panel->box.width > 40, 0);
    char wait[256] = "";
    if (exact)
        tell_wait(panel, box.width - 2, wait, sizeof wait);
    const Box foot = box_cut_bottom(&box, exact && box.height >= 11);
    const Box shares = box_cut_top(&box, law->has_shares && box.height >= 5);
    const Box masses = box_cut_top(&box, exact && box.height >= 5);
    const Axis x = {chain->chart.span.low, chain->chart.span.high, SCALE_LINEAR,
                    box.width >= 60 ? model->type->order_name : NULL};
    const Plot plot = plot_open(panel->canvas, box, x, height_axis(panel, law, box));
    draw_law(panel, &plot, law, *wait && foot.height < 1 ? wait : NULL);
    if (law->series.provenance == SIMULATED)
        draw_walkers(panel, &plot,
                     box_bottom(plot.area) +
                         (box_bottom(box) - box_bottom(plot.area) > 1 ? 0.5 : -0.5));
    draw_shares(panel, &plot, shares, law->share,
                law->series.provenance == SIMULATED ? chain->diagnostics.well_stderr : NULL,
                INK_NONE);
    draw_shares(panel, &plot, masses, chain->target.well_mass, NULL, INK_EXACT);
    if (foot.height >= 1)
        canvas_text_within(panel->canvas, (Spot){foot.x + foot.width / 2, foot.y}, (int)foot.width,
                           INK_EXACT, TEXT_CENTRE, wait);
    if (chain->steps == 0 && panel->screen->exact_hidden)
        panel_notice(panel, plot.area, "no steps yet");
    Hit *hit = panel->hit;
    if (hit && box_holds(plot.area, hit->spot) &&
        chart_state_at(&chain->chart, model, (Point){plot_data(&plot, hit->spot).x, 0},
                       &hit->state))
        hit->kind = HIT_STATE;
}

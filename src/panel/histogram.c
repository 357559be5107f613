/* A law on a line: bars against the exact density. */
#include "law.h"

#include <stdio.h>

enum { LOG_DECADES = 8 };

/* A height for each of `count` equal bars across the chart. */
typedef struct {
    int count;
    Spot top[PLOT_MOST_BARS];
    double highest;
} Bars;

/* The mean over a stretch of bins, each weighted by how much of it the stretch covers. */
static double pooled(const ChainSnapshot *chain, const Law *law, double from, double to)
{
    if (to - from < 1) {
        from = floor((from + to) / 2);
        to = from + 1;
    }
    double sum = 0, weight = 0;
    for (int bin = (int)from; bin < to && bin < chain->chart.bins; bin++) {
        const double part = fmin(to, bin + 1) - fmax(from, bin);
        if (isnan(law->bins[bin]))
            continue;
        sum += part * law->bins[bin];
        weight += part * (law->kind == BINS_MASS ? chain->target.coverage[bin] : 1);
    }
    return weight > 0 ? sum / weight : NAN;
}

/* Masses become densities. */
static void pool_bars(Bars *bars, const ChainSnapshot *chain, const Law *law, int count)
{
    const Chart *chart = &chain->chart;
    const double length = chart->span.high - chart->span.low, bins = (double)chart->bins / count;
    const double unit = law->kind == BINS_MASS ? chart->bins / length : 1;
    bars->count = count;
    bars->highest = 0;
    for (int i = 0; i < count; i++) {
        const double x = chart->span.low + (i + 0.5) * length / count;
        bars->top[i] = (Spot){x, unit * pooled(chain, law, i * bins, (i + 1) * bins)};
        if (law->home_only && !law_is_home(chain, (Point){x, 0}))
            bars->top[i].y = 0;
        bars->highest = fmax(bars->highest, bars->top[i].y);
    }
}

static void take_logs(Bars *bars, double floor_decade)
{
    for (int i = 0; i < bars->count; i++)
        bars->top[i].y = fmax(log10(bars->top[i].y), floor_decade - 1);
}

static Law exact_law(const ChainSnapshot *chain, const float *bins, const char *name)
{
    return (Law){.bins = bins, .series = {name, chain->target.law_provenance}};
}

static int basin_at(const ChainSnapshot *chain, double x)
{
    State state;
    const Model *model = &chain->chain.model;
    return chart_state_at(&chain->chart, model, (Point){x, 0}, &state) ? model_basin(model, &state)
                                                                       : NO_WELL;
}

/* Of the wells that matter, the least height that one's bars would have with all the mass. */
static double lowest_peak(const ChainSnapshot *chain, const Bars *bars)
{
    const Model *model = &chain->chain.model;
    double peak[MAX_WELLS] = {0}, lowest = INFINITY;
    for (int i = 0; i < bars->count; i++) {
        const int well = basin_at(chain, bars->top[i].x);
        if (well != NO_WELL)
            peak[well] = fmax(peak[well], bars->top[i].y);
    }
    for (int well = 0; well < model->well_count; well++)
        if (chain->target.well_mass[well] > 0.1 && peak[well] > 0)
            lowest = fmin(lowest, peak[well] / chain->target.well_mass[well]);
    return lowest;
}

/* One scale for all rivals. It moves in steps from the exact peak, so it does not breathe. */
static double top_density(const Panel *panel, const Law *law, int count)
{
    const ChainSnapshot *chain = panel->chain;
    Bars bars;
    const Law target = exact_law(chain, chain->target.law, NULL);
    pool_bars(&bars, chain, &target, count);
    const double exact = bars.highest > 0 ? bars.highest : 1;
    /* A narrow mode would flatten a wide one of the same mass, so it runs off the top instead. */
    const double cap = panel->view == LAW_ALTERNATE ? INFINITY : 1.3 * lowest_peak(chain, &bars);
    if (exact > cap && panel->view != LAW_HOT)
        return cap;
    pool_bars(&bars, chain, law, count);
    double highest = bars.highest;
    int rivals[MAX_CHAINS];
    for (int i = panel_rivals(panel, rivals); law->bins == chain->cold && i-- > 0;) {
        const ChainSnapshot *rival = &panel->screen->snapshot->chain[rivals[i]];
        if (rival->chart.corners)
            continue;
        pool_bars(&bars, rival, &(Law){.bins = rival->cold}, count);
        highest = fmax(highest, bars.highest);
    }
    for (int i = 0; panel->view == LAW_LEVELS && i < chain->target.hot_count; i++) {
        pool_bars(&bars, chain, &(Law){.bins = chain->target.hot_law[i]}, count);
        highest = fmax(highest, bars.highest);
    }
    const double least = panel->view == LAW_HOT ? -12 : 0;
    return 1.09 * exact * exp2(fmax(ceil(2 * log2(highest / (1.09 * exact))), least) / 2);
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
                 ink_well_tone(well_colour(&chain->chain.model, basin_at(chain, top->x)), tone));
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
    for (const Spot *top = bars.top; top < bars.top + bars.count; top++)
        if (top->y > plot->y.high)
            plot_markers(plot, (Series){0}, &(Spot){top->x, plot->y.high}, 1, ink, MARKER_TRIANGLE);
}

static void draw_levels(const Panel *panel, const Plot *plot)
{
    const ChainSnapshot *chain = panel->chain;
    const Ladder *ladder = &chain->chain.ladder;
    const int count = chain->target.hot_count + (panel->view == LAW_LEVELS);
    char names[SHOWN_HOT_LEVELS + 1][32];
    Span legend[SHOWN_HOT_LEVELS + 3] = {
        {panel->view == LAW_HOT ? "■ simulated" : NULL, INK_MUTED, TEXT_PLAIN},
        {"─ exact", INK_EXACT, TEXT_PLAIN}};
    for (int i = 0; i < count; i++) {
        const bool hot = i < chain->target.hot_count;
        const int level = hot ? chain->target.hot_level[i] : ladder->count - 1;
        snprintf(names[i], sizeof names[i], "t=%.2g", ladder->level[level].t);
        const Law law =
            exact_law(chain, hot ? chain->target.hot_law[i] : chain->target.law, names[i]);
        draw_curve(panel, plot, &law, level_ink(ladder, level), STROKE_THIN);
        legend[i + 2] = (Span){names[i], level_ink(ladder, level), TEXT_BOLD};
    }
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

static void draw_shares(const Panel *panel, const Plot *plot, Box row, const Probability *shares,
                        Ink ink)
{
    const Model *model = &panel->chain->chain.model;
    Label named[MAX_WELLS], bare[MAX_WELLS];
    for (int well = 0; well < model->well_count; well++) {
        bare[well] = format_percent(shares[well]);
        snprintf(named[well].text, sizeof named[well].text, "%s %.10s",
                 ink ? "exact" : model->wells[well].name, bare[well].text);
    }
    if (row.height >= 1 && !label_wells(panel, plot, row, named, ink))
        label_wells(panel, plot, row, bare, ink);
}

static void draw_wait(const Panel *panel, Box row)
{
    const Screen *screen = panel->screen;
    const Answer *escape = &panel->theory->answer[QUANTITY_ESCAPE_TIME];
    const double measured = screen->snapshot->work_rate;
    const double rate = measured > 1e3 && measured < 0.7 * screen->speed ? measured : screen->speed;
    if (escape->progress != PROGRESS_READY || !isfinite(escape->log) || !isfinite(rate) ||
        row.height < 1)
        return;
    /* The speed counts the steps of the cheapest chain. */
    Steps cheapest = panel->chain->chain.cost;
    for (int i = 0; i < screen->snapshot->chain_count; i++)
        cheapest = steps_min(cheapest, screen->snapshot->chain[i].chain.cost);
    const double slowness = (double)panel->chain->chain.cost / (double)cheapest;
    const Label wait = format_duration(escape->log + log(slowness / rate));
    char text[128];
    snprintf(text, sizeof text, "%s mean wait to leave S: %s", provenance_name(escape->provenance),
             wait.text);
    if (text_columns(text) > row.width)
        snprintf(text, sizeof text, "%s wait %s", provenance_name(escape->provenance), wait.text);
    if (text_columns(text) <= row.width)
        canvas_text(panel->canvas, (Spot){row.x + row.width / 2, row.y},
                    ink_provenance(escape->provenance), TEXT_CENTRE, "%s", text);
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
    if (logarithmic)
        return (Axis){log10(top) - LOG_DECADES, log10(top) + 0.2, SCALE_DECADES, NULL};
    return (Axis){0, top, ticked ? SCALE_LINEAR : SCALE_BARE, NULL};
}

static void draw_law(const Panel *panel, const Plot *plot, const Law *law)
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
    const bool line_first = panel->canvas->textured && !ladder;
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
    const Box wait = box_cut_bottom(&box, exact && box.height >= 11);
    const Box shares = box_cut_top(&box, law->has_shares && box.height >= 5);
    const Box masses = box_cut_top(&box, exact && box.height >= 5);
    const Axis x = {chain->chart.span.low, chain->chart.span.high, SCALE_LINEAR,
                    box.width >= 60 ? model->type->order_name : NULL};
    const Plot plot = plot_open(panel->canvas, box, x, height_axis(panel, law, box));
    draw_law(panel, &plot, law);
    if (law->series.provenance == SIMULATED)
        draw_walkers(panel, &plot,
                     box_bottom(plot.area) +
                         (box_bottom(box) - box_bottom(plot.area) > 1 ? 0.5 : -0.5));
    draw_shares(panel, &plot, shares, law->share, INK_NONE);
    draw_shares(panel, &plot, masses, chain->target.well_mass, INK_EXACT);
    draw_wait(panel, wait);
    Hit *hit = panel->hit;
    if (hit && box_holds(plot.area, hit->spot) &&
        chart_state_at(&chain->chart, model, (Point){plot_data(&plot, hit->spot).x, 0},
                       &hit->state))
        hit->kind = HIT_STATE;
}

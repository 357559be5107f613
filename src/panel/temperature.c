/* The ladder over time, hot at the top: where the lead has been, and the trace of a swapping state.
 */
#include "strip.h"

#include <stdio.h>

enum { LABEL_WIDTH = 5, STEPS_TO_FOLLOW = 3 };

/* The timeline's rows, pooled into bands that the canvas can tell apart. */
typedef struct {
    Strip strip;
    int rows, bands;
} Chute;

static void fill_band(const Panel *panel, const Chute *chute, Slice slice, int band, int well,
                      double tone)
{
    const Ink ink = ink_well_tone(well_colour(&panel->chain->chain.model, well), tone);
    const Box area = chute->strip.area;
    const double height = area.height / chute->bands, top = area.y + band * height;
    canvas_fill(panel->canvas, strip_column(panel, &chute->strip, slice, top, top + height), ink);
}

static void draw_trace(const Panel *panel, const Chute *chute, Slice slice)
{
    for (int band = 0; band < chute->bands; band++) {
        const int row = ((band + 1) * chute->rows - 1) / chute->bands,
                  well = (int)slice.end[-1].trace[row];
        if (well == NO_WELL)
            continue;
        fill_band(panel, chute, slice, band, well, 1);
        canvas_record(panel->canvas, (Series){"well", SIMULATED}, slice_step(slice), row, well + 1);
    }
}

/* Where the lead was during a slice. */
typedef struct {
    int visits[TIMELINE_ROWS], well[TIMELINE_ROWS]; /* by band */
    int total;
    double mean_depth; /* from 0 at the top to 1 */
} Stay;

static Stay stay_of(const Chute *chute, Slice slice)
{
    Stay stay = {0};
    int longest[TIMELINE_ROWS] = {0};
    for (const Column *column = slice.begin; column < slice.end; column++)
        for (int row = 0; row < chute->rows; row++) {
            const int count = column->visits[row];
            if (count == 0)
                continue;
            const int band = row * chute->bands / chute->rows;
            stay.visits[band] += count;
            stay.total += count;
            stay.mean_depth += count * (row + 0.5);
            if (count > longest[band]) {
                longest[band] = count;
                stay.well[band] = (int)column->well[row];
            }
        }
    stay.mean_depth = stay.total ? stay.mean_depth / stay.total / chute->rows : NAN;
    return stay;
}

static int busiest_band(const Stay *stay)
{
    int busiest = 0;
    for (int band = 1; band < TIMELINE_ROWS; band++)
        busiest = stay->visits[band] > stay->visits[busiest] ? band : busiest;
    return busiest;
}

/* A walk that can be followed is drawn as it went. One that crosses the ladder within a slice
 * becomes a haze, stronger where it spent longer, under a line through its mean level. */
static void draw_lead(const Panel *panel, const Chute *chute)
{
    const Strip *strip = &chute->strip;
    double before = NAN;
    for (int i = 0; i < strip->count; i++) {
        const Slice slice = strip_slice(strip, i);
        const Stay stay = stay_of(chute, slice);
        const bool hazy = strip->brisk || slice.end[-1].end - slice.begin->begin >
                                              2 * followable_steps(&panel->chain->chain);
        for (int band = 0; band < chute->bands; band++) {
            if (!stay.visits[band])
                continue;
            const double share = (double)stay.visits[band] / stay.total;
            fill_band(panel, chute, slice, band, stay.well[band],
                      !hazy                        ? 1
                      : share * chute->bands > 0.5 ? 0.33
                                                   : 0);
            canvas_record(panel->canvas, (Series){"occupancy", SIMULATED}, slice_step(slice), band,
                          share);
        }
        const double mean = hazy ? strip->area.y + stay.mean_depth * strip->area.height : NAN;
        strip_draw_line(panel, strip, slice, before, mean,
                        well_ink(&panel->chain->chain.model, stay.well[busiest_band(&stay)]));
        before = mean;
    }
}

/* The other replicas, while they move slowly enough that a line between sightings is true. */
static void draw_replicas(const Panel *panel, const Chute *chute)
{
    const Strip *strip = &chute->strip;
    const int levels = panel->chain->chain.ladder.count;
    for (int replica = 1; replica < int_min(levels, SHOWN_REPLICAS); replica++) {
        Spot spots[TIMELINE_COLUMNS];
        for (int i = 0; i < strip->count; i++) {
            const Slice slice = strip_slice(strip, i);
            const bool slow =
                slice.end[-1].end - slice.begin->begin <= (Steps)STEPS_TO_FOLLOW * levels;
            const double depth = (slice.end[-1].replica_level[replica] + 0.5) / levels;
            spots[i] = (Spot){slice.x + strip->width / 2,
                              slow ? strip->area.y + depth * strip->area.height : NAN};
        }
        canvas_line(panel->canvas, spots, strip->count, INK_FAINT, STROKE_THIN);
    }
}

static void draw_occupancy(const Panel *panel, Box box)
{
    const ChainSnapshot *chain = panel->chain;
    const int levels = chain->chain.ladder.count;
    const int bars = int_min(levels, panel->canvas->is.smooth ? levels : (int)box.height);
    double sum[MAX_LEVELS] = {0}, size[MAX_LEVELS] = {0}, total = 0, most = 0;
    for (int level = 0; level < levels; level++) {
        sum[level * bars / levels] += (double)chain->totals.level_visits[level];
        size[level * bars / levels]++;
        total += (double)chain->totals.level_visits[level];
    }
    for (int level = 0; level < levels && total > 0; level++) {
        most = fmax(most, sum[level * bars / levels] / size[level * bars / levels]);
        canvas_record(panel->canvas, (Series){"level share", SIMULATED}, level,
                      (double)chain->totals.level_visits[level] / total, NAN);
    }
    /* An even share reaches two thirds of the way, unless another level needs the room. */
    const double full = fmax(most, 1.5 * total / levels);
    for (int bar = 0; bar < bars && total > 0; bar++) {
        const double down = panel->canvas->is.smooth ? 0.01 : 1;
        const double top = round(box.height * bar / bars / down) * down;
        const double bottom = round(box.height * (bar + 1) / bars / down) * down;
        canvas_fill(panel->canvas,
                    (Box){box.x, box.y + top,
                          round(box.width * sum[bar] / size[bar] / full / down) * down,
                          bottom - top},
                    ink_heat(1 - bar / (bars - 1.0)));
    }
}

static void label_levels(const Panel *panel, Box box)
{
    const Ladder *ladder = &panel->chain->chain.ladder;
    const double right = box_right(box) - 1;
    canvas_text(panel->canvas, (Spot){right, box.y}, ink_heat(1), TEXT_RIGHT | TEXT_BOLD, "hot");
    canvas_text(panel->canvas, (Spot){right, box_bottom(box) - 1}, ink_heat(0),
                TEXT_RIGHT | TEXT_BOLD, "cold");
    const int gaps = int_min((int)(box.height - 1) / 4, ladder->count - 1);
    for (int i = 1; i < gaps; i++) {
        const int level = (int)lround((ladder->count - 1.0) * i / gaps);
        canvas_text(panel->canvas,
                    (Spot){right, box.y + (level + 0.5) / ladder->count * box.height - 0.5},
                    INK_MUTED, TEXT_RIGHT, "%s", level_label(ladder, level).text);
    }
}

static Chute open_chute(const Panel *panel, Box box)
{
    label_levels(panel, box_cut_left(&box, LABEL_WIDTH));
    const int rows = int_max(panel->chain->timeline.rows, 1);
    const int fitting =
        (int)(box.height / (panel->canvas->is.textured ? 1 : panel->canvas->is.dot.y));
    return (Chute){strip_open(panel, box), rows, int_clamp(fitting, 1, rows)};
}

static void draw_legend(const Panel *panel, bool hazy)
{
    const Model *model = &panel->chain->chain.model;
    char names[MAX_WELLS][32];
    Span spans[MAX_WELLS + 2] = {
        {"simulated", INK_MUTED, TEXT_PLAIN},
        {hazy ? "━ mean level, ░ time spent" : NULL, INK_MUTED, TEXT_PLAIN}};
    int width = 11 + 28 * hazy;
    for (int well = 0; well < model->well_count; well++) {
        snprintf(names[well], sizeof names[well], "■ %s", model->wells[well].name);
        spans[well + 2] = (Span){names[well], well_ink(model, well), TEXT_PLAIN};
        width += text_columns(names[well]) + 2;
    }
    panel_legend(
        panel, spans,
        panel->canvas->is.colourless || width > panel->legend.width ? 2 : model->well_count + 2);
}

static void draw_temperature(const Panel *panel)
{
    const bool swapping = panel->chain->chain.spec.scheme == SCHEME_SWAPPING;
    Box box = panel->box;
    Box side = box_cut_right(&box, swapping || box.width < 40 ? 0 : box.width < 100 ? 7 : 13);
    const Box axis = box_cut_bottom(&box, box.height >= 5);
    const Box wells = box_cut_bottom(&box, box.height >= 4);
    const Chute chute = open_chute(panel, box);
    if (swapping)
        draw_replicas(panel, &chute);
    draw_lead(panel, &chute);
    strip_draw_wells(panel, &chute.strip, wells);
    strip_draw_axis(panel, &chute.strip, axis);
    if (side.width > 0) {
        box_cut_left(&side, 1);
        draw_occupancy(panel, box_cut_top(&side, box.height));
        canvas_paragraph(panel->canvas, side, INK_MUTED, TEXT_PLAIN,
                         side.height > 1 ? "level share" : "share");
    }
    draw_legend(panel, chute.strip.brisk);
}

static void draw_trace_panel(const Panel *panel)
{
    Box box = panel->box;
    const Box axis = box_cut_bottom(&box, box.height >= 5);
    const Box wells = box_cut_bottom(&box, box.height >= 6);
    const Chute chute = open_chute(panel, box);
    for (int i = 0; i < chute.strip.count; i++)
        draw_trace(panel, &chute, strip_slice(&chute.strip, i));
    strip_draw_wells(panel, &chute.strip, wells);
    strip_draw_axis(panel, &chute.strip, axis);
    draw_legend(panel, false);
}

static void temperature_heading(const Panel *panel, Heading *heading)
{
    snprintf(heading->note, sizeof heading->note, "one %s, coloured by well",
             panel->chain->chain.spec.scheme == SCHEME_SWAPPING ? "replica" : "walker");
}

static void trace_heading(const Panel *panel, Heading *heading)
{
    (void)panel;
    snprintf(heading->note, sizeof heading->note, "the well on each level");
}

static KeyFigure round_trips_figure(const Panel *panel)
{
    return (KeyFigure){format_count((double)panel->chain->totals.round_trips), "round trips",
                       SIMULATED};
}

static const char *unsuited_without_swapping(const Spec *spec, int view)
{
    (void)view;
    return spec->scheme == SCHEME_SWAPPING ? NULL : "Only swapping has a replica on every level.";
}

const PanelType temperature_panel = {
    .name = "temperature",
    .title = "temperature index",
    .help = "one walker's level over time, coloured by its well",
    .shape = PANEL_STRIP,
    .unsuited = unsuited_without_ladder,
    .heading = temperature_heading,
    .key_figure = round_trips_figure,
    .draw = draw_temperature,
};

const PanelType trace_panel = {
    .name = "trace",
    .title = "swapping trace",
    .help = "the well that each level's replica is in, over time",
    .shape = PANEL_STRIP,
    .unsuited = unsuited_without_swapping,
    .heading = trace_heading,
    .key_figure = switches_figure,
    .draw = draw_trace_panel,
};

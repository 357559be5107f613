/* The ladder over time, hot at the top: the lead's path, live or as a clip. */
#include "strip.h"

#include <string.h>

/* A walk can be followed while a round trip lasts so many of the timeline's columns. */
enum { COLUMNS_IN_A_TRIP = 26, FEWEST_COLUMNS = 90, STEPS_TO_FOLLOW = 3 };

static double trip_columns(const ChainSnapshot *chain)
{
    return (double)chain->chain.schedule.trip_steps / (double)chain->timeline.pace;
}

/* Rivals are all live or all held: beside a clip, a slower walk would look the quicker. */
static bool is_live(const Panel *panel)
{
    bool followable = true;
    for (int i = panel->rival_count; i-- > 0;) {
        const ChainSnapshot *rival = panel->rival[i];
        followable &= rival->chain.ladder.count == 1 || rival->timeline.pace == 1 ||
                      trip_columns(rival) >= COLUMNS_IN_A_TRIP;
    }
    return followable || panel->chain->clip.count < 2;
}

/* A few round trips of the quickest rival, so that their time axes agree. */
static double live_columns(const Panel *panel)
{
    double columns = STRIP_MOST_COLUMNS;
    for (int i = panel->rival_count; i-- > 0;) {
        const ChainSnapshot *rival = panel->rival[i];
        if (rival->chain.ladder.count > 1)
            columns = fmin(columns, TRIPS_IN_VIEW * trip_columns(rival));
    }
    return fmax(columns, FEWEST_COLUMNS);
}

/* Keeps the path's ends, and its hottest and coldest footprints in each slice. */
static void lay_track(const Panel *panel, const Strip *strip, const Footprint *path, int count,
                      Track *track)
{
    for (int first = 0, end = 0; first < count; first = end) {
        const double slice = strip_slice(panel, strip, path[first].step);
        int hottest = first, coldest = first;
        for (; end < count && strip_slice(panel, strip, path[end].step) == slice; end++) {
            hottest = path[end].level < path[hottest].level ? end : hottest;
            coldest = path[end].level > path[coldest].level ? end : coldest;
        }
        for (int i = first; i < end; i++) {
            const double y = strip_level_y(panel->ladder, strip->area, path[i].level);
            if (i == hottest || i == coldest || i == 0 || i == count - 1)
                track_add(track, (Spot){strip_x(strip, path[i].step), y}, path[i].well);
            canvas_record(panel->canvas, (Series){"level", SIMULATED}, (double)path[i].step,
                          path[i].level, path[i].well + 1);
        }
    }
}

/* The other replicas, while they move slowly enough that a line between sightings is true. */
static void draw_replicas(const Panel *panel, const Strip *strip)
{
    const Box clip = canvas_clip(panel->canvas, strip->area);
    for (int replica = 1; replica < int_min(panel->ladder->count, SHOWN_REPLICAS); replica++) {
        Spot spots[TIMELINE_COLUMNS];
        int count = 0;
        for (const Column *column = strip->begin; column < strip->end; column++) {
            const bool slow =
                column->end - column->begin <= (Steps)STEPS_TO_FOLLOW * panel->ladder->count;
            const double y =
                strip_level_y(panel->ladder, strip->area, column->replica_level[replica]);
            if (strip_slice(panel, strip, column->end) != strip_slice(panel, strip, column->begin))
                spots[count++] = (Spot){strip_x(strip, column->end), slow ? y : NAN};
        }
        canvas_line(panel->canvas, spots, count, INK_FAINT, STROKE_THIN);
    }
    panel->canvas->clip = clip;
}

static Strip open_live(const Panel *panel, Box area, Track *track)
{
    const ChainSnapshot *chain = panel->chain;
    const Strip strip = strip_recent(panel, area, live_columns(panel));
    Footprint path[TRACK_POINTS];
    int count = 0;
    /* Columns from a faster spell hold too little of the path to join up. */
    for (const Column *column = strip.begin; column < strip.end; column++) {
        const bool fast = column->end - column->begin > chain->chain.schedule.trip_steps;
        count = fast && panel->ladder->count > 1 ? 0 : reach_append(column->reach, path, count);
    }
    if (count == 0 || path[count - 1].step < chain->lead.step)
        path[count++] = chain->lead;
    lay_track(panel, &strip, path, count, track);
    if (panel->spec->scheme->replicated && panel->canvas->is.smooth)
        draw_replicas(panel, &strip);
    return strip;
}

static Steps clip_steps(const Clip *clip)
{
    return clip->point[clip->count - 1].step - clip->point[0].step;
}

static Strip open_clip(const Panel *panel, Box area, Track *track)
{
    const Clip *clip = &panel->chain->clip;
    const double first = (double)clip->point[0].step;
    const Strip strip = strip_between(panel, box_inset(area, area.width > 4 ? 0.25 : 0, 0),
                                      (Interval){first, first + (double)clip_steps(clip)});
    lay_track(panel, &strip, clip->point, clip->count, track);
    return strip;
}

static void draw_occupancy(const Panel *panel, Box box)
{
    const ChainSnapshot *chain = panel->chain;
    const int levels = panel->ladder->count;
    const int bars = int_min(levels, panel->canvas->is.smooth ? levels : (int)box.height);
    double sum[MAX_LEVELS] = {0}, size[MAX_LEVELS] = {0}, most = 0;
    const double total = (double)chain->totals.visits;
    for (int level = 0; level < levels; level++) {
        sum[level * bars / levels] += (double)chain->totals.level_visits[level];
        size[level * bars / levels]++;
    }
    for (int level = 0; level < levels && total > 0; level++) {
        most = fmax(most, sum[level * bars / levels] / size[level * bars / levels]);
        canvas_record(panel->canvas, (Series){"level share", SIMULATED}, level,
                      totals_level_share(&chain->totals, level), NAN);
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
                    ink_heat(1 - bar / fmax(bars - 1, 1)));
    }
}

/* In a narrow panel the title has no room to say that the picture is a clip. */
static bool is_narrow(const Panel *panel)
{
    return panel->box.width < 50;
}

static void draw_narrow_legend(const Panel *panel, const Clip *clip)
{
    char text[64];
    snprintf(text, sizeof text, "%s: %s steps", clip->is_crossing ? "crossing" : "recent",
             format_count((double)clip_steps(clip)).text);
    if (text_columns(text) + text_columns(" simulated ") + 2 > panel->legend->width)
        text[strcspn(text, ":")] = '\0';
    panel_legend(panel, "simulated", INK_MUTED, TEXT_PLAIN);
    panel_legend(panel, text, INK_TEXT, TEXT_BOLD);
}

static void draw(const Panel *panel)
{
    const bool barred = panel->spec->scheme->wanders && !is_narrow(panel) && !panel->screen->story;
    const bool live = is_live(panel);
    Box box = panel->box;
    Box side = box_cut_right(&box, barred ? 11 : 0);
    const Box axis = box_cut_bottom(&box, box.height >= 5);
    const Box wells = box_cut_bottom(&box, panel->canvas->is.colourless && box.height >= 4);
    strip_label_levels(panel, &box);
    Track track = {0};
    const Strip strip = live ? open_live(panel, box, &track) : open_clip(panel, box, &track);
    strip_draw_track(panel, &strip, &track);
    strip_draw_wells(panel, &strip, &track, wells);
    strip_draw_axis(panel, &strip, axis);
    if (live)
        strip_draw_head(panel, &strip, track.spot[track.count - 1]);
    if (barred) {
        box_cut_left(&side, 1);
        draw_occupancy(panel, box_cut_top(&side, box.height));
        canvas_paragraph(panel->canvas, side, INK_MUTED, TEXT_PLAIN, "time spent");
    }
    if (!live && is_narrow(panel))
        draw_narrow_legend(panel, &panel->chain->clip);
    else
        strip_draw_legend(panel);
}

static void heading(const Panel *panel, Heading *out)
{
    const ChainSnapshot *chain = panel->chain;
    out->essential = !is_live(panel) && !is_narrow(panel);
    if (out->essential)
        snprintf(out->note, sizeof out->note, "%s %s steps",
                 chain->clip.is_crossing ? "one crossing, in" : "a recent",
                 format_count((double)clip_steps(&chain->clip)).text);
    else if (panel->ladder->count == 1)
        snprintf(out->note, sizeof out->note, "it stays cold");
    else
        snprintf(out->note, sizeof out->note, "%scoloured by well",
                 panel->screen->story              ? ""
                 : panel->spec->scheme->replicated ? "one replica, "
                                                   : "one walker, ");
}

static KeyFigure round_trips_figure(const Panel *panel)
{
    return (KeyFigure){format_count((double)panel->chain->totals.round_trips), "round trips",
                       SIMULATED};
}

const PanelType temperature_panel = {
    .name = "temperature",
    .title = "temperature index",
    .help = "one walker's level over time, coloured by its well",
    .shape = PANEL_STRIP,
    .draws_unsuited = true,
    .unsuited = unsuited_without_ladder,
    .heading = heading,
    .key_figure = round_trips_figure,
    .draw = draw,
};

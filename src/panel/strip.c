#include "strip.h"

#include <string.h>

/* Each scroll redraws the whole strip. Pooling brings that down to about four a second, and a large
 * strip moves by two slices at a time. */
enum { MOST_POOLED = 8, FEW_STEPS = 4, FIRST_COLUMNS = 30, RECENT_COLUMNS = 64, LARGE_CELLS = 400 };

Steps followable_steps(const Chain *chain)
{
    const Steps levels = (Steps)chain->ladder.count;
    return (FEW_STEPS + levels * levels / 4) *
           (chain->spec.scheme == SCHEME_SWAPPING ? levels / 2 : 1);
}

/* Over two seconds or so, since one column's length varies with the timing of the frames. */
static double recent_column_steps(const Timeline *timeline)
{
    const int count = int_min(timeline->count, RECENT_COLUMNS);
    const Column *end = timeline->column + timeline->count;
    if (count == 0 || end[-1].end - end[-1].begin == 1)
        return 1;
    return (double)(end[-1].end - end[-count].begin) / count;
}

/* One answer for all rivals, so that their time axes agree. */
static bool race_is_brisk(const Panel *panel)
{
    int rivals[MAX_CHAINS];
    bool brisk = false;
    for (int i = panel_rivals(panel, rivals); i-- > 0;) {
        const ChainSnapshot *rival = &panel->screen->snapshot->chain[rivals[i]];
        brisk |= recent_column_steps(&rival->timeline) > (double)followable_steps(&rival->chain);
    }
    return brisk;
}

Strip strip_open(const Panel *panel, Box area)
{
    const Timeline *timeline = &panel->chain->timeline;
    const int count = timeline->count, room = int_max((int)area.width, 1);
    const bool brisk = race_is_brisk(panel);
    Strip strip = {timeline, area, 0, 1, count, area.width / int_max(count, 1), brisk};
    if (!count || panel->canvas->is.smooth)
        return strip;
    /* While the walk through the levels can be followed, pooling would blur it. */
    const int most = brisk ? int_clamp(TIMELINE_COLUMNS / room, 1, MOST_POOLED) : 1;
    /* While the history is short the scale shrinks in small jumps, and only the head moves. */
    const int longest = int_min(most * room, TIMELINE_COLUMNS);
    int capacity = brisk ? FIRST_COLUMNS : longest;
    while (capacity < count)
        capacity += 1 + capacity / 5;
    const bool still = panel->screen->snapshot->work_rate == 0 && brisk;
    capacity = int_min(still ? count : capacity, longest);
    strip.pool = (capacity + room - 1) / room;
    const int phase = (int)((Count)strip.pool - timeline->dropped % (Count)strip.pool) % strip.pool;
    const int slices = (count - phase + strip.pool - 1) / strip.pool;
    const int places = (capacity + strip.pool - 1) / strip.pool - (capacity == TIMELINE_COLUMNS);
    const Count head = (timeline->dropped + (Count)count - 1) / (Count)strip.pool;
    const bool in_pairs = !still && strip.pool > 2 && area.width * area.height > LARGE_CELLS;
    strip.count = int_min(slices, places - (in_pairs && head % 2));
    strip.first = phase + (slices - strip.count) * strip.pool;
    strip.width = area.width / places;
    return strip;
}

Slice strip_slice(const Strip *strip, int index)
{
    const int first = strip->first + index * strip->pool;
    const Column *columns = strip->timeline->column;
    return (Slice){columns + first, columns + int_min(first + strip->pool, strip->timeline->count),
                   strip->area.x + index * strip->width};
}

Box strip_column(const Panel *panel, const Strip *strip, Slice slice, double top, double bottom)
{
    const Canvas *canvas = panel->canvas;
    const double across = canvas->is.smooth ? canvas->is.dot.x : 1,
                 down = canvas->is.dot.y * (1 + canvas->is.textured);
    const double x = round(slice.x / across) * across, y = round(top / down) * down;
    return (Box){x, y, round((slice.x + strip->width) / across) * across - x,
                 round(bottom / down) * down - y};
}

/* On a terminal it is steps of the same blocks as a fill, so that the two can share cells. */
void strip_draw_line(const Panel *panel, const Strip *strip, Slice slice, double before, double now,
                     Ink ink)
{
    Canvas *canvas = panel->canvas;
    if (isnan(now))
        return;
    const double x = slice.x + strip->width / 2, dot = canvas->is.dot.y * (1 + canvas->is.textured);
    const Spot from = isnan(before) ? (Spot){slice.x, now} : (Spot){x - strip->width, before};
    const double lowest = box_bottom(strip->area) / dot - 1;
    const double last = fmin(floor(from.y / dot), lowest), next = fmin(floor(now / dot), lowest);
    const Box clip = canvas_clip(canvas, strip->area);
    if (canvas->is.smooth)
        canvas_segment(canvas, from, (Spot){x, now}, ink, STROKE_SOLID);
    else
        canvas_fill(canvas,
                    strip_column(panel, strip, slice, fmin(next, last + 1) * dot,
                                 (fmax(next, last - 1) + 1) * dot),
                    ink);
    canvas->clip = clip;
}

double slice_step(Slice slice)
{
    return (double)slice.end[-1].end;
}

/* NAN off the strip. Time is uneven along it where the speed changed. */
static double place_of(const Strip *strip, double step)
{
    for (int i = 0; i < strip->count && step >= (double)strip_slice(strip, 0).begin->begin; i++) {
        const Slice slice = strip_slice(strip, i);
        if (step < slice_step(slice) || (step == slice_step(slice) && i + 1 == strip->count))
            return slice.x + strip->width / 2;
    }
    return NAN;
}

static void draw_marks(Canvas *canvas, const Strip *strip)
{
    const Box area = strip->area;
    double free_until = box_right(area);
    for (int i = strip->timeline->mark_count; i-- > 0;) {
        const Mark *mark = &strip->timeline->mark[i];
        const double x = place_of(strip, (double)mark->step), width = text_columns(mark->label) + 1;
        if (isnan(x) || x > free_until)
            continue;
        canvas_fill(canvas, (Box){floor(x), area.y, 1, area.height}, INK_BACKGROUND);
        canvas_segment(canvas, (Spot){x, area.y}, (Spot){x, box_bottom(area) - 0.01}, INK_TEXT,
                       STROKE_DOTTED_RULE);
        const double left = floor(x) + 1 + width <= free_until ? floor(x) + 1 : floor(x) - width;
        free_until = fmin(left, floor(x));
        if (left < area.x)
            continue;
        canvas_clear(canvas, (Box){left, area.y, width, 1}, INK_BACKGROUND);
        canvas_text(canvas, (Spot){left, area.y}, INK_TEXT, TEXT_BOLD, "%s", mark->label);
    }
}

void strip_draw_axis(const Panel *panel, const Strip *strip, Box row)
{
    enum { TICK_COLUMNS = 14, MOST_TICKS = 60 };
    Canvas *canvas = panel->canvas;
    draw_marks(canvas, strip);
    if (!strip->count)
        panel_notice(panel, strip->area, "no steps yet");
    if (!strip->count || row.height < 1)
        return;
    if (strip->area.x - row.x >= 4)
        canvas_text(canvas, (Spot){strip->area.x - 1, row.y}, INK_MUTED, TEXT_RIGHT, "step");
    const double first = (double)strip_slice(strip, 0).begin->begin;
    const double last = slice_step(strip_slice(strip, strip->count - 1));
    const double gap =
        fmax(round_step((last - first) * TICK_COLUMNS / (strip->count * strip->width)), 1);
    double free_from = strip->area.x;
    for (int i = 0; i < MOST_TICKS; i++) {
        const double step = (ceil(first / gap) + i) * gap, x = floor(place_of(strip, step));
        const Label label = format_whole(step);
        if (step > last)
            break;
        if (x >= free_from && x + 1 + text_columns(label.text) <= box_right(row))
            free_from =
                x + 2 +
                canvas_text(canvas, (Spot){x, row.y}, INK_MUTED, TEXT_PLAIN, "╵%s", label.text);
    }
}

static int cold_well_of(Slice slice, int before)
{
    for (const Column *column = slice.begin; column < slice.end; column++)
        before = column->cold_well == NO_WELL ? before : column->cold_well;
    return before;
}

static void draw_stay(const Panel *panel, Box box, int well)
{
    const Model *model = &panel->chain->chain.model;
    if (well < 0 || well >= model->well_count || box.width <= 0)
        return;
    const Label label = well_name(model, well, (int)box.width - 2);
    const Ink ink = well_ink(model, well);
    if (panel->canvas->is.colourless || panel->canvas->is.textured)
        canvas_segment(panel->canvas, (Spot){box.x + 0.5, box.y + 0.5},
                       (Spot){box_right(box) - 0.5 - (box.width >= 3), box.y + 0.5}, ink,
                       STROKE_THIN);
    else
        canvas_fill(panel->canvas, box, ink_well_tone(well_colour(model, well), 0));
    if ((double)strlen(label.text) + 2 <= box.width)
        canvas_text(panel->canvas, (Spot){box.x + box.width / 2, box.y}, ink, TEXT_CENTRE, "%s",
                    label.text);
}

void strip_draw_wells(const Panel *panel, const Strip *strip, Box row)
{
    Box stay = {strip->area.x, row.y, 0, 1};
    int well = NO_WELL;
    for (int i = 0; i < strip->count && row.height >= 1; i++) {
        const Slice slice = strip_slice(strip, i);
        const int now = cold_well_of(slice, well);
        if (now != well) {
            draw_stay(panel, stay, well);
            stay.x = slice.x;
        }
        stay.width = slice.x + strip->width - stay.x;
        well = now;
    }
    draw_stay(panel, stay, well);
}

#include "strip.h"

#include <string.h>

enum { FIRST_COLUMNS = 60, JUMPS_IN_A_WIDTH = 5, SMOOTH_SLICES_IN_A_CELL = 3 };

Strip strip_between(const Panel *panel, Box area, Interval steps)
{
    const Timeline *timeline = &panel->chain->timeline;
    Strip strip = {area, steps, timeline->column, timeline->column + timeline->count};
    while (strip.begin < strip.end && (double)strip.begin->end < steps.low)
        strip.begin++;
    return strip;
}

Strip strip_recent(const Panel *panel, Box area, double columns)
{
    const double now = (double)panel->chain->steps, pace = (double)panel->chain->timeline.pace;
    double span = columns * pace;
    if (panel->screen->snapshot->work_rate == 0 && now >= FIRST_COLUMNS)
        return strip_between(panel, area, (Interval){fmax(now - span, 0), now});
    while (span / 2 >= fmax(now, FIRST_COLUMNS * pace))
        span /= 2;
    const double width = fmax(area.width, 1), jump = span * ceil(width / JUMPS_IN_A_WIDTH) / width;
    const double first = jump * ceil(fmax(now - span, 0) / jump);
    return strip_between(panel, area, (Interval){first, first + span});
}

double strip_x(const Strip *strip, Steps step)
{
    const Interval steps = strip->steps;
    return strip->area.x +
           strip->area.width * ((double)step - steps.low) / (steps.high - steps.low);
}

double strip_slice(const Panel *panel, const Strip *strip, Steps step)
{
    return floor((strip_x(strip, step) - strip->area.x) *
                     (panel->canvas->is.smooth ? SMOOTH_SLICES_IN_A_CELL : 1) -
                 1e-6);
}

void track_add(Track *track, Spot spot, int well)
{
    track->spot[track->count] = spot;
    track->well[track->count++] = well;
}

static int stay_end(const Track *track, int first)
{
    int end = first;
    while (end < track->count && track->well[end] == track->well[first])
        end++;
    return end;
}

/* Where a stay gives way to the next: halfway between their spots. */
static Spot stay_edge(const Track *track, int index)
{
    const Spot a = track->spot[int_max(index - 1, 0)];
    const Spot b = track->spot[int_min(index, track->count - 1)];
    return (Spot){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

void strip_draw_track(const Panel *panel, const Strip *strip, const Track *track)
{
    Canvas *canvas = panel->canvas;
    const Box clip = canvas_clip(canvas, strip->area);
    for (int first = 0, end; first < track->count; first = end) {
        end = stay_end(track, first);
        Spot spots[TRACK_POINTS + 2];
        spots[0] = stay_edge(track, first);
        memcpy(spots + 1, track->spot + first, (size_t)(end - first) * sizeof(Spot));
        spots[end - first + 1] = stay_edge(track, end);
        canvas_line(canvas, spots, end - first + 2, well_ink(panel->model, track->well[first]),
                    STROKE_SOLID);
    }
    canvas->clip = clip;
}

void strip_draw_head(const Panel *panel, const Strip *strip, Spot spot)
{
    const Box inside = box_inset(strip->area, 0.49, 0.25);
    canvas_marker(panel->canvas,
                  (Spot){fmin(fmax(spot.x, inside.x), box_right(inside)),
                         fmin(fmax(spot.y, inside.y), box_bottom(inside))},
                  MARKER_DISC, INK_WALKER);
}

static void draw_marks(Canvas *canvas, const Strip *strip, const Timeline *timeline)
{
    const Box area = strip->area;
    double free_until = box_right(area);
    for (int i = timeline->mark_count; i-- > 0;) {
        const Mark *mark = &timeline->mark[i];
        const double x = strip_x(strip, mark->step), width = text_columns(mark->label) + 1;
        if (x < area.x || x > free_until)
            continue;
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

/* Steps that differ only in their last digits are counted on from the first. */
void strip_draw_axis(const Panel *panel, const Strip *strip, Box row)
{
    enum { LEAST_TICK_COLUMNS = 10, MOST_TICKS = 60, FAR_SPANS = 20 };
    Canvas *canvas = panel->canvas;
    const Interval steps = strip->steps;
    if (!panel->screen->story)
        draw_marks(canvas, strip, &panel->chain->timeline);
    if (row.height < 1)
        return;
    if (strip->area.x - row.x >= 4)
        canvas_text(canvas, (Spot){floor(strip->area.x) - 1, row.y}, INK_MUTED, TEXT_RIGHT, "step");
    const double span = steps.high - steps.low;
    const double gap = fmax(round_step(span * LEAST_TICK_COLUMNS / strip->area.width), 1);
    const bool far = steps.low > FAR_SPANS * span || gap > span / 2;
    const double first = far ? ceil(steps.low) : gap * ceil(steps.low / gap);
    double free_from = row.x;
    for (int i = 0; i < MOST_TICKS; i++) {
        const double x = strip_x(strip, (Steps)(first + i * gap));
        const bool relative = far && first > 0 && i > 0;
        const Label label = format_whole(relative ? i * gap : first + i * gap);
        const Spot at = {canvas->is.smooth ? x - 0.5 : floor(x), row.y};
        if (at.x >= free_from && at.x + 1 + relative + text_columns(label.text) <= box_right(row))
            free_from = at.x + 1 +
                        canvas_text(canvas, at, INK_MUTED, TEXT_PLAIN, "╵%s%s", relative ? "+" : "",
                                    label.text);
    }
}

static void draw_stay(const Panel *panel, Box box, int well)
{
    const Model *model = panel->model;
    if (well < 0 || well >= model->well_count || box.width <= 0)
        return;
    const Label label = well_name(model, well, (int)box.width - 2);
    const Ink ink = well_ink(model, well);
    if (panel->canvas->is.colourless || panel->canvas->is.textured)
        canvas_segment(panel->canvas, (Spot){box.x + 0.5, box.y + 0.5},
                       (Spot){box_right(box) - 0.5 - (box.width >= 3), box.y + 0.5}, ink,
                       STROKE_RULE);
    else
        canvas_fill(panel->canvas, box, ink_well_tone(well_colour(model, well), 0));
    if ((double)strlen(label.text) + 2 <= box.width)
        canvas_text(panel->canvas, (Spot){box.x + box.width / 2, box.y}, ink, TEXT_CENTRE, "%s",
                    label.text);
}

void strip_draw_wells(const Panel *panel, const Strip *strip, const Track *track, Box row)
{
    for (int first = 0, end; first < track->count && row.height >= 1; first = end) {
        end = stay_end(track, first);
        const double left = round(fmax(stay_edge(track, first).x, strip->area.x));
        draw_stay(panel, (Box){left, row.y, round(stay_edge(track, end).x) - left, 1},
                  track->well[first]);
    }
}

void strip_draw_legend(const Panel *panel)
{
    const Model *model = panel->model;
    panel_legend(panel, "simulated", INK_MUTED, TEXT_PLAIN);
    if (panel->canvas->is.colourless || model_is_secret(panel->screen, panel->chain_index))
        return;
    Label names[MAX_WELLS];
    int width = 0;
    for (int well = 0; well < model->well_count; well++) {
        names[well] =
            format_label("■ %s%s", model->wells[well].name, panel->screen->story ? " well" : "");
        width += text_columns(names[well].text) + 2;
    }
    const bool fit = width <= panel->legend->width;
    for (int well = 0; well < model->well_count && fit; well++)
        panel_legend(panel, names[well].text, well_ink(model, well), TEXT_PLAIN);
}

double strip_level_y(const Ladder *ladder, Box area, int level)
{
    const double depth = ladder->count > 1 ? level / (ladder->count - 1.0) : 1;
    return area.y + 0.5 + (area.height - 1) * depth;
}

void strip_label_levels(const Panel *panel, Box *box)
{
    enum { LABEL_WIDTH = 5, ROWS_TO_A_LABEL = 4 };
    const Box labels = box_cut_left(box, LABEL_WIDTH);
    const double right = box_right(labels) - 1;
    canvas_text(panel->canvas, (Spot){right, labels.y}, ink_heat(1), TEXT_RIGHT | TEXT_BOLD, "hot");
    canvas_text(panel->canvas, (Spot){right, box_bottom(labels) - 1}, ink_heat(0),
                TEXT_RIGHT | TEXT_BOLD, "cold");
    const int gaps = int_min((int)(labels.height - 1) / ROWS_TO_A_LABEL, panel->ladder->count - 1);
    for (int i = 1; i < gaps && !panel->screen->story; i++) {
        const int level = (int)lround((panel->ladder->count - 1.0) * i / gaps);
        canvas_text(panel->canvas, (Spot){right, strip_level_y(panel->ladder, labels, level) - 0.5},
                    INK_MUTED, TEXT_RIGHT, "%s", level_label(panel->ladder, level).text);
    }
}

/* Round ticks, and the margins of a plot. */
#include "metastab/draw/plot.h"

#include "metastab/draw/format.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TICKS = 40, LABEL_COLUMNS = 5 };

typedef struct {
    int count;
    double value[MOST_TICKS];
    Label label[MOST_TICKS];
    int widest;
} Ticks;

double round_step(double least)
{
    const double power = pow(10, floor(log10(least))), front = least / power - 1e-9;
    return power * (front <= 1 ? 1 : front <= 2 ? 2 : front <= 5 ? 5 : 10);
}

static Axis axis_usable(Axis axis)
{
    if (!isfinite(axis.high - axis.low))
        axis.low = axis.high = 0;
    if (fabs(axis.high - axis.low) <= 1e-13 * fabs(axis.low) + 1e-290)
        axis.high = axis.low + fmax(fabs(axis.low), 1);
    return axis;
}

static double tick_step(Axis axis, double intervals)
{
    const double step = round_step(fabs(axis.high - axis.low) / intervals);
    const bool whole =
        axis.scale == SCALE_WHOLE || axis.scale == SCALE_DECADES || axis.scale == SCALE_OCTAVES;
    return whole ? fmax(step, 1) : step;
}

Axis axis_rounded(Axis axis)
{
    axis = axis_usable(axis);
    const double step = tick_step(axis, 6);
    axis.low = step * floor(axis.low / step + 1e-9);
    axis.high = step * ceil(axis.high / step - 1e-9);
    return axis;
}

static Label tick_label(Scale scale, double value, double step)
{
    if (scale == SCALE_PERCENT)
        return format_label("%.4g%%", 100 * value);
    if (scale == SCALE_OCTAVES)
        return value < -1 && value > -10 ? format_label("1/%.0f", exp2(-value))
                                         : format_short(exp2(value));
    if (scale == SCALE_DECADES)
        return fabs(value) > 2 ? format_label("1e%.0f", value) : format_short(pow(10, value));
    return fabs(value) > 1000 * step ? format_label("%.15g", value) : format_short(value);
}

static Ticks ticks_at(Axis axis, double step)
{
    Ticks ticks = {0};
    const double first = ceil(fmin(axis.low, axis.high) / step - 1e-9);
    const double last = floor(fmax(axis.low, axis.high) / step + 1e-9);
    for (int i = 0; i <= last - first && i < MOST_TICKS; i++) {
        ticks.value[i] = (first + i) * step + 0.0; /* adding 0 turns -0 into 0 */
        ticks.label[i] = tick_label(axis.scale, ticks.value[i], step);
        ticks.widest = (int)fmax(ticks.widest, text_columns(ticks.label[i].text));
        ticks.count++;
    }
    return ticks;
}

/* About `intervals` of them, but closer where that would leave a lone tick. */
static Ticks ticks_of(Axis axis, double intervals)
{
    if (axis.scale == SCALE_BARE)
        return (Ticks){0};
    intervals = fmin(fmax(intervals, 1), 12);
    Ticks ticks = ticks_at(axis, tick_step(axis, intervals));
    for (int extra = 1; ticks.count < 2 && extra <= 4; extra++)
        ticks = ticks_at(axis, tick_step(axis, intervals + extra));
    return ticks;
}

/* The cells along an axis, counted from its low end. A tick between two belongs to the further
 * one. Where `lowest` is -1 it belongs to the nearer, and the other axis's rule serves as a cell.
 */
typedef struct {
    double room;
    int lowest;
    double spacing, least; /* between ticks: as wished, and at least */
    bool level;            /* so the labels' width counts too */
} AxisCells;

static int tick_cell(Axis axis, AxisCells cells, double length, double value)
{
    const double place = length * (value - axis.low) / (axis.high - axis.low);
    const double cell = cells.lowest < 0 ? ceil(place - 1e-6) - 1 : floor(place + 1e-6);
    return (int)fmin(fmax(cell, cells.lowest), ceil(cells.room) - 1);
}

/* The cells from each tick to the next; 0 if they differ. */
static int even_gap(Axis axis, AxisCells cells, double length, const Ticks *ticks)
{
    int gap = 0;
    for (int i = 1; i < ticks->count; i++) {
        const int next = abs(tick_cell(axis, cells, length, ticks->value[i]) -
                             tick_cell(axis, cells, length, ticks->value[i - 1]));
        if (i > 1 && next != gap)
            return 0;
        gap = next;
    }
    return gap;
}

/* The greatest length at which the ticks are evenly spaced; 0 if none is worth having. */
static double even_length(Axis axis, AxisCells cells, const Ticks *ticks, double step)
{
    const double cells_a_pitch = fabs(axis.high - axis.low) / step;
    const double whole = floor(cells.room / cells_a_pitch + 1e-9) * cells_a_pitch;
    for (int quarters = 0; quarters < cells.room && quarters < 4 * MOST_TICKS; quarters++) {
        const double length = cells.room - quarters / 4.0;
        if (even_gap(axis, cells, length, ticks))
            return length;
        if (whole < length && whole > length - 0.25 && even_gap(axis, cells, whole, ticks))
            return whole;
    }
    return 0;
}

/* Ticks keep to cells, so their gaps would differ. This finds the round step that shortens the
 * axis least to even them out, without straying far from the spacing wished for. */
static double fit_to_cells(Axis axis, AxisCells cells, Ticks *ticks)
{
    enum { STEPS_TRIED = 5 };
    if (ticks->count > 2) { /* the ends alone are always even */
        ticks->value[1] = ticks->value[ticks->count - 1];
        ticks->label[1] = ticks->label[ticks->count - 1];
        ticks->count = 2;
    }
    const Ticks ends = *ticks;
    double best = cells.room, least_cost = INFINITY, step = tick_step(axis, 16);
    for (int i = 0; i <= STEPS_TRIED; i++) {
        const Ticks tried = i < STEPS_TRIED ? ticks_at(axis, step) : ends;
        const double length = even_length(axis, cells, &tried, step);
        const int gap = length > 0 ? even_gap(axis, cells, length, &tried) : 0;
        const double cost = 6 * (1 - length / cells.room) + fabs(log(fmax(gap, 1) / cells.spacing));
        if (gap >= cells.least + cells.level * tried.widest && cost < least_cost) {
            least_cost = cost;
            best = length;
            *ticks = tried;
        }
        step = round_step(1.5 * step);
    }
    return best;
}

static void draw_y_axis(const Plot *plot, const Ticks *ticks, AxisCells cells)
{
    Canvas *canvas = plot->canvas;
    const Box area = plot->area;
    const double x = area.x - 0.5, bottom = box_bottom(area);
    canvas_segment(canvas, (Spot){x, area.y}, (Spot){x, bottom - 0.01}, INK_FAINT, STROKE_RULE);
    double last_row = -INFINITY;
    for (int i = 0; i < ticks->count; i++) {
        const double y = plot_spot(plot, plot->x.low, ticks->value[i]).y;
        const double row =
            canvas->is.smooth
                ? fmin(fmax(y - 0.5, area.y), bottom - 1 - cells.lowest)
                : bottom - 1 - tick_cell(plot->y, cells, area.height, ticks->value[i]);
        if (fabs(row - last_row) < 0.9)
            continue;
        const double tick = canvas->is.smooth ? y : row + 0.5;
        canvas_segment(canvas, (Spot){x - 0.45, tick}, (Spot){x, tick}, INK_FAINT, STROKE_RULE);
        canvas_text(canvas, (Spot){area.x - 1, row}, INK_MUTED, TEXT_RIGHT, "%s",
                    ticks->label[i].text);
        last_row = row;
    }
}

static Ticks x_ticks(Plot *plot)
{
    const double width = plot->area.width;
    Ticks ticks = ticks_of(plot->x, width / 6);
    if (ticks.count * (ticks.widest + 4) > width)
        ticks = ticks_of(plot->x, width / (ticks.widest + 5));
    if (!plot->canvas->is.smooth)
        plot->area.width =
            fit_to_cells(plot->x, (AxisCells){width, 0, ticks.widest + 8, 3, true}, &ticks);
    return ticks;
}

static void draw_x_axis(const Plot *plot, const Ticks *ticks, Box strip)
{
    Canvas *canvas = plot->canvas;
    const Box area = plot->area;
    const bool ruled = strip.height > 1;
    const double rule = strip.y + (canvas->is.smooth ? 0 : 0.5), row = box_bottom(strip) - 1;
    double begin = strip.x, end = box_right(strip);
    if (ruled) {
        const Spot corner = {fmax(area.x - 0.5, strip.x), rule};
        canvas_segment(canvas, corner, (Spot){end - 0.01, rule}, INK_FAINT, STROKE_RULE);
        if (plot->y.scale != SCALE_BARE)
            canvas_segment(canvas, (Spot){corner.x, strip.y - 0.5}, corner, INK_FAINT, STROKE_RULE);
    }
    const int title_width = text_columns(plot->x.title);
    if (title_width && title_width + 2 <= area.x - strip.x)
        begin +=
            1 + canvas_text(canvas, (Spot){begin, row}, INK_MUTED, TEXT_PLAIN, "%s", plot->x.title);
    else if (title_width && title_width + 2 < area.width / 3)
        end -=
            2 + canvas_text(canvas, (Spot){end, row}, INK_MUTED, TEXT_RIGHT, "%s", plot->x.title);
    for (int k = 0; k < ticks->count; k++) {
        const int i = plot->x.low < plot->x.high ? k : ticks->count - 1 - k;
        const AxisCells cells = {.room = box_right(strip) - area.x};
        const double x =
            canvas->is.smooth
                ? fmin(plot_spot(plot, ticks->value[i], plot->y.low).x, box_right(area) - 0.01)
                : area.x + tick_cell(plot->x, cells, area.width, ticks->value[i]) + 0.5;
        const int width = text_columns(ticks->label[i].text);
        const double left = fmin(fmax(x - width / 2.0, strip.x), box_right(strip) - width);
        if (left < begin || left + width > end)
            continue;
        if (ruled)
            canvas_segment(canvas, (Spot){x, rule}, (Spot){x, rule + 0.25}, INK_FAINT, STROKE_RULE);
        canvas_text(canvas, (Spot){left, row}, INK_MUTED, TEXT_PLAIN, "%s", ticks->label[i].text);
        begin = left + width + 1;
    }
}

Plot plot_open(Canvas *canvas, Box box, Axis x, Axis y)
{
    Plot plot = {canvas, box, axis_usable(x), axis_usable(y)};
    if (y.title && box.height >= 9 && text_columns(y.title) <= box.width) {
        const Box row = box_cut_top(&plot.area, 1);
        canvas_text(canvas, box_corner(row), INK_MUTED, TEXT_PLAIN, "%s", y.title);
    }
    const int axis_rows = x.scale == SCALE_BARE || box.height < 3 ? 0 : box.height < 9 ? 1 : 2;
    const Box strip = box_cut_bottom(&plot.area, axis_rows);
    if (y.scale != SCALE_BARE) {
        const AxisCells cells = {plot.area.height, axis_rows == 2 ? -1 : 0, 3, 1, false};
        Ticks ticks = ticks_of(plot.y, plot.area.height / 2.5);
        if (!canvas->is.smooth)
            box_cut_top(&plot.area, cells.room - fit_to_cells(plot.y, cells, &ticks));
        box_cut_left(&plot.area,
                     fmax(ticks.widest, LABEL_COLUMNS - (y.scale == SCALE_PERCENT)) + 1);
        draw_y_axis(&plot, &ticks, cells);
    }
    if (axis_rows) {
        const Ticks ticks = x_ticks(&plot);
        draw_x_axis(&plot, &ticks, strip);
    }
    return plot;
}

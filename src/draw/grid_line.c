/* Lines on the cell grid: as dots, or as box-drawing characters that join up. */
#include "tile.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Grid *grid;
    Ink ink;
    Stroke stroke;
} Pen;

/* Liang and Barsky's clipping. The ends come to lie just inside the box. */
static bool clip_segment(Box box, Spot *from, Spot *to)
{
    const double hair = 1e-6, dx = to->x - from->x, dy = to->y - from->y;
    const double heading[] = {-dx, dx, -dy, dy};
    const double room[] = {from->x - box.x, box_right(box) - from->x, from->y - box.y,
                           box_bottom(box) - from->y};
    double enter = 0, leave = 1;
    for (int side = 0; side < LENGTH(room); side++) {
        if (heading[side] < 0)
            enter = fmax(enter, (room[side] + hair) / heading[side]);
        else if (heading[side] > 0)
            leave = fmin(leave, (room[side] + hair) / heading[side]);
        else if (room[side] < -hair)
            return false;
    }
    if (enter > leave || box.width < 2 * hair || box.height < 2 * hair)
        return false;
    const Spot start = *from;
    Spot *const ends[] = {from, to};
    for (int end = 0; end < 2; end++) {
        const double along = end ? leave : enter;
        *ends[end] = (Spot){fmin(fmax(start.x + along * dx, box.x), box_right(box) - hair),
                            fmin(fmax(start.y + along * dy, box.y), box_bottom(box) - hair)};
    }
    return true;
}

static void add_bits(const Pen *pen, int column, int row, Figure figure, uint32_t bits)
{
    Tile *tile = grid_touch(pen->grid, column, row);
    const bool joins = tile->figure == figure && (figure == FIGURE_DOTS || tile->ink == pen->ink);
    tile_set_figure(tile, figure, bits | (joins ? tile->detail : 0), pen->ink, TEXT_PLAIN);
}

static void draw_dots(const Pen *pen, Spot from, Spot to)
{
    /* Block characters have half the rows of dots, and a line must be one of theirs thick. */
    const int down = pen->grid->glyphs == GLYPHS_BLOCKS ? DOTS_DOWN / 2 : DOTS_DOWN;
    const int x0 = (int)(from.x * DOTS_ACROSS), dx = (int)(to.x * DOTS_ACROSS) - x0;
    const int y0 = (int)(from.y * down), dy = (int)(to.y * down) - y0;
    const int steps = abs(dx) > abs(dy) ? abs(dx) : abs(dy);
    for (int i = 0; i <= steps; i++) {
        const double along = steps ? (double)i / steps : 0;
        const int x = (int)lround(x0 + along * dx), y = (int)lround(y0 + along * dy);
        const int dot = y % down * (DOTS_DOWN / down) * DOTS_ACROSS + x % DOTS_ACROSS;
        add_bits(pen, x / DOTS_ACROSS, y / down, FIGURE_DOTS, 1U << dot);
    }
}

/* A dot where the line passes the middle of a row or, if it is flat, of every other column. */
static void draw_dashes(const Pen *pen, Spot from, Spot to)
{
    const bool steep = fabs(to.y - from.y) * CELL_ASPECT > fabs(to.x - from.x);
    const double a = steep ? from.y : from.x / 2, b = steep ? to.y : to.x / 2,
                 middle = steep ? 0.5 : 0.25;
    for (int i = (int)ceil(fmin(a, b) - middle); i + middle < fmax(a, b); i++) {
        const double along = (i + middle - a) / (b - a);
        const Spot spot = {from.x + along * (to.x - from.x), from.y + along * (to.y - from.y)};
        if (pen->grid->glyphs == GLYPHS_BRAILLE)
            draw_dots(pen, spot, spot);
        else
            grid_put(pen->grid, (int)spot.x, (int)spot.y, U'·', pen->ink, TEXT_BOLD);
    }
}

/* Walks from cell to cell through their sides. A tick too short to leave its cell still points. */
static void draw_links(const Pen *pen, Spot from, Spot to)
{
    int column = (int)from.x, row = (int)from.y;
    const int last_column = (int)to.x, last_row = (int)to.y;
    const int step_x = to.x > from.x ? 1 : -1, step_y = to.y > from.y ? 1 : -1;
    if (column == last_column && row == last_row) {
        const bool tick = pen->stroke == STROKE_RULE;
        add_bits(pen, column, row, FIGURE_LINKS,
                 !tick            ? 0
                 : from.x == to.x ? LINK_DOWN
                                  : LINK_LEFT);
    }
    while (column != last_column || row != last_row) {
        const double to_side = fabs((column + (step_x > 0) - from.x) * (to.y - from.y));
        const double to_end = fabs((row + (step_y > 0) - from.y) * (to.x - from.x));
        const bool across = row == last_row || (column != last_column && to_side < to_end);
        const uint32_t out =
            across ? (step_x > 0 ? LINK_RIGHT : LINK_LEFT) : (step_y > 0 ? LINK_DOWN : LINK_UP);
        add_bits(pen, column, row, FIGURE_LINKS, out);
        column += across ? step_x : 0;
        row += across ? 0 : step_y;
        add_bits(pen, column, row, FIGURE_LINKS, out < LINK_DOWN ? out << 2 : out >> 2);
    }
}

static void draw_dotted_rule(const Pen *pen, Spot from, Spot to)
{
    const uint32_t code = from.x == to.x ? U'┊' : U'┈';
    for (int row = (int)fmin(from.y, to.y); row <= (int)fmax(from.y, to.y); row++)
        for (int column = (int)fmin(from.x, to.x); column <= (int)fmax(from.x, to.x); column++)
            grid_put(pen->grid, column, row, code, pen->ink, TEXT_PLAIN);
}

void grid_line(Canvas *canvas, const Spot *spots, int count, Ink ink, Stroke stroke)
{
    const Pen pen = {(Grid *)canvas, ink, stroke};
    const bool linked =
        stroke == STROKE_RULE || (stroke == STROKE_THIN && pen.grid->glyphs == GLYPHS_BLOCKS);
    for (int i = count > 1; i < count; i++) {
        Spot from = spots[i > 0 ? i - 1 : 0], to = spots[i];
        if (!clip_segment(canvas->clip, &from, &to))
            continue;
        if (stroke == STROKE_DOTTED_RULE)
            draw_dotted_rule(&pen, from, to);
        else if (stroke == STROKE_DASHED)
            draw_dashes(&pen, from, to);
        else if (linked)
            draw_links(&pen, from, to);
        else
            draw_dots(&pen, from, to);
    }
}

/* Lines on the cell grid: curves as dots, dashes as strokes, and rules as box-drawing characters.
 */
#include "tile.h"

#include <math.h>

typedef struct {
    Grid *grid;
    Ink ink;
    int rows;  /* of dots in a cell */
    bool down; /* it has drawn a dot of this stretch, */
    int x, y;  /* and this was the last */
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

static void add_bits(const Pen *pen, int column, int row, Motif motif, uint32_t bits)
{
    Tile *tile = grid_touch(pen->grid, column, row);
    const bool joins = tile->motif == motif && (motif == MOTIF_DOTS || tile->ink == pen->ink);
    tile_set_motif(tile, motif, bits | (joins ? tile->detail : 0), pen->ink, TEXT_PLAIN);
}

/* Also fills any gap from the dot before. */
static void put_dot(Pen *pen, Spot spot)
{
    const int x = (int)(spot.x * DOTS_ACROSS), y = (int)(spot.y * pen->rows);
    do {
        pen->x = pen->down ? pen->x + (x > pen->x) - (x < pen->x) : x;
        pen->y = pen->down ? pen->y + (y > pen->y) - (y < pen->y) : y;
        pen->down = true;
        add_bits(pen, pen->x / DOTS_ACROSS, pen->y / pen->rows, MOTIF_DOTS,
                 1U << (pen->y % pen->rows * DOTS_ACROSS + pen->x % DOTS_ACROSS));
    } while (pen->x != x || pen->y != y);
}

/* Where a segment passes the middles of the columns of a lattice or, if it is steep, of its rows.
 */
typedef struct {
    Spot first, stride;
    int count;
} Passes;

static Passes passes_of(Spot from, Spot to, int across, int down)
{
    const double dx = to.x - from.x, dy = to.y - from.y;
    const bool steep = fabs(dy) * down > fabs(dx) * across;
    const double length = steep ? dy * down : dx * across, sign = length < 0 ? -1 : 1;
    const double start = sign * (steep ? from.y * down : from.x * across) - 0.5;
    if (length == 0)
        return (Passes){0};
    const Spot stride = {dx / fabs(length), dy / fabs(length)};
    const double lead = ceil(start) - start;
    return (Passes){{from.x + lead * stride.x, from.y + lead * stride.y},
                    stride,
                    (int)(ceil(start + fabs(length) - 1e-9) - ceil(start))};
}

static Spot pass_spot(const Passes *passes, int index)
{
    return (Spot){passes->first.x + index * passes->stride.x,
                  passes->first.y + index * passes->stride.y};
}

/* Rounding the corners to dots first would bend a line, and thicken a curve of many points. */
static void draw_dots(Pen *pen, Spot from, Spot to)
{
    const Passes passes = passes_of(from, to, DOTS_ACROSS, pen->rows);
    for (int i = 0; i < passes.count; i++)
        put_dot(pen, pass_spot(&passes, i));
}

/* A thin stroke in each cell, along the line: unlike a marker, and it hides nothing beneath. */
static void draw_dashes(const Pen *pen, Spot from, Spot to)
{
    static const uint32_t levels[] = U"⎺⎻╌⎼⎽";
    const Passes passes = passes_of(from, to, 1, 1);
    const double slope = fabs((to.y - from.y) / (to.x - from.x));
    const uint32_t slant = (to.x > from.x) == (to.y > from.y) ? U'╲' : U'╱';
    for (int i = 0; i < passes.count; i++) {
        const Spot spot = pass_spot(&passes, i);
        const uint32_t level = levels[(int)(fmod(spot.y, 1) * (LENGTH(levels) - 1))];
        grid_put(pen->grid, (int)spot.x, (int)spot.y,
                 slope < 0.6   ? level
                 : slope < 2.5 ? slant
                               : U'╎',
                 pen->ink, TEXT_PLAIN);
    }
}

/* Walks from cell to cell through their sides. A tick too short to leave its cell still points. */
static void draw_links(const Pen *pen, Spot from, Spot to)
{
    int column = (int)from.x, row = (int)from.y;
    const int last_column = (int)to.x, last_row = (int)to.y;
    if (column == last_column && row == last_row)
        add_bits(pen, column, row, MOTIF_LINKS, from.x == to.x ? LINK_DOWN : LINK_LEFT);
    while (column != last_column || row != last_row) {
        const bool across = column != last_column;
        const int step = (across ? last_column > column : last_row > row) ? 1 : -1;
        const uint32_t out =
            across ? (step > 0 ? LINK_RIGHT : LINK_LEFT) : (step > 0 ? LINK_DOWN : LINK_UP);
        add_bits(pen, column, row, MOTIF_LINKS, out);
        column += across ? step : 0;
        row += across ? 0 : step;
        add_bits(pen, column, row, MOTIF_LINKS, out < LINK_DOWN ? out << 2 : out >> 2);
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
    Grid *grid = (Grid *)canvas;
    Pen pen = {.grid = grid, .ink = ink, .rows = line_rows(grid->glyphs)};
    for (int i = count > 1; i < count; i++) {
        Spot from = spots[i > 0 ? i - 1 : 0], to = spots[i];
        pen.down &= box_holds(canvas->clip, from);
        if (!clip_segment(canvas->clip, &from, &to))
            continue;
        if (stroke == STROKE_DOTTED_RULE)
            draw_dotted_rule(&pen, from, to);
        else if (stroke == STROKE_DASHED)
            draw_dashes(&pen, from, to);
        else if (stroke == STROKE_RULE)
            draw_links(&pen, from, to);
        else
            draw_dots(&pen, from, to);
        /* A line shorter than a dot still shows. */
        if (stroke <= STROKE_THIN && i == count - 1 && !pen.down)
            put_dot(&pen, to);
    }
}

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

/* A thin stroke along the line: unlike a marker, and it hides nothing beneath. */
static void put_dash(const Pen *pen, Spot spot, double dx, double dy)
{
    static const uint32_t levels[] = U"¯╌╌╌_";
    const double slope = fabs(dy / dx);
    const uint32_t level = levels[(int)(fmod(spot.y, 1) * (LENGTH(levels) - 1))];
    const uint32_t slant = (dx > 0) == (dy > 0) ? U'╲' : U'╱';
    const uint32_t code = slope < 0.6 ? level : slope < 2.5 ? slant : U'╎';
    grid_put(pen->grid, (int)spot.x, (int)spot.y, code, pen->ink, TEXT_PLAIN);
}

/* Marks where a segment passes the middles of the columns or, if it is steep, of the rows: those of
 * dots, or of cells for dashes. Rounding the corners to dots first would bend a line, and thicken a
 * curve of many points. */
static void draw_segment(Pen *pen, Spot from, Spot to, bool dashed)
{
    const int across = dashed ? 1 : DOTS_ACROSS, down = dashed ? 1 : pen->rows;
    const double dx = to.x - from.x, dy = to.y - from.y;
    const bool steep = fabs(dy) * down > fabs(dx) * across;
    const double length = steep ? dy * down : dx * across, sign = length < 0 ? -1 : 1;
    const double start = sign * (steep ? from.y * down : from.x * across) - 0.5;
    if (length == 0)
        return;
    const double lead = ceil(start) - start;
    const Spot stride = {dx / fabs(length), dy / fabs(length)};
    const Spot first = {from.x + lead * stride.x, from.y + lead * stride.y};
    const int count = (int)(ceil(start + fabs(length) - 1e-9) - ceil(start));
    for (int i = 0; i < count; i++) {
        const Spot spot = {first.x + i * stride.x, first.y + i * stride.y};
        if (dashed)
            put_dash(pen, spot, dx, dy);
        else
            put_dot(pen, spot);
    }
}

/* Each cell links to its neighbours in the rule. A tick too short to leave its cell still points.
 */
static void draw_rule(const Pen *pen, Spot from, Spot to, bool dotted)
{
    const bool upright = from.x == to.x;
    const int left = (int)fmin(from.x, to.x), right = (int)fmax(from.x, to.x);
    const int top = (int)fmin(from.y, to.y), bottom = (int)fmax(from.y, to.y);
    const uint32_t tick = upright ? LINK_DOWN : LINK_LEFT;
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++) {
            const uint32_t links = (row > top ? LINK_UP : 0) | (row < bottom ? LINK_DOWN : 0) |
                                   (column > left ? LINK_LEFT : 0) |
                                   (column < right ? LINK_RIGHT : 0);
            if (dotted)
                grid_put(pen->grid, column, row, upright ? U'┊' : U'┈', pen->ink, TEXT_PLAIN);
            else
                add_bits(pen, column, row, MOTIF_LINKS, links ? links : tick);
        }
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
        if (stroke == STROKE_RULE || stroke == STROKE_DOTTED_RULE)
            draw_rule(&pen, from, to, stroke == STROKE_DOTTED_RULE);
        else
            draw_segment(&pen, from, to, stroke == STROKE_DASHED);
        /* A line shorter than a dot still shows. */
        if (stroke <= STROKE_THIN && i == count - 1 && !pen.down)
            put_dot(&pen, to);
    }
}

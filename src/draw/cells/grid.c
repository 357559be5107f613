#include "metastab/base/system.h"
#include "metastab/draw/plot.h"

#include "tile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* The cells whose centres lie in a box and in the clip. */
typedef struct {
    int left, top, right, bottom; /* the last two excluded */
} CellRange;

static CellRange grid_cells_in(const Grid *grid, Box box)
{
    const Box inside = box_overlap(box, grid->canvas.clip);
    if (inside.width <= 0 || inside.height <= 0)
        return (CellRange){0};
    return (CellRange){(int)ceil(inside.x - 0.5), (int)ceil(inside.y - 0.5),
                       (int)ceil(box_right(inside) - 0.5), (int)ceil(box_bottom(inside) - 0.5)};
}

Tile *grid_touch(Grid *grid, int column, int row)
{
    Tile *tile = &grid->tiles[row * grid->columns + column];
    if (tile->motif == MOTIF_SPILL)
        tile[-1].motif = tile->motif = MOTIF_NONE;
    else if (column + 1 < grid->columns && tile[1].motif == MOTIF_SPILL)
        tile[1].motif = tile->motif = MOTIF_NONE;
    return tile;
}

void tile_set_motif(Tile *tile, Motif motif, uint32_t detail, Ink ink, TextStyle style)
{
    tile->motif = (uint8_t)motif;
    tile->detail = detail;
    memset(tile->marks, 0, sizeof tile->marks);
    tile->ink = (uint8_t)ink;
    tile->style = (uint8_t)style;
}

void grid_put(Grid *grid, int column, int row, uint32_t code, Ink ink, TextStyle style)
{
    if (box_holds(grid->canvas.clip, (Spot){column + 0.5, row + 0.5}))
        tile_set_motif(grid_touch(grid, column, row), MOTIF_CHARACTER, code, ink, style);
}

static void grid_clear(Canvas *canvas, Box box, Ink ink)
{
    Grid *grid = (Grid *)canvas;
    const CellRange range = grid_cells_in(grid, box);
    for (int row = range.top; row < range.bottom; row++)
        for (int column = range.left; column < range.right; column++)
            *grid_touch(grid, column, row) = (Tile){.paper = (uint8_t)ink};
}

/* The first of `count` equal parts of a cell whose centre lies at or past a place in it. */
static int part_from(double place, int count)
{
    return place <= 0 ? 0 : place >= 1 ? count : (int)ceil(place * count - 0.5 - 1e-9);
}

static void paint_slivers(Tile *tile, int side, int top, int bottom, uint8_t ink)
{
    for (int row = top; row < bottom; row++)
        tile->sliver[row * DOTS_ACROSS + side] = ink;
    if (top < bottom)
        tile->motif = MOTIF_NONE;
}

/* `part` is in the cell's own coordinates. Only from the left do widths come in eighths. */
static void fill_tile(Tile *tile, Box part, Ink ink)
{
    const int top = part_from(part.y, SLIVERS_DOWN),
              bottom = part_from(box_bottom(part), SLIVERS_DOWN);
    const int left = part_from(part.x, EIGHTHS), right = part_from(box_right(part), EIGHTHS);
    if (bottom - top == SLIVERS_DOWN && left == 0 && right == EIGHTHS) {
        memset(tile->sliver, ink, SLIVERS);
        tile->motif = MOTIF_NONE;
    } else if (bottom - top == SLIVERS_DOWN && left == 0 && right % (EIGHTHS / DOTS_ACROSS)) {
        tile_set_motif(tile, MOTIF_BEAM, (uint32_t)right, ink, 0);
    } else {
        for (int side = part_from(part.x, DOTS_ACROSS);
             side < part_from(box_right(part), DOTS_ACROSS); side++)
            paint_slivers(tile, side, top, bottom, (uint8_t)ink);
    }
}

static void grid_fill(Canvas *canvas, Box box, Ink ink)
{
    Grid *grid = (Grid *)canvas;
    box = box_overlap(box, canvas->clip);
    if (box.width <= 0 || box.height <= 0)
        return;
    const double hair = 0.01;
    for (int row = (int)(box.y + hair); row < box_bottom(box) - hair; row++)
        for (int column = (int)(box.x + hair); column < box_right(box) - hair; column++)
            fill_tile(grid_touch(grid, column, row),
                      (Box){box.x - column, box.y - row, box.width, box.height}, ink);
}

static void grid_area(Canvas *canvas, const Spot *spots, int count, double base, Ink ink)
{
    const double pitch = 1.0 / DOTS_ACROSS;
    for (const Spot *from = spots, *to = from + 1; to < spots + count; from++, to++) {
        const double left = fmax(from->x, canvas->clip.x),
                     right = fmin(to->x, box_right(canvas->clip));
        for (int dot = left < right ? (int)ceil(left / pitch - 0.5) : 0;
             left < right && (dot + 0.5) * pitch < right; dot++) {
            const double along = ((dot + 0.5) * pitch - from->x) / (to->x - from->x);
            const double top = from->y + along * (to->y - from->y);
            canvas_fill(canvas, (Box){dot * pitch, top, pitch, base - top}, ink);
        }
    }
}

static void grid_shade(Canvas *canvas, Box box, Shader shader, const void *context)
{
    Grid *grid = (Grid *)canvas;
    const CellRange range = grid_cells_in(grid, box);
    const int rows = area_rows(grid->glyphs), tall = SLIVERS_DOWN / rows;
    const int count = DOTS_ACROSS * (range.right - range.left);
    uint8_t *inks = allocate((size_t)count + 1, sizeof *inks);
    for (int y = range.top * rows; count && y < range.bottom * rows; y++) {
        shader(context, (Spot){range.left + 0.5 / DOTS_ACROSS, (y + 0.5) / rows}, 1.0 / DOTS_ACROSS,
               count, inks);
        for (int x = 0; x < count; x++)
            if (inks[x] != INK_NONE)
                paint_slivers(grid_touch(grid, range.left + x / DOTS_ACROSS, y / rows),
                              x % DOTS_ACROSS, y % rows * tall, (y % rows + 1) * tall, inks[x]);
    }
    free(inks);
}

static void grid_frame(Canvas *canvas, Box box, Ink ink, bool heavy)
{
    static const uint32_t light_parts[] = U"╭─╮│ │╰─╯", heavy_parts[] = U"┏━┓┃ ┃┗━┛";
    Grid *grid = (Grid *)canvas;
    const uint32_t *parts = heavy ? heavy_parts : light_parts;
    const int left = (int)box.x, right = (int)box_right(box) - 1;
    const int top = (int)box.y, bottom = (int)box_bottom(box) - 1;
    for (int row = top; row <= bottom; row++) {
        const int band = row == top ? 0 : row == bottom ? 2 : 1;
        for (int column = left; column <= right; column += band == 1 ? right - left : 1) {
            const int side = column == left ? 0 : column == right ? 2 : 1;
            grid_put(grid, column, row, parts[3 * band + side], ink, TEXT_PLAIN);
        }
    }
}

/* Other characters of no width steer the text's direction, or change the width of a symbol. */
static bool is_mark(utf8proc_int32_t code)
{
    const utf8proc_property_t *property = utf8proc_get_property(code);
    return !property->ignorable && property->category != UTF8PROC_CATEGORY_CF &&
           property->category != UTF8PROC_CATEGORY_ZL && property->category != UTF8PROC_CATEGORY_ZP;
}

/* It goes on the character that ends at this column. */
static void put_mark(Grid *grid, int column, int row, uint32_t code)
{
    if (!box_holds(grid->canvas.clip, (Spot){column + 0.5, row + 0.5}))
        return;
    Tile *tile = &grid->tiles[row * grid->columns + column];
    uint32_t *marks = tile[tile->motif == MOTIF_SPILL ? -1 : 0].marks;
    int count = 0;
    while (count < MAX_MARKS && marks[count])
        count++;
    if (count < MAX_MARKS)
        marks[count] = code;
}

static void grid_text(Canvas *canvas, Spot corner, const char *text, Ink ink, TextStyle style)
{
    Grid *grid = (Grid *)canvas;
    if (!box_holds(box_inset(canvas->bounds, -1e4, -1), corner))
        return;
    const int row = (int)floor(corner.y + 0.5);
    for (int column = (int)floor(corner.x + 0.5); *text;) {
        utf8proc_int32_t code = 0;
        text += utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        const int width = character_columns((uint32_t)code);
        const CellRange range =
            width == 2 ? grid_cells_in(grid, (Box){column, row, 2, 1}) : (CellRange){0};
        if (width == 1) {
            grid_put(grid, column, row, (uint32_t)code, ink, style);
        } else if (width == 0 && is_mark(code)) {
            put_mark(grid, column - 1, row, (uint32_t)code);
        } else if (range.right - range.left == 2 && range.bottom > range.top) {
            Tile *second = grid_touch(grid, column + 1, row);
            grid_put(grid, column, row, (uint32_t)code, ink, style);
            tile_set_motif(second, MOTIF_SPILL, 0, ink, style);
        }
        column += width;
    }
}

static void grid_marker(Canvas *canvas, Spot centre, Marker marker, Ink ink)
{
    if (box_holds(canvas->clip, centre))
        grid_text(canvas, (Spot){floor(centre.x), floor(centre.y)}, marker_text(marker), ink,
                  TEXT_PLAIN);
}

/* A sixel that ends on one of the last two rows can scroll the screen. */
static Canvas *grid_picture(Canvas *canvas, Box box)
{
    Grid *grid = (Grid *)canvas;
    if (!grid->finer || box_bottom(box) > grid->rows - 2)
        return canvas;
    const CellRange range = grid_cells_in(grid, box);
    for (int row = range.top; row < range.bottom; row++)
        for (int column = range.left; column < range.right; column++)
            *grid_touch(grid, column, row) =
                (Tile){.paper = INK_BACKGROUND, .motif = MOTIF_PICTURE};
    canvas_clear(grid->finer, box, INK_BACKGROUND);
    return grid->finer;
}

static const CanvasType grid_type = {
    .clear = grid_clear,
    .fill = grid_fill,
    .area = grid_area,
    .shade = grid_shade,
    .line = grid_line,
    .frame = grid_frame,
    .marker = grid_marker,
    .text = grid_text,
    .large_text = grid_large_text,
    .picture = grid_picture,
};

Grid *grid_new(void)
{
    return allocate(1, sizeof(Grid));
}

void grid_free(Grid *grid)
{
    free(grid->tiles);
    free(grid->cells);
    free(grid);
}

Canvas *grid_begin(Grid *grid, int columns, int rows, GridStyle style)
{
    palette_update(&grid->palette, style.theme, style.depth);
    if (columns != grid->columns || rows != grid->rows) {
        free(grid->tiles);
        free(grid->cells);
        grid->tiles = allocate((size_t)columns * rows, sizeof *grid->tiles);
        grid->cells = allocate((size_t)columns * rows, sizeof *grid->cells);
    }
    grid->columns = columns;
    grid->rows = rows;
    grid->finer = NULL;
    grid->glyphs = style.glyphs;
    for (int i = 0; i < columns * rows; i++)
        grid->tiles[i] = (Tile){.paper = INK_BACKGROUND};
    const Abilities abilities = {.dot = {1.0 / DOTS_ACROSS, 1.0 / area_rows(grid->glyphs)},
                                 .aspect = CELL_ASPECT,
                                 .colourless = style.depth == DEPTH_NONE || style.theme->grey,
                                 .textured = grid->palette.textured || style.glyphs == GLYPHS_ASCII,
                                 .ascii = style.glyphs == GLYPHS_ASCII};
    grid->canvas = canvas_of(&grid_type, columns, rows, abilities);
    return &grid->canvas;
}

void grid_lend_pictures(Grid *grid, Canvas *finer)
{
    grid->finer = finer;
}

const Cell *grid_finish(Grid *grid)
{
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        const Tile *tile = &grid->tiles[i];
        const bool as_before = i > 0 && memcmp(tile, tile - 1, sizeof *tile) == 0;
        grid->cells[i] =
            as_before ? grid->cells[i - 1] : tile_cell(tile, &grid->palette, grid->glyphs);
    }
    return grid->cells;
}

static void print_code(FILE *out, uint32_t code)
{
    utf8proc_uint8_t bytes[4] = {0};
    fwrite(bytes, 1, code ? (size_t)utf8proc_encode_char((utf8proc_int32_t)code, bytes) : 0, out);
}

void grid_print(const Grid *grid, FILE *out)
{
    for (int row = 0; row < grid->rows; row++) {
        const Cell *cells = &grid->cells[row * grid->columns];
        int end = grid->columns;
        while (end > 0 && cells[end - 1].code == ' ' && !*cells[end - 1].marks)
            end--;
        for (const Cell *cell = cells; cell < cells + end; cell++) {
            print_code(out, cell->code);
            for (int i = 0; i < MAX_MARKS && cell->marks[i]; i++)
                print_code(out, cell->marks[i]);
        }
        fputc('\n', out);
    }
}

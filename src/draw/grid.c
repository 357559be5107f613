#include "metastab/base/system.h"
#include "metastab/draw/plot.h"

#include "tile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

CellRange grid_cells_in(const Grid *grid, Box box)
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
    if (tile->figure == FIGURE_SPILL)
        tile[-1].figure = tile->figure = FIGURE_NONE;
    else if (column + 1 < grid->columns && tile[1].figure == FIGURE_SPILL)
        tile[1].figure = tile->figure = FIGURE_NONE;
    return tile;
}

void tile_set_figure(Tile *tile, Figure figure, uint32_t detail, Ink ink, TextStyle style)
{
    /* The top of a bar stays, as nearly as quarters can keep it. */
    if (tile->figure == FIGURE_COLUMN && tile->detail > (figure == FIGURE_DOTS ? 1 : EIGHTHS / 2)) {
        const int first = tile->detail > EIGHTHS / 2 ? 0 : QUARTERS / 2;
        memset(tile->quarter + first, tile->ink, (size_t)(QUARTERS - first));
    }
    tile->figure = (uint8_t)figure;
    tile->detail = detail;
    memset(tile->marks, 0, sizeof tile->marks);
    tile->ink = (uint8_t)ink;
    tile->style = (uint8_t)style;
}

void grid_put(Grid *grid, int column, int row, uint32_t code, Ink ink, TextStyle style)
{
    if (box_holds(grid->canvas.clip, (Spot){column + 0.5, row + 0.5}))
        tile_set_figure(grid_touch(grid, column, row), FIGURE_CHARACTER, code, ink, style);
}

static void grid_clear(Canvas *canvas, Box box, Ink ink)
{
    Grid *grid = (Grid *)canvas;
    const CellRange range = grid_cells_in(grid, box);
    for (int row = range.top; row < range.bottom; row++)
        for (int column = range.left; column < range.right; column++)
            *grid_touch(grid, column, row) = (Tile){.paper = (uint8_t)ink};
}

static Spot quarter_centre(int quarter)
{
    return (Spot){quarter & 1 ? 0.75 : 0.25, quarter & 2 ? 0.75 : 0.25};
}

/* `part` is in the cell's own coordinates. Block characters come in eighths only from the bottom
 * and from the left; any other part is rounded to quarters. */
static void fill_tile(Tile *tile, Box part, Ink ink)
{
    const double slack = 0.5 / EIGHTHS;
    const bool full_width = part.x <= 0.25 && box_right(part) > 0.75;
    const bool full_height = part.y < slack && box_bottom(part) > 1 - slack;
    const bool half = fabs(part.height - 0.5) < 1e-6;
    if (full_width && !full_height && !half && box_bottom(part) > 1 - slack) {
        if (part.height >= slack)
            tile_set_figure(tile, FIGURE_COLUMN, (uint32_t)fmin(round(EIGHTHS * part.height), 7),
                            ink, 0);
    } else if (full_height && part.x < slack && part.width < 1 - slack) {
        if (part.width >= slack)
            tile_set_figure(tile, FIGURE_BEAM, (uint32_t)lround(EIGHTHS * part.width), ink, 0);
    } else {
        for (int quarter = 0; quarter < QUARTERS; quarter++)
            if (box_holds(part, quarter_centre(quarter))) {
                tile->quarter[quarter] = (uint8_t)ink;
                tile->figure = FIGURE_NONE;
            }
    }
}

static void grid_fill(Canvas *canvas, Box box, Ink ink)
{
    Grid *grid = (Grid *)canvas;
    box = box_overlap(box, canvas->clip);
    const CellRange range = grid_cells_in(grid, box_inset(box, -0.49, -0.49));
    for (int row = range.top; row < range.bottom; row++)
        for (int column = range.left; column < range.right; column++) {
            Tile *tile = grid_touch(grid, column, row);
            const Box local = {box.x - column, box.y - row, box.width, box.height};
            if (local.x <= 0 && local.y <= 0 && box_right(local) >= 1 && box_bottom(local) >= 1) {
                memset(tile->quarter, ink, QUARTERS);
                tile->figure = FIGURE_NONE;
            } else {
                fill_tile(tile, box_overlap(local, (Box){0, 0, 1, 1}), ink);
            }
        }
}

static void grid_area(Canvas *canvas, const Spot *spots, int count, double base, Ink ink)
{
    for (const Spot *from = spots, *to = from + 1; to < spots + count; from++, to++) {
        const Box span = {from->x, canvas->clip.y, to->x - from->x, canvas->clip.height};
        const CellRange range = grid_cells_in((Grid *)canvas, span);
        for (int column = range.left; column < range.right; column++) {
            const double top = from->y + (column + 0.5 - from->x) / span.width * (to->y - from->y);
            canvas_fill(canvas, (Box){column, top, 1, base - top}, ink);
        }
    }
}

static void grid_shade(Canvas *canvas, Box box, Shader shader, const void *context)
{
    Grid *grid = (Grid *)canvas;
    const CellRange range = grid_cells_in(grid, box);
    for (int row = range.top; row < range.bottom; row++)
        for (int column = range.left; column < range.right; column++) {
            Tile *tile = grid_touch(grid, column, row);
            uint8_t inks[QUARTERS];
            shader(context, (Spot){column + 0.25, row + 0.25}, 0.5, 2, inks);
            shader(context, (Spot){column + 0.25, row + 0.75}, 0.5, 2, inks + 2);
            for (int quarter = 0; quarter < QUARTERS; quarter++)
                if (inks[quarter] != INK_NONE) {
                    tile->quarter[quarter] = inks[quarter];
                    tile->figure = FIGURE_NONE;
                }
        }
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
    uint32_t *marks = tile[tile->figure == FIGURE_SPILL ? -1 : 0].marks;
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
            tile_set_figure(second, FIGURE_SPILL, 0, ink, style);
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
                (Tile){.paper = INK_BACKGROUND, .figure = FIGURE_PICTURE};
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
    if (!grid)
        return;
    free(grid->tiles);
    free(grid->cells);
    free(grid);
}

static bool palette_is_current(const Grid *grid, GridStyle style)
{
    return grid->capacity && grid->depth == style.depth &&
           grid->theme.terminal_colours == style.theme->terminal_colours &&
           memcmp(grid->theme.colour, style.theme->colour, sizeof grid->theme.colour) == 0;
}

Canvas *grid_begin(Grid *grid, int columns, int rows, GridStyle style)
{
    if (!palette_is_current(grid, style)) {
        grid->theme = *style.theme;
        grid->depth = style.depth;
        palette_init(&grid->palette, style.theme, style.depth);
    }
    if (columns * rows > grid->capacity) {
        free(grid->tiles);
        free(grid->cells);
        grid->capacity = columns * rows;
        grid->tiles = allocate((size_t)grid->capacity, sizeof *grid->tiles);
        grid->cells = allocate((size_t)grid->capacity, sizeof *grid->cells);
    }
    grid->columns = columns;
    grid->rows = rows;
    grid->finer = NULL;
    grid->glyphs = style.glyphs == GLYPHS_BRAILLE || style.glyphs == GLYPHS_ASCII ? style.glyphs
                                                                                  : GLYPHS_BLOCKS;
    for (int i = 0; i < columns * rows; i++)
        grid->tiles[i] = (Tile){.paper = INK_BACKGROUND};
    const Box bounds = {0, 0, columns, rows};
    grid->canvas = (Canvas){
        .type = &grid_type,
        .bounds = bounds,
        .clip = bounds,
        .is = {.dot = {0.5, 0.5},
               .aspect = CELL_ASPECT,
               .colourless = style.depth == DEPTH_NONE || style.theme->grey,
               .textured = grid->palette.textured || style.glyphs == GLYPHS_ASCII,
               .ascii = style.glyphs == GLYPHS_ASCII},
    };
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

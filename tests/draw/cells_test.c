/* Shapes keep their form in each set of block characters. */
#include "tests/support/check.h"

#include "metastab/draw/grid.h"
#include "metastab/draw/plot.h"
#include "metastab/scene/themes.h"
#include "src/draw/cells/mosaic.h"

static const Glyphs mosaics[] = {GLYPHS_BLOCKS, GLYPHS_SEXTANTS, GLYPHS_OCTANTS};
static Theme theme;
static Grid *grid;

static Canvas *begin(int columns, int rows, Glyphs glyphs)
{
    return grid_begin(grid, columns, rows, (GridStyle){&theme, DEPTH_DIRECT, glyphs});
}

static Slivers inked_by(uint32_t code)
{
    for (int eighths = 0; eighths <= EIGHTHS; eighths++)
        if (eighths_block(eighths).code == code)
            return eighths_block(eighths).shape;
    for (int rows = 2; rows <= 4; rows++)
        for (unsigned dots = 0; dots < 1U << DOTS_ACROSS * rows; dots++)
            if (mosaic_block(dots, rows).code == code)
                return mosaic_block(dots, rows).shape;
    fail_msg("U+%X is no block", code);
    return 0;
}

/* The part of a cell that shows an ink. */
static Slivers showing(const Cell *cell, Ink ink)
{
    const Slivers front = inked_by(cell->code);
    const CellColour colour = (CellColour)theme.colour[ink];
    return (cell->foreground == colour ? front : 0) |
           (cell->background == colour ? WHOLE_CELL & ~front : 0);
}

/* The expected codes are those of the names in Unicode 16, where a name lists the dots. */
TEST(mosaics_have_their_unicode_numbers)
{
    static const struct {
        int rows;
        char dots[8];
        uint32_t code;
    } cases[] = {{3, "1", 0x1FB00},   {3, "35", 0x1FB13},      {3, "235", 0x1FB14},
                 {3, "146", 0x1FB27}, {3, "1246", 0x1FB28},    {3, "23456", 0x1FB3B},
                 {3, "135", U'▌'},    {4, "3", 0x1CD00},       {4, "23", 0x1CD01},
                 {4, "5", 0x1CD09},   {4, "1235678", 0x1CDE0}, {4, "2345678", 0x1CDE5},
                 {4, "1", 0x1CEA8},   {4, "2", 0x1CEAB},       {4, "7", 0x1CEA3},
                 {4, "8", 0x1CEA0},   {4, "35", 0x1FBE6},      {4, "46", 0x1FBE7},
                 {4, "12", 0x1FB82},  {4, "123456", 0x1FB85},  {4, "78", U'▂'},
                 {4, "345678", U'▆'}, {4, "1368", U'▚'}};
    for (int i = 0; i < LENGTH(cases); i++) {
        unsigned dots = 0;
        for (const char *dot = cases[i].dots; *dot; dot++)
            dots |= 1U << (*dot - '1');
        assert_int_equal(mosaic_block(dots, cases[i].rows).code, cases[i].code);
    }
    /* No character stands for two shapes. */
    for (int rows = 2; rows <= 4; rows++)
        for (unsigned dots = 0; dots < 1U << DOTS_ACROSS * rows; dots++)
            assert_true(inked_by(mosaic_block(dots, rows).code) == mosaic_block(dots, rows).shape);
}

typedef struct {
    unsigned dots;
    int rows;
} Pattern;

/* Two dark shades and two bright ones. */
static void shade_pattern(const void *context, Spot first, double pitch, int count, uint8_t *inks)
{
    const Pattern *pattern = context;
    const int row = (int)(first.y * pattern->rows);
    for (int i = 0; i < count; i++) {
        const int dot = row * DOTS_ACROSS + (int)((first.x + i * pitch) * DOTS_ACROSS);
        inks[i] = (uint8_t)(INK_DENSITY + (pattern->dots >> dot & 1 ? 28 : 2) + row % 2);
    }
}

TEST(a_shaded_cell_parts_its_bright_dots_from_its_dark_ones)
{
    for (int set = 0; set < LENGTH(mosaics); set++)
        for (Pattern pattern = {1, set + 2}; pattern.dots + 1 < 1U << DOTS_ACROSS * pattern.rows;
             pattern.dots++) {
            Canvas *canvas = begin(1, 1, mosaics[set]);
            assert_within(canvas->is.dot.y * pattern.rows, 1, 1e-12);
            canvas_shade(canvas, canvas->bounds, shade_pattern, &pattern);
            const Cell *cell = grid_finish(grid);
            assert_true((showing(cell, INK_DENSITY + 28) | showing(cell, INK_DENSITY + 29)) ==
                        mosaic_block(pattern.dots, pattern.rows).shape);
        }
}

enum { COLUMNS = 40, ROWS = 10, HALVES = COLUMNS * DOTS_ACROSS };

/* How much of a half column shows an ink, and its mean height from the top, both in rows. */
static Spot measure(const Cell *cells, int half, Ink ink)
{
    double count = 0, sum = 0;
    for (int row = 0; row < ROWS; row++) {
        const Slivers shown = showing(&cells[row * COLUMNS + half / DOTS_ACROSS], ink);
        for (int y = 0; y < SLIVERS_DOWN; y++)
            if (shown >> (y * DOTS_ACROSS + half % DOTS_ACROSS) & 1) {
                count++;
                sum += row + (y + 0.5) / SLIVERS_DOWN;
            }
    }
    return (Spot){count / SLIVERS_DOWN, count > 0 ? sum / count : NAN};
}

static void assert_bell(Glyphs glyphs, double width, double height)
{
    Spot spots[HALVES + 2];
    for (int i = 0; i < LENGTH(spots); i++) {
        const double x = (i - 0.5) / DOTS_ACROSS, z = (x - COLUMNS / 2.0) / width;
        spots[i] = (Spot){x, ROWS - height * exp(-z * z / 2)};
    }
    canvas_area(begin(COLUMNS, ROWS, glyphs), spots, LENGTH(spots), ROWS, INK_GOOD);
    const Cell *cells = grid_finish(grid);
    double before = 0;
    for (int half = 0; half < HALVES / 2; half++) {
        const double drawn = measure(cells, half, INK_GOOD).x;
        assert_within(drawn, measure(cells, HALVES - 1 - half, INK_GOOD).x, 1e-9);
        assert_within(drawn, ROWS - spots[half + 1].y, width > 6 ? 0.3 : 0.5);
        if (drawn > 0) /* it is solid down to the floor */
            assert_within(measure(cells, half, INK_GOOD).y, ROWS - drawn / 2, 1e-9);
        if (drawn < before)
            fail_msg("a bell %g wide and %g high dips at %d", width, height, half);
        before = drawn;
    }
}

TEST(a_gaussian_is_a_symmetric_bell_with_one_peak)
{
    for (int set = 0; set < LENGTH(mosaics); set++)
        for (int width = 0; width < 8; width++)
            for (int height = 0; height < 8; height++)
                assert_bell(mosaics[set], 0.9 + 0.83 * width, 1.5 + 1.13 * height);
}

TEST(a_line_is_one_dot_thick_and_within_half_a_dot_of_the_truth)
{
    for (int set = 0; set < LENGTH(mosaics); set++)
        for (int turn = 0; turn < 12; turn++) {
            Canvas *canvas = begin(COLUMNS, ROWS, mosaics[set]);
            const double start = 0.37 + 0.8 * turn, slope = (9.3 - 1.5 * turn) / COLUMNS;
            /* In many pieces or in one. */
            Spot spots[300];
            const int count = turn % 2 ? 2 : LENGTH(spots);
            for (int i = 0; i < count; i++) {
                const double x = COLUMNS * i / (count - 1.0);
                spots[i] = (Spot){x, start + slope * x};
            }
            canvas_line(canvas, spots, count, INK_GOOD, turn % 3 ? STROKE_THIN : STROKE_SOLID);
            const Cell *cells = grid_finish(grid);
            for (int half = 0; half < HALVES; half++) {
                const Spot drawn = measure(cells, half, INK_GOOD);
                assert_within(drawn.x, canvas->is.dot.y, 1e-9);
                assert_within(drawn.y, start + slope * (half + 0.5) / DOTS_ACROSS,
                              canvas->is.dot.y / 2 + 1e-9);
            }
        }
}

TEST(a_dashed_line_is_made_of_strokes_along_it)
{
    static const struct {
        Spot from, to;
        uint32_t code;
    } cases[] = {{{0, 0}, {9, 8}, U'╲'},
                 {{9, 0}, {0, 8}, U'╱'},
                 {{0, 4.5}, {9, 4.5}, U'╌'},
                 {{4.5, 0}, {4.5, 9}, U'╎'}};
    for (int i = 0; i < LENGTH(cases); i++) {
        canvas_segment(begin(9, 9, GLYPHS_BLOCKS), cases[i].from, cases[i].to, INK_WALKER,
                       STROKE_DASHED);
        const Cell *cells = grid_finish(grid);
        int strokes = 0;
        for (const Cell *cell = cells; cell < cells + 81; cell++) {
            assert_true(cell->code == ' ' || cell->code == cases[i].code);
            strokes += cell->code != ' ';
        }
        assert_int_equal(strokes, 9);
    }
}

static void assert_even(const int *places, int count)
{
    assert_true(count >= 2);
    for (int i = 2; i < count; i++)
        assert_int_equal(places[i] - places[i - 1], places[1] - places[0]);
}

/* Each label is read back, and must stand within a cell of its value. */
static void assert_even_ticks(int columns, int rows, Axis axis)
{
    Canvas *canvas = begin(columns, rows, GLYPHS_BLOCKS);
    const Plot plot = plot_open(canvas, canvas->bounds, axis, axis);
    const Cell *cells = grid_finish(grid);
    int places[100], count = 0;
    for (int row = 0; row < rows - 1; row++) {
        char label[16] = "", *end = NULL;
        for (int column = 0; column < plot.area.x - 1; column++)
            label[column] = (char)cells[row * columns + column].code;
        const double value = strtod(label, &end);
        if (end > label) {
            assert_within(plot_spot(&plot, 0, value).y, row + 0.5, 0.51);
            places[count++] = row;
        }
    }
    assert_even(places, count);
    assert_true(plot.area.height >= 0.75 * (rows - 2));
    assert_true(plot.area.width >= 0.75 * (columns - plot.area.x));
    count = 0;
    for (int column = (int)plot.area.x; rows >= 9 && column < columns; column++)
        if (cells[(rows - 2) * columns + column].code != U'─')
            places[count++] = column;
    if (rows >= 9)
        assert_even(places, count);
}

TEST(ticks_are_evenly_spaced_at_every_size)
{
    const double ends[][2] = {{0, 1},   {-1, 1},    {0, 2.24}, {-2.2, 2.2},
                              {0, 125}, {2.5, 3.2}, {-12, 18}};
    for (int i = 0; i < LENGTH(ends); i++)
        for (int size = 0; size < 40; size++)
            assert_even_ticks(30 + 3 * size, 5 + size,
                              (Axis){ends[i][0], ends[i][1], SCALE_LINEAR, NULL});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mosaics_have_their_unicode_numbers),
        cmocka_unit_test(a_shaded_cell_parts_its_bright_dots_from_its_dark_ones),
        cmocka_unit_test(a_gaussian_is_a_symmetric_bell_with_one_peak),
        cmocka_unit_test(a_line_is_one_dot_thick_and_within_half_a_dot_of_the_truth),
        cmocka_unit_test(a_dashed_line_is_made_of_strokes_along_it),
        cmocka_unit_test(ticks_are_evenly_spaced_at_every_size),
    };
    Error error = {0};
    if (!theme_load(&theme, DEFAULT_THEME, &error))
        return 1;
    grid = grid_new();
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    grid_free(grid);
    return failed;
}

/* Numbers, text, axes and the cell grid. */
#include "tests/support/check.h"

#include "metastab/draw/csv.h"
#include "metastab/draw/format.h"
#include "metastab/draw/grid.h"
#include "metastab/draw/plot.h"

static Theme theme;
static Grid *grid;

static Canvas *begin(int columns, int rows, Glyphs glyphs)
{
    return grid_begin(grid, columns, rows, (GridStyle){&theme, DEPTH_NONE, glyphs});
}

static const char *picture(void)
{
    static char text[8192];
    FILE *out = fmemopen(text, sizeof text, "w");
    grid_finish(grid);
    grid_print(grid, out);
    fclose(out);
    return text;
}

TEST(numbers_keep_their_digits)
{
    static const struct {
        Label (*format)(double);
        double value;
        const char *text;
    } cases[] = {
        {format_number, 0.012, "0.0120"},
        {format_number, 12, "12.0"},
        {format_number, 99.96, "100"},
        {format_number, 4145.2, "4,145"},
        {format_number, 1.6e5, "1.60e5"},
        {format_number, 9.996e7, "1.00e8"},
        {format_number, -2.5e-9, "-2.50e-9"},
        {format_number, NAN, "–"},
        {format_count, 0, "0"},
        {format_count, 99999, "99,999"},
        {format_count, 1e5, "1.00e5"},
        {format_short, 2.7725887, "2.773"},
        {format_short, 0.2, "0.2"},
        {format_short, 6000, "6,000"},
        {format_short, 1e6, "1e6"},
        {format_whole, 1536151, "1,536,151"},
        {format_whole, -2003004, "-2,003,004"},
        {format_whole, 1.5e6, "1.5e6"},
        {format_whole, 1000250000, "1.00025e9"},
        {format_percent, 0, "0%"},
        {format_percent, 1e-9, "<0.1%"},
        {format_percent, 0.042, "4.2%"},
        {format_percent, 0.996, "99.6%"},
        {format_percent, 0.99999, ">99.9%"},
        {format_percent, 1, "100%"},
        {format_exp, 1000 * M_LN10 + M_LN2, "2.00e1000"},
        {format_duration, 0, "1.0 s"},
        {format_duration, 2 * M_LN10, "1.7 min"},
        {format_duration, 20 * M_LN10, "230 ages of the universe"},
    };
    for (int i = 0; i < LENGTH(cases); i++)
        assert_string_equal(cases[i].format(cases[i].value).text, cases[i].text);
}

TEST(wide_characters_and_escapes_keep_the_border_aligned)
{
    for (int width = 1; width < 16; width++) {
        Canvas *canvas = begin(20, 1, GLYPHS_BLOCKS);
        const int used = canvas_text_within(canvas, (Spot){0, 0}, width, INK_TEXT, TEXT_PLAIN,
                                            "温度\x1b[2J\xffé井戸");
        assert_in_range(used, 1, width);
        canvas_text(canvas, (Spot){width, 0}, INK_TEXT, TEXT_PLAIN, "|");
        char row[128];
        snprintf(row, sizeof row, "%.*s", (int)strcspn(picture(), "|"), picture());
        assert_int_equal(text_columns(row), width);
        assert_null(strchr(row, '\x1b'));
    }
}

TEST(overwriting_half_of_a_wide_character_removes_it)
{
    Canvas *canvas = begin(5, 1, GLYPHS_BLOCKS);
    canvas_text(canvas, (Spot){0, 0}, INK_TEXT, TEXT_PLAIN, "温度計");
    assert_string_equal(picture(), "温度\n");
    canvas_text(canvas, (Spot){1, 0}, INK_TEXT, TEXT_PLAIN, "ab");
    assert_string_equal(picture(), " ab\n");
}

TEST(paragraphs_wrap_at_spaces_and_newlines)
{
    const Box box = {0, 0, 7, 6};
    const int rows = canvas_paragraph(begin(7, 6, GLYPHS_BLOCKS), box, INK_TEXT, TEXT_PLAIN,
                                      "one two three\n\nmetastable");
    assert_int_equal(rows, 5);
    assert_string_equal(picture(), "one two\nthree\n\nmetasta\nble\n\n");
}

TEST(an_item_wraps_under_its_own_text)
{
    canvas_paragraph(begin(12, 5, GLYPHS_BLOCKS), (Box){0, 0, 12, 5}, INK_TEXT, TEXT_PLAIN,
                     "1. one two three\n   • four five\nsix");
    assert_string_equal(picture(), "1. one two\n   three\n   • four\n     five\nsix\n");
}

TEST(a_mark_stays_with_its_character_and_goes_with_it)
{
    Canvas *canvas = begin(4, 1, GLYPHS_BLOCKS);
    canvas_text(canvas, (Spot){-1, 0}, INK_TEXT, TEXT_PLAIN,
                "a\u0302R\u0302温\u0304b\u200Fc\u0302");
    assert_string_equal(picture(), "R\u0302温\u0304b\n");
    canvas_text(canvas, (Spot){0, 0}, INK_TEXT, TEXT_PLAIN, "xy");
    assert_string_equal(picture(), "xy b\n");
}

TEST(a_wrapped_number_begins_no_item)
{
    canvas_paragraph(begin(9, 3, GLYPHS_BLOCKS), (Box){0, 0, 9, 3}, INK_TEXT, TEXT_PLAIN,
                     "Theorem 2. It is so");
    assert_string_equal(picture(), "Theorem\n2. It is\nso\n");
}

TEST(bars_end_on_eighths)
{
    Canvas *canvas = begin(8, 2, GLYPHS_BLOCKS);
    const Plot plot = plot_open(canvas, canvas->bounds, (Axis){0, 8, SCALE_BARE, NULL},
                                (Axis){0, 16, SCALE_BARE, NULL});
    const double heights[] = {0, 1, 4, 8, 11, 16, INFINITY, NAN};
    for (int i = 0; i < LENGTH(heights); i++)
        plot_area(&plot, (Spot[]){{i, heights[i]}, {i + 1, heights[i]}}, 2, INK_TEXT);
    assert_string_equal(picture(), "    ▃██\n ▁▄████\n");
}

TEST(a_line_has_a_form_in_each_set_of_glyphs)
{
    static const char *const pictures[] = {
        [GLYPHS_BLOCKS] = "▚\n ▚\n", [GLYPHS_BRAILLE] = "⢣\n ⢣\n", [GLYPHS_ASCII] = "\\\n \\\n"};
    for (int glyphs = 0; glyphs < LENGTH(pictures); glyphs++) {
        if (!pictures[glyphs])
            continue;
        canvas_segment(begin(2, 2, (Glyphs)glyphs), (Spot){-50, -50}, (Spot){1e6, 1e6}, INK_TEXT,
                       STROKE_SOLID);
        assert_string_equal(picture(), pictures[glyphs]);
    }
}

TEST(axes_have_round_ticks)
{
    Canvas *canvas = begin(30, 9, GLYPHS_BLOCKS);
    plot_open(canvas, canvas->bounds, (Axis){-0.3, 2.2, SCALE_LINEAR, "x"},
              (Axis){-12, 0, SCALE_DECADES, NULL});
    assert_string_equal(picture(), "    1╮\n"
                                   "     │\n"
                                   "     │\n"
                                   "     │\n"
                                   "     │\n"
                                   "1e-10┤\n"
                                   "     │\n"
                                   "     ╰──┬─────────┬─────────┬─\n"
                                   "x       0         1         2\n");
    const Axis axis = axis_rounded((Axis){0.13, 87, SCALE_LINEAR, NULL});
    assert_within(axis.low, 0, 0);
    assert_within(axis.high, 100, 0);
}

TEST(an_empty_range_still_gives_finite_places)
{
    const double ends[][2] = {{0, 0}, {5, 5}, {NAN, 1}, {0, INFINITY}, {-1e300, 1e300}};
    for (int i = 0; i < LENGTH(ends); i++) {
        Canvas *canvas = begin(30, 9, GLYPHS_BLOCKS);
        const Axis axis = {ends[i][0], ends[i][1], SCALE_LINEAR, NULL};
        const Plot plot = plot_open(canvas, canvas->bounds, axis, axis_rounded(axis));
        const Spot spot = plot_spot(&plot, 1, 1);
        assert_true(isfinite(spot.x) && isfinite(spot.y));
        assert_null(strstr(picture(), "n"));
    }
}

TEST(large_digits_grow_with_their_box)
{
    Canvas *canvas = begin(7, 3, GLYPHS_BLOCKS);
    canvas_large_text(canvas, canvas->bounds, "42", INK_TEXT);
    assert_string_equal(picture(), "█ █ ▀▀█\n▀▀█ █▀▀\n  ▀ ▀▀▀\n");
    canvas = begin(6, 5, GLYPHS_ASCII);
    canvas_large_text(canvas, canvas->bounds, "7", INK_TEXT);
    assert_string_equal(picture(), "######\n    ##\n    ##\n    ##\n    ##\n");
    canvas = begin(4, 1, GLYPHS_BLOCKS);
    canvas_large_text(canvas, canvas->bounds, "42", INK_TEXT);
    assert_string_equal(picture(), " 42\n");
}

TEST(ascii_spells_symbols_with_letters)
{
    canvas_text(begin(12, 1, GLYPHS_ASCII), (Spot){0, 0}, INK_TEXT, TEXT_PLAIN, "β→σ² é 温.");
    assert_string_equal(picture(), "b>s2 e ? .\n");
}

TEST(a_table_gets_the_data_and_not_the_picture)
{
    char text[256];
    FILE *out = fmemopen(text, sizeof text, "w");
    CsvCanvas table;
    csv_begin(&table, out, 40, 10);
    table.panel = "demo";
    table.chain = 2;
    const Axis axis = {0, 1, SCALE_LINEAR, NULL};
    const Plot plot = plot_open(&table.canvas, table.canvas.bounds, axis, axis);
    plot_curve(&plot, (Series){"a \"b\", c", EXACT}, (const Spot[]){{0.5, 7}, {1, NAN}}, 2,
               INK_TEXT, STROKE_SOLID);
    fclose(out);
    assert_string_equal(text, "panel,chain,series,provenance,x,y,value\n"
                              "demo,2,\"a \"\"b\"\", c\",exact,0.5,7,\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_keep_their_digits),
        cmocka_unit_test(wide_characters_and_escapes_keep_the_border_aligned),
        cmocka_unit_test(overwriting_half_of_a_wide_character_removes_it),
        cmocka_unit_test(paragraphs_wrap_at_spaces_and_newlines),
        cmocka_unit_test(an_item_wraps_under_its_own_text),
        cmocka_unit_test(a_mark_stays_with_its_character_and_goes_with_it),
        cmocka_unit_test(a_wrapped_number_begins_no_item),
        cmocka_unit_test(bars_end_on_eighths),
        cmocka_unit_test(a_line_has_a_form_in_each_set_of_glyphs),
        cmocka_unit_test(axes_have_round_ticks),
        cmocka_unit_test(an_empty_range_still_gives_finite_places),
        cmocka_unit_test(large_digits_grow_with_their_box),
        cmocka_unit_test(ascii_spells_symbols_with_letters),
        cmocka_unit_test(a_table_gets_the_data_and_not_the_picture),
    };
    grid = grid_new();
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    grid_free(grid);
    return failed;
}

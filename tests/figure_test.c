#include "scratch.h"

#include "metastab/draw/figure.h"

static const char settings[] = "beta = 2.9 # β </desc> & (more\nseed = 18446744073709551615";
static Error error;

enum { GROUND = 0x102030, BAR = 0xff0000, LEFT = 0x00ff00, WORDS = 0xffffff };
static const Theme theme = {
    .colour = {[INK_BACKGROUND] = GROUND, [INK_BAD] = BAR, [INK_GOOD] = LEFT, [INK_TEXT] = WORDS}};

static Ink left_of_a_line(const void *context __attribute__((unused)), Spot spot)
{
    return spot.x < 45.25 ? INK_GOOD : INK_NONE;
}

static void draw(Canvas *canvas, const void *context __attribute__((unused)))
{
    const Box whole = canvas_clip(canvas, (Box){0, 0, 20, 4});
    canvas_fill(canvas, (Box){10, 2, 1e300, 1e300}, INK_BAD);
    canvas_segment(canvas, (Spot){0, 1}, (Spot){1e300, 1}, INK_TEXT, STROKE_SOLID);
    canvas->clip = whole;
    canvas_shade(canvas, (Box){40, 0, 10, 4}, left_of_a_line, NULL);
    canvas_shade(canvas, (Box){400, 0, 10, 4}, left_of_a_line, NULL);
    canvas_text(canvas, (Spot){0, 10}, INK_TEXT, TEXT_PLAIN, "熱\033<b>█");
    canvas_large_text(canvas, (Box){0, 20, 0, 0}, "", INK_TEXT);
    canvas_marker(canvas, (Spot){60, 20}, MARKER_DIAMOND, INK_BAD);
    canvas_frame(canvas, (Box){70, 20, 1, 1}, INK_TEXT, true);
}

static const Figure figure = {
    .columns = 80, .rows = 24, .theme = &theme, .settings = settings, .draw = draw};

TEST(the_ending_must_name_a_format)
{
    assert_true(figure_is_named("a.b/Slide.PNG"));
    assert_false(figure_is_named("a.png/slide"));
    assert_false(figure_write(&figure, "slide.jpg", &error));
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    assert_contains(error.message, ".png, .svg or .pdf");
}

#ifdef HAVE_CAIRO
#include <cairo.h>

static void assert_holds(const char *path, const char *text)
{
    size_t size = 0;
    const char *bytes = scratch_read(path, &size);
    if (!memmem(bytes, size, text, strlen(text)))
        fail_msg("'%s' is not in %s", text, path);
}

/* The margin is one column wide. */
static Rgb colour_at(cairo_surface_t *image, double column, double row)
{
    const double scale = cairo_image_surface_get_width(image) / (figure.columns + 2.0);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
    const int stride = cairo_image_surface_get_stride(image) / (int)sizeof *pixels;
    return pixels[(int)((1 + row * CELL_ASPECT) * scale) * stride + (int)((1 + column) * scale)] &
           0xffffff;
}

TEST(a_png_fills_a_slide_and_has_each_mark_in_its_place)
{
    assert_true(figure_write(&figure, "slide.png", &error));
    cairo_surface_t *image = cairo_image_surface_create_from_png("slide.png");
    assert_int_equal(cairo_image_surface_get_width(image), 1968);
    assert_int_equal(cairo_image_surface_get_height(image), 1200);
    const struct {
        double column, row;
        Rgb colour;
    } marks[] = {
        {9.9, 3, GROUND}, {10.1, 3, BAR},  {19.9, 3.9, BAR}, {20.1, 3, GROUND}, {15, 4.1, GROUND},
        {19, 1, WORDS},   {21, 1, GROUND}, {45.2, 1, LEFT},  {45.3, 1, GROUND}, {60, 20, BAR},
    };
    for (int i = 0; i < LENGTH(marks); i++)
        assert_int_equal(colour_at(image, marks[i].column, marks[i].row), marks[i].colour);
    cairo_surface_destroy(image);
}

TEST(each_format_carries_the_settings_as_text)
{
    Figure plain = figure;
    plain.settings = "seed = 7";
    assert_true(figure_write(&figure, "slide.png", &error));
    assert_holds("slide.png", settings);
    assert_true(figure_write(&figure, "slide.svg", &error));
    assert_holds("slide.svg", "<desc>beta = 2.9 # β &#60;/desc&#62; &#38; (more\nseed = 1844");
    assert_true(figure_write(&figure, "slide.pdf", &error));
    assert_holds("slide.pdf", "%%EOF");
    /* The chunk's CRC-32, from zlib. */
    assert_true(figure_write(&plain, "slide.png", &error));
    assert_holds("slide.png", "seed = 7\025\074\326\153");
}

TEST(an_unwritable_path_is_known_beforehand)
{
    assert_true(figure_check("fine.pdf", &error));
    assert_int_not_equal(access("fine.pdf", F_OK), 0);
    assert_false(figure_check("nowhere/slide.pdf", &error));
    assert_contains(error.message, "its folder does not exist");
}
#else
TEST(a_build_without_cairo_says_what_to_install)
{
    assert_false(figure_write(&figure, "slide.png", &error));
    assert_contains(error.message, "libcairo2-dev");
    assert_int_not_equal(access("slide.png", F_OK), 0);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ending_must_name_a_format),
#ifdef HAVE_CAIRO
        cmocka_unit_test(a_png_fills_a_slide_and_has_each_mark_in_its_place),
        cmocka_unit_test(each_format_carries_the_settings_as_text),
        cmocka_unit_test(an_unwritable_path_is_known_beforehand),
#else
        cmocka_unit_test(a_build_without_cairo_says_what_to_install),
#endif
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}

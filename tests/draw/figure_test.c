#include "tests/support/scratch.h"

#include "metastab/draw/figure.h"

static const char settings[] = "beta = 2.9 # β </desc> & (more\nseed = 18446744073709551615";
static Error error;

enum { GROUND = 0x102030, BAR = 0xff0000, LEFT = 0x00ff00, WORDS = 0xffffff };
static const Theme theme = {
    .colour = {[INK_BACKGROUND] = GROUND, [INK_BAD] = BAR, [INK_GOOD] = LEFT, [INK_TEXT] = WORDS}};

static void left_of_a_line(const void *context, Spot first, double pitch, int count, uint8_t *inks)
{
    (void)context;
    for (int i = 0; i < count; i++)
        inks[i] = first.x + i * pitch < 45.25 ? INK_GOOD : INK_NONE;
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
#include <glob.h>
#include <utf8proc.h>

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

static void draw_text(Canvas *canvas, const void *text)
{
    canvas_text(canvas, (Spot){0, 0}, INK_TEXT, TEXT_PLAIN, "%s", (const char *)text);
}

TEST(the_longest_and_the_smallest_figures_can_be_drawn)
{
    static const int sizes[][2] = {{1, 1}, {1, 500}, {20, 500}, {1000, 1}};
    static const char *const paths[] = {"size.png", "size.svg", "size.pdf"};
    for (int i = 0; i < LENGTH(sizes); i++)
        for (int format = 0; format < LENGTH(paths); format++) {
            const Figure sized = {sizes[i][0], sizes[i][1], &theme, "", draw_text, "a"};
            if (!figure_write(&sized, paths[format], &error))
                fail_msg("%dx%d: %s", sized.columns, sized.rows, error.message);
        }
}

static bool look_alike(const char *first, const char *second)
{
    static char kept[1 << 16];
    size_t kept_size = 0, size = 0;
    assert_true(figure_write(&(Figure){1, 1, &theme, "", draw_text, first}, "a.png", &error));
    const char *bytes = scratch_read("a.png", &kept_size);
    memcpy(kept, bytes, kept_size);
    assert_true(figure_write(&(Figure){1, 1, &theme, "", draw_text, second}, "a.png", &error));
    bytes = scratch_read("a.png", &size);
    return size == kept_size && memcmp(kept, bytes, size) == 0;
}

static void assert_symbols_show(const char *path)
{
    static const char unassigned[] = "\U000F0000";
    static bool seen[0x10000];
    char *text = strdup(scratch_read(path, NULL));
    utf8proc_int32_t code = 0;
    for (const char *at = text; *at;) {
        char symbol[8] = "";
        const utf8proc_ssize_t bytes = utf8proc_iterate((const uint8_t *)at, -1, &code);
        assert_true(bytes > 0 && code < LENGTH(seen));
        memcpy(symbol, at, (size_t)bytes);
        at += bytes;
        if (bytes > 1 && !seen[code] && text_columns(symbol) == 1 &&
            (look_alike(symbol, unassigned) || look_alike(symbol, " ")))
            fail_msg("%s, of %s, does not show in a figure", symbol, path);
        seen[code] = true;
    }
    free(text);
}

TEST(our_own_symbols_need_no_font)
{
    static const char *const places[] = {"lessons/*.md",      "lessons/*/*.md", "src/panel/*.c",
                                         "src/panel/*/*.c",   "src/app/*.c",    "src/scene/*.c",
                                         "src/scene/*/*.c",   "src/lesson/*.c", "src/lesson/*/*.c",
                                         "src/draw/format.c", "src/draw/plot.c"};
    assert_true(look_alike("\U000F0000", "\U000F0001"));
    assert_false(look_alike("▶", ">") || look_alike("╵", "'") || look_alike("β", "b"));
    assert_false(look_alike("x\u0302", "x"));
    for (int i = 0; i < LENGTH(places); i++) {
        char pattern[PATH_MAX];
        snprintf(pattern, sizeof pattern, "%s/%s", getenv("SOURCE"), places[i]);
        glob_t found;
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (size_t file = 0; file < found.gl_pathc; file++)
            assert_symbols_show(found.gl_pathv[file]);
        globfree(&found);
    }
}

TEST(a_pdf_holds_no_date)
{
    size_t size = 0;
    assert_true(figure_write(&figure, "slide.pdf", &error));
    const char *bytes = scratch_read("slide.pdf", &size);
    assert_null(memmem(bytes, size, "Date", strlen("Date")));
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

/* As a host without any font, so that no result depends on this one's. */
static int enter(void **state)
{
    FILE *fonts = scratch_enter(state) == 0 ? fopen("fonts.conf", "w") : NULL;
    char path[PATH_MAX];
    return !fonts || fputs("<fontconfig/>\n", fonts) < 0 || fclose(fonts) != 0 ||
           !realpath("fonts.conf", path) || setenv("FONTCONFIG_FILE", path, true) != 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ending_must_name_a_format),
#ifdef HAVE_CAIRO
        cmocka_unit_test(a_png_fills_a_slide_and_has_each_mark_in_its_place),
        cmocka_unit_test(each_format_carries_the_settings_as_text),
        cmocka_unit_test(the_longest_and_the_smallest_figures_can_be_drawn),
        cmocka_unit_test(our_own_symbols_need_no_font),
        cmocka_unit_test(a_pdf_holds_no_date),
        cmocka_unit_test(an_unwritable_path_is_known_beforehand),
#else
        cmocka_unit_test(a_build_without_cairo_says_what_to_install),
#endif
    };
    return cmocka_run_group_tests(tests, enter, scratch_leave);
}

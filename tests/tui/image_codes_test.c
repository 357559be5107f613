/* From the canvas through each code and back. */
#include "tests/support/check.h"
#include "tests/support/seed.h"

#include "metastab/base/system.h"
#include "metastab/base/text.h"
#include "metastab/tui/image_codes.h"
#include "tests/support/decoders.h"

static Decoded through_sixel(Image image)
{
    TextBuffer code;
    sixel_write(text_open(&code), image);
    char *bytes = text_close(&code);
    assert_memory_equal(bytes, "\033P", 2);
    assert_string_equal(bytes + code.size - 2, "\033\\");
    bytes[code.size - 2] = '\0';
    const Decoded decoded = decode_sixel(bytes + 2);
    free(bytes);
    return decoded;
}

static Decoded through_kitty(Image image)
{
    TextBuffer code, payload;
    kitty_write(text_open(&code), image, 7, 3, 2);
    char *bytes = text_close(&code);
    FILE *joined = text_open(&payload);
    for (const char *chunk = bytes, *end; *chunk; chunk = end + 2) {
        const char *start = strchr(chunk, ';') + 1;
        end = strstr(start, "\033\\");
        assert_in_range(end - start, 1, 4096);
        assert_memory_equal(start - 4, end[2] ? "m=1;" : "m=0;", 4);
        fwrite(start, 1, (size_t)(end - start), joined);
    }
    const Decoded decoded = decode_base64_png(text_close(&payload));
    free(payload.bytes);
    free(bytes);
    return decoded;
}

/* A whole percent is 2.55 of 255, so a sixel's colour can be 1 off. */
static void assert_comes_back(Image image)
{
    const Decoded decoded[] = {through_kitty(image), through_sixel(image)};
    for (int code = 0; code < LENGTH(decoded); code++) {
        assert_int_equal(decoded[code].width, image.width);
        assert_int_equal(decoded[code].height, image.height);
        for (int i = 0; i < image.width * image.height; i++)
            assert_in_range(rgb_difference(decoded[code].pixels[i], image.colours[image.pixels[i]]),
                            0, code);
        free(decoded[code].pixels);
    }
}

TEST(random_images_come_back_from_both_codes)
{
    gsl_rng *rng = seeded_random(0);
    for (int round = 0; round < 60; round++) {
        const int width =
            round ? 1 + (int)gsl_rng_uniform_int(rng, round % 5 ? 40 : 400) : MOST_IMAGE_SIDE;
        const int height = round ? 1 + (int)gsl_rng_uniform_int(rng, 50) : 13;
        const int count = round % 4 ? 1 + (int)gsl_rng_uniform_int(rng, 9) : MAX_SWATCHES;
        const double flatness = (const double[]){0, 0.7, 0.99}[round % 3];
        Rgb colours[MAX_SWATCHES];
        for (int i = 0; i < count; i++)
            colours[i] = (Rgb)gsl_rng_uniform_int(rng, 1 << 24);
        uint8_t *pixels = allocate((size_t)width * height, 1);
        for (int i = 1; i < width * height; i++)
            pixels[i] = gsl_rng_uniform(rng) < flatness
                            ? pixels[i - 1]
                            : (uint8_t)gsl_rng_uniform_int(rng, (unsigned long)count);
        assert_comes_back((Image){width, height, pixels, count, colours});
        free(pixels);
    }
    gsl_rng_free(rng);
}

static Theme ramp_theme(void)
{
    Theme theme = {0};
    for (int ink = 0; ink < INK_COUNT; ink++)
        theme.colour[ink] = (Rgb)(2 * ink << 16 | (ink * 37 & 255) << 8 | (255 - 2 * ink));
    return theme;
}

TEST(every_ink_keeps_its_colour_and_only_changed_blocks_differ)
{
    const Theme theme = ramp_theme();
    const CellSize cell = {7, 15};
    const CellBlock all = {0, 0, INK_COUNT, 2}, upper = {0, 0, INK_COUNT, 1},
                    lower = {0, 1, INK_COUNT, 1};
    Raster *raster = raster_new();
    Canvas *canvas =
        raster_begin(raster, INK_COUNT, 2, cell, (GridStyle){&theme, DEPTH_DIRECT, GLYPHS_AUTO});
    assert_within(canvas->is.aspect, 15.0 / 7, 1e-12);
    for (Ink ink = INK_BACKGROUND; ink < INK_COUNT; ink++)
        canvas_fill(canvas, (Box){ink, 0, 1, 2}, ink);
    const Image image = raster_take(raster, all);
    for (int x = cell.width; x < image.width; x++)
        assert_int_equal(image.colours[image.pixels[x]], theme.colour[x / cell.width]);
    assert_false(raster_has_changed(raster, all));
    canvas_text(canvas, (Spot){20, 1}, INK_TEXT, TEXT_PLAIN, "one");
    assert_false(raster_has_changed(raster, upper));
    assert_true(raster_has_changed(raster, lower));
    assert_comes_back(raster_take(raster, lower));
    raster_free(raster);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_images_come_back_from_both_codes),
        cmocka_unit_test(every_ink_keeps_its_colour_and_only_changed_blocks_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Every built-in theme is legible and ordered, at each depth of colour. */
#include "tests/support/check.h"

#include "metastab/draw/embedded.h"
#include "metastab/draw/palette.h"
#include "metastab/scene/themes.h"

/* The theme as it is, or as a terminal of 256 colours shows it. */
static Theme shown(const char *name, bool indexed)
{
    Theme theme = {0};
    Error error = {0};
    if (!theme_load(&theme, name, &error))
        fail_msg("%s", error.message);
    Palette palette = {0};
    palette_update(&palette, &theme, DEPTH_256);
    for (int ink = 0; ink < INK_COUNT && indexed && !palette.textured; ink++)
        theme.colour[ink] = palette_indexed_colour(palette.colour[ink]);
    return theme;
}

static void assert_legible(const char *name, const Theme *theme, int ink, int ground)
{
    const double contrast = rgb_contrast(theme->colour[ink], theme->colour[ground]);
    if (contrast < 4.5)
        fail_msg("%s: %06x on %06x has a contrast of %.2f", name, theme->colour[ink],
                 theme->colour[ground], contrast);
}

TEST(contrast_follows_wcag)
{
    assert_close(rgb_contrast(0x000000, 0xffffff), 21, 1e-9);
    assert_within(rgb_contrast(0xffffff, 0x767676), 4.54, 0.005);
}

TEST(all_text_has_a_contrast_of_four_and_a_half)
{
    for (const EmbeddedFile *file = embedded_themes; file->name; file++)
        for (int indexed = 0; indexed < 2; indexed++) {
            const Theme theme = shown(file->name, indexed);
            for (int ink = INK_TEXT; ink < INK_WELL; ink++) {
                assert_legible(file->name, &theme, ink, INK_BACKGROUND);
                assert_legible(file->name, &theme, ink, INK_SURFACE);
            }
            for (int well = 0; well < WELL_COLOURS; well++)
                assert_legible(file->name, &theme, ink_well(well), INK_BACKGROUND);
            for (int shade = 0; shade < HEAT_SHADES; shade++)
                assert_legible(file->name, &theme, INK_HEAT + shade, INK_BACKGROUND);
        }
}

TEST(denser_shades_stand_out_more)
{
    for (const EmbeddedFile *file = embedded_themes; file->name; file++)
        for (int indexed = 0; indexed < 2; indexed++) {
            const Theme theme = shown(file->name, indexed);
            const double ground = rgb_oklab(theme.colour[INK_BACKGROUND]).lightness;
            double before = 0.02;
            for (int shade = 0; shade < DENSITY_SHADES; shade++) {
                const double depth =
                    fabs(rgb_oklab(theme.colour[INK_DENSITY + shade]).lightness - ground);
                if (depth < before || (depth == before && !indexed))
                    fail_msg("%s: shade %d is out of order", file->name, shade);
                before = depth;
            }
            assert_true(before > 0.45);
        }
}

static const struct {
    const char *name;
    int first, count;
} ramps[] = {
    {"density", INK_DENSITY, DENSITY_SHADES},
    {"negative", INK_SIGNED, SIGNED_SHADES / 2},
    {"positive", INK_SIGNED + SIGNED_SHADES / 2 + 1, SIGNED_SHADES / 2},
    {"heat", INK_HEAT, HEAT_SHADES},
};

TEST(every_ramp_is_ordered_in_grey)
{
    for (const EmbeddedFile *file = embedded_themes; file->name; file++)
        for (int i = 0; i < 2 * LENGTH(ramps); i++) {
            const Theme theme = shown(file->name, i % 2);
            const Rgb *shades = &theme.colour[ramps[i / 2].first];
            const int last = ramps[i / 2].count - 1;
            const double rise = rgb_luminance(shades[last]) - rgb_luminance(shades[0]);
            for (int shade = 0; shade < last; shade++)
                if (rise * (rgb_luminance(shades[shade + 1]) - rgb_luminance(shades[shade])) < 0)
                    fail_msg("%s: %s turns back at shade %d", file->name, ramps[i / 2].name, shade);
            assert_true(rgb_contrast(shades[0], shades[last]) > 1.5);
        }
}

/* Whatever the terminal's palette, a fuller character then stands out more. */
TEST(a_ramp_of_characters_has_one_colour)
{
    for (const EmbeddedFile *file = embedded_themes; file->name; file++)
        for (ColourDepth depth = DEPTH_8; depth <= DEPTH_DIRECT; depth++) {
            const Theme theme = shown(file->name, false);
            Palette palette = {0};
            palette_update(&palette, &theme, depth);
            for (int i = 0; palette.textured && ramps[i].first != INK_HEAT; i++)
                for (int shade = 1; shade < ramps[i].count; shade++)
                    assert_int_equal(palette.colour[ramps[i].first + shade],
                                     palette.colour[ramps[i].first]);
        }
}

TEST(few_colours_never_put_an_ink_on_itself)
{
    for (const EmbeddedFile *file = embedded_themes; file->name; file++)
        for (ColourDepth depth = DEPTH_8; depth <= DEPTH_16; depth++) {
            const Theme theme = shown(file->name, false);
            Palette palette = {0};
            palette_update(&palette, &theme, depth);
            assert_true(palette.textured);
            for (int ink = INK_FAINT; ink < INK_COUNT; ink++) {
                const CellColour colour = palette.colour[ink];
                assert_true(colour < (depth == DEPTH_8 ? 8 : 16));
                assert_true(colour == COLOUR_DEFAULT || colour != palette.colour[INK_BACKGROUND]);
            }
            assert_int_equal(palette.colour[INK_BACKGROUND] == COLOUR_DEFAULT,
                             theme.terminal_colours);
        }
}

static double apart(const Theme *theme, int a, int b)
{
    const Oklab p = rgb_oklab(theme->colour[a]), q = rgb_oklab(theme->colour[b]);
    return hypot(p.lightness - q.lightness, hypot(p.a - q.a, p.b - q.b));
}

TEST(inks_that_meet_in_a_plot_are_told_apart)
{
    for (const EmbeddedFile *file = embedded_themes; file->name; file++)
        for (int indexed = 0; indexed < 2; indexed++) {
            const Theme theme = shown(file->name, indexed);
            const int pairs[][2] = {{INK_GHOST, INK_BACKGROUND},  {INK_GHOST, ink_well(0)},
                                    {INK_PALE_WELL, ink_well(0)}, {INK_PALE_WELL + 1, ink_well(1)},
                                    {INK_GHOST, ink_well(1)},     {INK_EXACT, INK_ASYMPTOTIC},
                                    {INK_EXACT, INK_BAD},         {INK_ASYMPTOTIC, INK_BAD}};
            /* In grey the last three differ by their strokes and labels. */
            for (int i = 0; i < LENGTH(pairs) - 3 * theme.grey; i++)
                if (apart(&theme, pairs[i][0], pairs[i][1]) < 0.11)
                    fail_msg("%s: pair %d is only %.2f apart", file->name, i,
                             apart(&theme, pairs[i][0], pairs[i][1]));
        }
}

TEST(colours_are_read_as_people_write_them)
{
    static const char *const spellings[] = {
        "#0072B2 #ffaa00",         "#0072b2,#FA0",     "[\"#0072B2\", \"#ffaa00\"]",
        "c('#0072B2', '#ffaa00')", "“#0072B2” ffaa00", "#0072B2 #ffaa00 # blue, then orange"};
    for (int i = 0; i < LENGTH(spellings); i++) {
        Theme theme = {0};
        Error error = {0};
        assert_true(theme_set(&theme, "Chains", spellings[i], &error));
        for (int chain = 0; chain < MAX_CHAINS; chain++)
            assert_int_equal(theme.colour[ink_chain(chain)], chain % 2 ? 0xffaa00 : 0x0072b2);
    }
}

TEST(a_bad_line_names_its_cause_and_changes_nothing)
{
    static const char *const cases[][3] = {
        {"backgroud", "#000", "background"}, {"text", "#12345", "not a colour"},
        {"text", "#000 #111", "at most 1"},  {"density", "#000", "at least two"},
        {"wells", "", "needs a colour"},     {"colours", "gray", "grey"},
    };
    const Theme before = shown(DEFAULT_THEME, false);
    for (int i = 0; i < LENGTH(cases); i++) {
        Theme theme = before;
        Error error = {0};
        assert_false(theme_set(&theme, cases[i][0], cases[i][1], &error));
        assert_contains(error.message, cases[i][2]);
        assert_memory_equal(theme.colour, before.colour, sizeof theme.colour);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contrast_follows_wcag),
        cmocka_unit_test(all_text_has_a_contrast_of_four_and_a_half),
        cmocka_unit_test(denser_shades_stand_out_more),
        cmocka_unit_test(every_ramp_is_ordered_in_grey),
        cmocka_unit_test(a_ramp_of_characters_has_one_colour),
        cmocka_unit_test(few_colours_never_put_an_ink_on_itself),
        cmocka_unit_test(inks_that_meet_in_a_plot_are_told_apart),
        cmocka_unit_test(colours_are_read_as_people_write_them),
        cmocka_unit_test(a_bad_line_names_its_cause_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

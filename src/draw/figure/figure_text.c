#include "sheet.h"

#include "metastab/draw/grid.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

enum { MISSING_GLYPH = 0, CHARACTER_BYTES = 4 };

static const char usual_family[] = "monospace", spare_family[] = "DejaVu Sans Mono";
static const double accent_gap = 0.1; /* columns' widths */

static void use_font(cairo_t *cairo, const char *family, Lettering lettering)
{
    cairo_select_font_face(cairo, family, CAIRO_FONT_SLANT_NORMAL,
                           lettering.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, lettering.size);
}

cairo_text_extents_t figure_digit_extents(cairo_t *cairo, Lettering lettering)
{
    cairo_text_extents_t digit;
    use_font(cairo, usual_family, lettering);
    cairo_text_extents(cairo, "0", &digit);
    return digit;
}

/* Unhinted, so that the three formats agree. */
double figure_fit_font(cairo_t *cairo, double column)
{
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    const double advance = figure_digit_extents(cairo, (Lettering){.size = column}).x_advance;
    return advance > 0 ? column * column / advance : column;
}

/* Glyphs of one font are shown together, which keeps a PDF small and its words whole. */
enum { RUN_GLYPHS = 128 };
typedef struct {
    cairo_t *cairo;
    Lettering lettering;
    int count;
    cairo_glyph_t glyph[RUN_GLYPHS];
    double base_top, base_width; /* of the glyph that a combining mark would go on */
} GlyphRun;

static void show_run(GlyphRun *run)
{
    cairo_show_glyphs(run->cairo, run->glyph, run->count);
    run->count = 0;
}

/* Fonts disagree on where a combining mark's origin is, and set a hat for a small letter. */
static void add_glyph(GlyphRun *run, cairo_glyph_t glyph, double width)
{
    if (run->count == RUN_GLYPHS)
        show_run(run);
    cairo_text_extents_t ink;
    cairo_glyph_extents(run->cairo, &glyph, 1, &ink);
    if (width > 0) {
        run->base_top = ink.y_bearing;
        run->base_width = width;
    } else {
        const double bottom = ink.y_bearing + ink.height, column = run->lettering.column;
        glyph.x -= (run->base_width + ink.width) / 2 + ink.x_bearing;
        if (bottom < -column / 2)
            glyph.y += fmin(0, run->base_top - accent_gap * column - bottom);
    }
    run->glyph[run->count++] = glyph;
}

/* False if the present font lacks it. */
static bool add_from_font(GlyphRun *run, Spot at, const char *character, double width)
{
    cairo_glyph_t *glyphs = NULL;
    int count = 0;
    cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(run->cairo), at.x, at.y, character, -1,
                                     &glyphs, &count, NULL, NULL, NULL);
    const bool found = count > 0 && glyphs->index != MISSING_GLYPH;
    if (found)
        add_glyph(run, *glyphs, width);
    cairo_glyph_free(glyphs);
    return found;
}

static bool show_from_spare_font(GlyphRun *run, Spot at, const char *character, double width)
{
    show_run(run);
    use_font(run->cairo, spare_family, run->lettering);
    const bool found = add_from_font(run, at, character, width);
    show_run(run);
    use_font(run->cairo, usual_family, run->lettering);
    return found;
}

static void add_character(GlyphRun *run, Spot at, const char *character, uint32_t code,
                          double width)
{
    const Spot cell = width > 0 ? at : (Spot){at.x - run->base_width, at.y + run->base_top};
    if (add_from_font(run, at, character, width) ||
        show_from_spare_font(run, at, character, width) ||
        figure_draw_symbol(run->cairo, cell, run->lettering.column, code, run->lettering.bold) ||
        width == 0)
        return;
    const char likeness[] = {(char)ascii_likeness(code), '\0'};
    if (*likeness == '?' || !add_from_font(run, at, likeness, width))
        add_glyph(run, (cairo_glyph_t){MISSING_GLYPH, at.x, at.y}, width);
}

void figure_show_text(cairo_t *cairo, Spot origin, Lettering lettering, const char *text)
{
    GlyphRun run = {.cairo = cairo, .lettering = lettering};
    use_font(cairo, usual_family, lettering);
    while (*text) {
        utf8proc_int32_t code = 0;
        char character[CHARACTER_BYTES + 1] = "";
        const utf8proc_ssize_t bytes = utf8proc_iterate((const uint8_t *)text, -1, &code);
        if (bytes < 0)
            break;
        memcpy(character, text, (size_t)bytes);
        const double width = text_columns(character) * lettering.column;
        add_character(&run, origin, character, (uint32_t)code, width);
        origin.x += width;
        text += bytes;
    }
    show_run(&run);
}

#include "sheet.h"

/* A point is a digit for x, in eighths of a column, and a letter for y in the same unit: capitals
 * begin at b and small letters at e, and the baseline is at k. A space lifts the pen. */
static const struct {
    uint32_t code;
    bool filled;
    const char *points;
} symbols[] = {
    {U'▶', true, "1d7g1j"},
    {U'▲', true, "4d7j1j"},
    {U'■', true, "1d7d7j1j"},
    {U'◆', true, "4d7g4j1g"},
    {U'●', true, "3d5d7f7h5j3j1h1f"},
    {U'•', true, "4f5g4h3g"},
    {U'━', true, "0g8g8h0h"},
    {U'○', false, "3d5d7f7h5j3j1h1f3d"},
    {U'─', false, "0g8g"},
    {U'┈', false, "0g1g 3g4g 6g7g"},
    {U'╵', false, "4a4f"},
    {U'░', false, "1b1b 5b5b 3e3e 7e7e 1h1h 5h5h 3k3k 7k7k"},
    {U'·', false, "4g4g"},
    {U'…', false, "1k1k 4k4k 7k7k"},
    {U'→', false, "1g7g 5e7g5i"},
    {U'←', false, "1g7g 3e1g3i"},
    {U'↑', false, "4d4k 2f4d6f"},
    {U'↓', false, "4d4k 2i4k6i"},
    {U'×', false, "2e6i 6e2i"},
    {U'±', false, "1f7f 4c4i 1k7k"},
    {U'≤', false, "7d1f7h 1k7k"},
    {U'≥', false, "1d7f1h 1k7k"},
    {U'√', false, "0h2g4k7a8a"},
    {U'∞', false, "4g2e0g2i6e8g6i4g"},
    {U'½', false, "1b2a2e 1h7e 4i5h7i4l7l"},
    {U'²', false, "2c3b5b6c6d2g6g"},
    {0x302, false, "2j4h6j"}, /* a combining hat */
    {U'α', false, "7e5j4k2k1i1g2e4e5f6j7k"},
    {U'β', false, "1n1d2c3b5b6c6e4f6g7h7j5k3k1j"},
    {U'λ', false, "1b3b7k 4e1k"},
    {U'π', false, "0e8e 2e2k 6e6j7k"},
    {U'ρ', false, "1n1g3e5e7g7i5k3k1i"},
    {U'σ', false, "8e3e1g1i3k5k7i7g5e"},
    {U'Σ', false, "7b1b5f1k7k"},
    {U'Φ', false, "4b4k 3d5d7e7h5i3i1h1e3d"},
};

static void trace(cairo_t *cairo, const char *points)
{
    cairo_new_path(cairo);
    for (; *points; points += 2) {
        if (*points == ' ') {
            cairo_new_sub_path(cairo);
            points++;
        }
        cairo_line_to(cairo, points[0] - '0', points[1] - 'k');
    }
}

bool figure_draw_symbol(cairo_t *cairo, Spot origin, double column, uint32_t code, bool bold)
{
    int i = 0;
    while (i < LENGTH(symbols) && symbols[i].code != code)
        i++;
    if (i == LENGTH(symbols))
        return false;
    cairo_save(cairo);
    cairo_translate(cairo, origin.x, origin.y);
    cairo_scale(cairo, column / 8, column / 8);
    trace(cairo, symbols[i].points);
    if (symbols[i].filled) {
        cairo_close_path(cairo);
        cairo_fill_preserve(cairo);
    }
    cairo_set_line_width(cairo, bold ? 1.6 : 1.1);
    cairo_stroke(cairo);
    cairo_restore(cairo);
    return true;
}

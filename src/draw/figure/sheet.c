#include "sheet.h"

#include "metastab/base/system.h"

#include <math.h>
#include <stdlib.h>

/* Lengths here are in columns, and `scale` turns them into pixels. */
static const double corner_radius = 0.7;
static const double farthest = 2000; /* Cairo's coordinates are 24-bit */
static const double baseline = 0.52; /* below the middle of a row */

static Spot pixel(const Sheet *sheet, Spot spot)
{
    return (Spot){fmin(fmax(spot.x, -farthest), farthest) * sheet->scale,
                  fmin(fmax(spot.y, -farthest), farthest) * sheet->scale * sheet->canvas.is.aspect};
}

/* Two edges that differ by a rounding error must not fall either side of a half. */
static double snap(double position)
{
    return round(position + 1e-4);
}

/* Whole pixels, so that neighbouring bars leave no seam. */
static Box pixels(const Sheet *sheet, Box box)
{
    const Spot from = pixel(sheet, box_corner(box));
    const Spot to = pixel(sheet, (Spot){box_right(box), box_bottom(box)});
    return (Box){snap(from.x), snap(from.y), snap(to.x) - snap(from.x), snap(to.y) - snap(from.y)};
}

static void trace_box(const Sheet *sheet, Box box)
{
    const Box area = pixels(sheet, box);
    cairo_rectangle(sheet->cairo, area.x, area.y, area.width, area.height);
}

static void use_ink(const Sheet *sheet, Ink ink)
{
    const Rgb colour = sheet->theme->colour[ink];
    cairo_set_source_rgba(sheet->cairo, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                          (colour & 255) / 255.0, ink != INK_NONE);
}

/* After an interruption, later primitives draw nothing. */
static bool goes_on(Sheet *sheet)
{
    const Interruption *interruption = &sheet->interruption;
    const bool stops = interruption->has_come && interruption->has_come(interruption->context);
    if (stops)
        sheet->canvas.type = &canvas_draws_nothing;
    return !stops;
}

/* Each primitive stands between this and cairo_restore. */
static cairo_t *begin(Sheet *sheet, Ink ink)
{
    goes_on(sheet);
    cairo_save(sheet->cairo);
    trace_box(sheet, sheet->canvas.clip);
    cairo_clip(sheet->cairo);
    use_ink(sheet, ink);
    return sheet->cairo;
}

static void fill(Canvas *canvas, Box box, Ink ink)
{
    const Sheet *sheet = (Sheet *)canvas;
    use_ink(sheet, ink);
    if (sheet->vector && box.width > 0 && box.height > 0) {
        /* A viewer has pixels of its own, and shows a seam unless neighbours overlap. */
        box.width += canvas->is.dot.x;
        box.height += canvas->is.dot.y;
    }
    trace_box(sheet, box_overlap(box, canvas->clip));
    cairo_fill(sheet->cairo);
}

static void fill_area(Canvas *canvas, const Spot *spots, int count, double base, Ink ink)
{
    Sheet *sheet = (Sheet *)canvas;
    cairo_t *cairo = begin(sheet, ink);
    for (int i = -1; i <= count; i++) {
        const Spot at = pixel(sheet, i < 0        ? (Spot){spots[0].x, base}
                                     : i == count ? (Spot){spots[count - 1].x, base}
                                                  : (Spot){spots[i].x, fmin(spots[i].y, base)});
        cairo_line_to(cairo, at.x, at.y);
    }
    cairo_fill(cairo);
    cairo_restore(cairo);
}

static void shade(Canvas *canvas, Box box, Shader shader, const void *context)
{
    Sheet *sheet = (Sheet *)canvas;
    const Box area = pixels(sheet, box_overlap(box, canvas->clip));
    const int width = (int)area.width, height = (int)area.height;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    uint32_t *row = (uint32_t *)cairo_image_surface_get_data(image);
    /* PDF viewers blend the colour of clear pixels into an edge, and wholly clear ones are black.
     * So these keep an alpha of 1/255, and the background's colour premultiplied by it. */
    const uint32_t clear =
        sheet->vector ? 0x01000000 | (sheet->theme->colour[INK_BACKGROUND] >> 7 & 0x010101) : 0;
    uint8_t *inks = allocate((size_t)width + 1, sizeof *inks);
    for (int y = 0; row && y < height && goes_on(sheet);
         y++, row += cairo_image_surface_get_stride(image) / 4) {
        const Spot dot = canvas->is.dot;
        shader(context, (Spot){(area.x + 0.5) * dot.x, (area.y + y + 0.5) * dot.y}, dot.x, width,
               inks);
        for (int x = 0; x < width; x++)
            row[x] = inks[x] == INK_NONE ? clear : 0xff000000 | sheet->theme->colour[inks[x]];
    }
    free(inks);
    cairo_surface_mark_dirty(image);
    if (width > 0 && height > 0) {
        cairo_set_source_surface(sheet->cairo, image, area.x, area.y);
        cairo_paint(sheet->cairo);
    }
    cairo_surface_destroy(image);
}

static void line(Canvas *canvas, const Spot *spots, int count, Ink ink, Stroke stroke)
{
    static const struct {
        double width, dash, gap;
    } pens[] = {
        [STROKE_SOLID] = {0.24, 0, 0},
        [STROKE_THIN] = {0.13, 0, 0},
        [STROKE_DASHED] = {0.2, 0.7, 0.6},
        [STROKE_RULE] = {0.1, 0, 0},
        [STROKE_DOTTED_RULE] = {0.14, 0.01, 0.45},
    };
    Sheet *sheet = (Sheet *)canvas;
    cairo_t *cairo = begin(sheet, ink);
    const double dashes[] = {pens[stroke].dash * sheet->scale, pens[stroke].gap * sheet->scale};
    cairo_set_dash(cairo, dashes, pens[stroke].gap > 0 ? LENGTH(dashes) : 0, 0);
    cairo_set_line_width(cairo, pens[stroke].width * sheet->scale);
    for (int i = 0; i < count; i++) {
        const Spot at = pixel(sheet, spots[i]);
        if (i == 0)
            cairo_move_to(cairo, at.x, at.y);
        if (i > 0 || count == 1)
            cairo_line_to(cairo, at.x, at.y);
    }
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

static void capsule(Canvas *canvas, Spot from, Spot to, double radius, Ink ink)
{
    Sheet *sheet = (Sheet *)canvas;
    cairo_t *cairo = begin(sheet, ink);
    const Spot a = pixel(sheet, from), b = pixel(sheet, to);
    if (a.x == b.x && a.y == b.y) {
        cairo_arc(cairo, a.x, a.y, radius * sheet->scale, 0, 2 * M_PI);
        cairo_fill(cairo);
    } else {
        cairo_set_line_width(cairo, 2 * radius * sheet->scale);
        cairo_move_to(cairo, a.x, a.y);
        cairo_line_to(cairo, b.x, b.y);
        cairo_stroke(cairo);
    }
    cairo_restore(cairo);
}

static void frame(Canvas *canvas, Box box, Ink ink, bool heavy)
{
    Sheet *sheet = (Sheet *)canvas;
    cairo_t *cairo = begin(sheet, ink);
    const double radius = corner_radius * sheet->scale;
    const Box inner = box_inset(pixels(sheet, box_inset(box, 0.5, 0.5)), radius, radius);
    cairo_arc(cairo, box_right(inner), box_bottom(inner), radius, 0, M_PI_2);
    cairo_arc(cairo, inner.x, box_bottom(inner), radius, M_PI_2, M_PI);
    cairo_arc(cairo, inner.x, inner.y, radius, M_PI, 3 * M_PI_2);
    cairo_arc(cairo, box_right(inner), inner.y, radius, 3 * M_PI_2, 2 * M_PI);
    cairo_close_path(cairo);
    cairo_set_line_width(cairo, (heavy ? 0.17 : 0.1) * sheet->scale);
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

static void marker(Canvas *canvas, Spot centre, Marker kind, Ink ink)
{
    /* A regular polygon from the first corner's angle, or a circle where there are no corners. */
    static const struct {
        int corners;
        bool hollow;
        double angle, radius;
    } shapes[MARKER_COUNT] = {
        [MARKER_DISC] = {0, false, 0, 0.45},
        [MARKER_SQUARE] = {4, false, M_PI_4, 0.58},
        [MARKER_TRIANGLE] = {3, false, -M_PI_2, 0.62},
        [MARKER_DIAMOND] = {4, false, 0, 0.58},
        [MARKER_RING] = {0, true, 0, 0.42},
        [MARKER_CROSS] = {4, true, M_PI_4, 0.5},
        [MARKER_DOT] = {0, false, 0, 0.19},
    };
    Sheet *sheet = (Sheet *)canvas;
    cairo_t *cairo = begin(sheet, INK_BACKGROUND);
    const Spot at = pixel(sheet, centre);
    const double radius = shapes[kind].radius * sheet->scale;
    if (shapes[kind].corners == 0)
        cairo_arc(cairo, at.x, at.y, radius, 0, 2 * M_PI);
    for (int i = 0; i < shapes[kind].corners; i++) {
        const double angle = shapes[kind].angle + 2 * M_PI * i / shapes[kind].corners;
        if (kind == MARKER_CROSS)
            cairo_move_to(cairo, at.x, at.y);
        cairo_line_to(cairo, at.x + radius * cos(angle), at.y + radius * sin(angle));
    }
    cairo_close_path(cairo);
    /* A rim of the background keeps it distinct on any shade of a map. */
    const double pen = shapes[kind].hollow ? 0.16 * sheet->scale : 0;
    cairo_set_line_width(cairo, pen + radius / 3);
    cairo_stroke_preserve(cairo);
    use_ink(sheet, ink);
    cairo_set_line_width(cairo, pen);
    (shapes[kind].hollow ? cairo_stroke : cairo_fill)(cairo);
    cairo_restore(cairo);
}

static void text(Canvas *canvas, Spot corner, const char *string, Ink ink, TextStyle style)
{
    Sheet *sheet = (Sheet *)canvas;
    if (style & TEXT_INVERSE)
        fill(canvas, (Box){corner.x, corner.y, text_columns(string), 1}, ink);
    cairo_t *cairo = begin(sheet, style & TEXT_INVERSE ? INK_BACKGROUND : ink);
    figure_show_text(cairo,
                     pixel(sheet, (Spot){corner.x, corner.y + 0.5 + baseline / canvas->is.aspect}),
                     (Lettering){sheet->scale, sheet->font_size, style & TEXT_BOLD}, string);
    cairo_restore(cairo);
}

static void large_text(Canvas *canvas, Box box, const char *string, Ink ink)
{
    Sheet *sheet = (Sheet *)canvas;
    const Box area = pixels(sheet, box);
    const double width = text_columns(string) * sheet->scale;
    const double growth = fmin(area.width / width, area.height / sheet->font_size);
    if (!(growth > 0))
        return;
    cairo_t *cairo = begin(sheet, ink);
    const Lettering large = {growth * sheet->scale, growth * sheet->font_size, true};
    const Spot origin = {area.x + (area.width - growth * width) / 2,
                         area.y + (area.height + figure_digit_extents(cairo, large).height) / 2};
    figure_show_text(cairo, origin, large, string);
    cairo_restore(cairo);
}

void sheet_init(Sheet *sheet, cairo_t *cairo, const Theme *theme, int columns, int rows,
                CellSize cell)
{
    static const CanvasType type = {
        .clear = fill,
        .fill = fill,
        .area = fill_area,
        .shade = shade,
        .line = line,
        .capsule = capsule,
        .frame = frame,
        .marker = marker,
        .text = text,
        .large_text = large_text,
    };
    const Abilities abilities = {.dot = {1.0 / cell.width, 1.0 / cell.height},
                                 .aspect = (double)cell.height / cell.width,
                                 .smooth = true,
                                 .colourless = theme->grey};
    *sheet = (Sheet){
        .canvas = canvas_of(&type, columns, rows, abilities),
        .cairo = cairo,
        .theme = theme,
        .vector = cairo_surface_get_type(cairo_get_target(cairo)) != CAIRO_SURFACE_TYPE_IMAGE,
        .scale = cell.width,
        .font_size = figure_fit_font(cairo, cell.width),
    };
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
}

void figure_paint(const Figure *figure, cairo_t *cairo, int scale)
{
    Sheet sheet;
    sheet_init(&sheet, cairo, figure->theme, figure->columns, figure->rows,
               (CellSize){scale, (int)CELL_ASPECT * scale});
    use_ink(&sheet, INK_BACKGROUND);
    cairo_paint(cairo);
    cairo_translate(cairo, FIGURE_MARGIN * scale, FIGURE_MARGIN * scale);
    figure->draw(&sheet.canvas, figure->context);
}

/* Fontconfig keeps its caches behind offsets, where LeakSanitizer sees no pointer. */
const char *__lsan_default_suppressions(void); /* NOLINT(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void)  /* NOLINT(bugprone-reserved-identifier) */
{
    return "leak:libfontconfig";
}

/* The help, the lesson menu, the speaker's notes and questions. */
#include "layout.h"

enum { MARGIN = 2, GUTTER = 2, TEXT_WIDTH = 76 };

typedef struct {
    int label, text;
} Widths;

static Widths widths_of(Entries list, int first, int end)
{
    Widths widths = {0, 0};
    for (const Entry *entry = list.entry + first; entry < list.entry + end; entry++) {
        widths.label = int_max(widths.label, text_columns(entry->label));
        widths.text = int_max(widths.text, text_columns(entry->text));
    }
    return widths;
}

static int text_rows(const Overlay *overlay, double width)
{
    return canvas_paragraph(NULL, (Box){.width = width}, INK_TEXT, TEXT_PLAIN, overlay->text);
}

static void draw_text(const Pass *pass, Box box, Ink ink)
{
    canvas_paragraph(pass->canvas, box, ink, TEXT_PLAIN, pass->screen->overlay.text);
}

/* Draws a window round a content of this size, `drop` of the way down, and returns its inside. */
static Box open_window(const Pass *pass, Box room, Spot size, double drop, const char *footnote)
{
    Canvas *canvas = pass->canvas;
    const int padding = size.y + 4 <= room.height;
    const double width = fmin(size.x + 2 * MARGIN, room.width);
    const double height = fmin(size.y + 2 + 2 * padding, room.height);
    const Box window = {room.x + floor((room.width - width) / 2),
                        room.y + floor((room.height - height) * drop), width, height};
    canvas_clear(canvas, box_overlap(box_inset(window, -1, 0), room), INK_BACKGROUND);
    canvas_frame(canvas, window, INK_ACCENT, false);
    Box border = box_inset(window, 1, 0);
    Box top = box_cut_top(&border, 1), bottom = box_cut_bottom(&border, 1);
    canvas_clear(canvas, border, INK_SURFACE);
    border_label(canvas, &top, (Span){pass->screen->overlay.title, INK_ACCENT, TEXT_BOLD});
    border_label(canvas, &bottom, (Span){footnote, INK_TEXT, TEXT_PLAIN});
    pass_offer(pass, canvas->bounds, HIT_NOTHING, 0, 0);
    return box_inset(border, MARGIN - 1, padding);
}

static void draw_entry(const Pass *pass, Box row, int index, int label_width, bool picked)
{
    Canvas *canvas = pass->canvas;
    const Entry *entry = &pass->screen->overlay.entries.entry[index];
    if (row.height < 1)
        return;
    if (entry->label) {
        pass_offer(pass, row, HIT_ENTRY, 0, index);
        const Box label = box_cut_left(&row, label_width + 1);
        canvas_row(canvas, label, INK_ACCENT, picked ? TEXT_BOLD | TEXT_INVERSE : TEXT_BOLD,
                   entry->label);
    }
    canvas_row(canvas, row, entry->label ? INK_TEXT : INK_WARNING,
               picked || !entry->label ? TEXT_BOLD : TEXT_PLAIN, entry->text);
}

/* Where a column of the help ends: before a group that would fit whole in the next, if little of
 * it fits in this one. */
static int column_end(Entries list, int first, int rows)
{
    const int end = int_min(first + rows, list.count);
    for (int back = 1; end < list.count && back <= 2 && end - back > first; back++)
        if (!list.entry[end - back].label)
            return end - back;
    return end;
}

typedef struct {
    int first, end, width;
} HelpColumns;

static HelpColumns help_page(Entries list, int first, int rows, int width)
{
    HelpColumns page = {first, first, -GUTTER};
    while (page.end < list.count) {
        const int end = column_end(list, page.end, rows);
        const Widths widths = widths_of(list, page.end, end);
        const int wider = page.width + GUTTER + widths.label + 1 + widths.text;
        if (wider > width && page.end > first)
            break;
        page = (HelpColumns){first, end, wider};
    }
    return page;
}

static void draw_help(const Pass *pass, Box room)
{
    const Overlay *overlay = &pass->screen->overlay;
    const Entries list = overlay->entries;
    const int width = (int)room.width - 2 * MARGIN;
    const int words = text_rows(overlay, fmin(width, TEXT_WIDTH));
    int rows = int_max((int)room.height - 2 - words, 1), pages = 0;
    while (rows > 12 && help_page(list, 0, rows - 1, int_min(width, 150)).end == list.count)
        rows--;
    for (int first = 0; first < list.count; pages++)
        first = help_page(list, first, rows, width).end;
    const int number = pages ? (overlay->picked % pages + pages) % pages : 0;
    HelpColumns page = help_page(list, 0, rows, width);
    for (int i = 0; i < number; i++)
        page = help_page(list, page.end, rows, width);
    const char *footnote = pages > 1 ? PHRASE("page %d of %d · ← →", number + 1, pages) : "";
    const Spot size = {fmax(page.width, words ? TEXT_WIDTH : 0), rows + words};
    Box inside = open_window(pass, room, size, 0.5, footnote);
    draw_text(pass, box_cut_bottom(&inside, words), INK_MUTED);
    for (int first = page.first; first < page.end;) {
        const int end = column_end(list, first, rows);
        const Widths widths = widths_of(list, first, end);
        Box column = box_cut_left(&inside, widths.label + 1 + widths.text + GUTTER);
        for (; first < end; first++)
            draw_entry(pass, box_cut_top(&column, 1), first, widths.label, false);
    }
}

static void draw_menu(const Pass *pass, Box room)
{
    const Overlay *overlay = &pass->screen->overlay;
    const Entries list = overlay->entries;
    const Widths widths = widths_of(list, 0, list.count);
    const double width = fmin(fmax(widths.label + widths.text + 4, 50), room.width - 2 * MARGIN);
    const int words = text_rows(overlay, width), gap = words > 0;
    Box inside = open_window(pass, room, (Spot){width, words + gap + list.count}, 0.5, "");
    draw_text(pass, box_cut_top(&inside, words + gap), INK_MUTED);
    const int rows = int_min(list.count, (int)inside.height);
    const int first = int_clamp(overlay->picked - rows / 2, 0, list.count - rows);
    for (int i = first; i < first + rows; i++) {
        Box row = box_cut_top(&inside, 1);
        const Box pointer = box_cut_left(&row, 2);
        if (i == overlay->picked)
            canvas_text(pass->canvas, box_corner(pointer), INK_ACCENT, TEXT_BOLD, "▶");
        draw_entry(pass, row, i, widths.label + 1, i == overlay->picked);
    }
}

static void draw_notes(const Pass *pass, Box room)
{
    const double width = fmin(1.3 * TEXT_WIDTH, room.width - 2 * MARGIN - 2);
    const Spot size = {floor(width), text_rows(&pass->screen->overlay, width)};
    if (size.y + 2 > room.height) /* they cover the caption only if they must */
        room.height = pass->canvas->bounds.height - room.y - 1;
    const Label cut = rows_cut_note((int)(size.y + 2 - room.height));
    draw_text(pass, open_window(pass, room, size, 1, cut.text), INK_TEXT);
}

static void draw_question(const Pass *pass, Box room)
{
    const Overlay *overlay = &pass->screen->overlay;
    const double width = fmin(56, room.width - 2 * MARGIN);
    Box inside = open_window(pass, room, (Spot){width, text_rows(overlay, width) + 2}, 0.5, "");
    Box row = box_cut_bottom(&inside, 1);
    draw_text(pass, inside, INK_TEXT);
    for (int i = 0; i < overlay->entries.count; i++) {
        const Widths widths = widths_of(overlay->entries, i, i + 1);
        draw_entry(pass, box_cut_left(&row, widths.label + widths.text + 5), i, widths.label,
                   false);
    }
}

void overlay_draw(const Pass *pass, const Layout *layout)
{
    static void (*const drawers[])(const Pass *, Box) = {
        [OVERLAY_HELP] = draw_help,
        [OVERLAY_MENU] = draw_menu,
        [OVERLAY_NOTES] = draw_notes,
        [OVERLAY_QUESTION] = draw_question,
    };
    const OverlayKind kind = pass->screen->overlay.kind;
    Box room = kind == OVERLAY_NOTES ? layout->body : pass->canvas->bounds;
    box_cut_bottom(&room, kind == OVERLAY_NOTES ? 0 : layout->footer.height);
    if (kind != OVERLAY_NONE && room.width > 2 * MARGIN + 2 && room.height > 2)
        drawers[kind](pass, room);
}

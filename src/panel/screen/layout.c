#include "layout.h"

enum {
    BORDER = 2,
    LEAST_WIDTH = PANEL_LEAST_WIDTH + BORDER,
    LEAST_HEIGHT = 3 + BORDER,
    GOOD_WIDTH = 26, /* of a panel that shares a row */
    BLOCK_HEIGHT = 9,
    STRIP_HEIGHT = 6,
    MOST_SQUEEZE = 2, /* rows that a picture gives up so that a page keeps all of its panels */
    MOST_IN_A_ROW = 3,
    CAPTION_WIDTH = 160,
};

typedef struct {
    int first, count; /* slots */
    int least;        /* height */
    int weight;       /* its claim on spare height; 0 for text */
    bool aligned;     /* its slots have the same panel */
    bool main;        /* it is not dropped while there is room for its border */
} Row;

typedef struct {
    int count;
    Row row[MAX_SLOTS];
} Rows;

static int run_length(const Screen *screen, int first)
{
    int end = first + 1;
    while (end < screen->slot_count && screen->slot[end].panel == screen->slot[first].panel)
        end++;
    return end - first;
}

/* Lone blocks share rows evenly: four make two rows of two. */
static int row_length(const Screen *screen, int first, int width)
{
    int blocks = 0;
    while (first + blocks < screen->slot_count && run_length(screen, first + blocks) == 1 &&
           screen->slot[first + blocks].panel->shape == PANEL_BLOCK)
        blocks++;
    if (!blocks)
        return int_min(run_length(screen, first), MAX_CHAINS);
    const int most = int_clamp(width / GOOD_WIDTH, 1, MOST_IN_A_ROW);
    return divide_up(blocks, divide_up(blocks, most));
}

static Row measure_row(const Screen *screen, int first, int count)
{
    Row row = {first, count, 0, 0, run_length(screen, first) > 1, false};
    const bool led_by_strip = screen->slot[0].panel->shape == PANEL_STRIP;
    for (const Slot *slot = &screen->slot[first]; slot < &screen->slot[first + count]; slot++) {
        const PanelType *type = slot->panel;
        /* A page that leads with a strip makes it the main picture. */
        const bool large = first == 0 || (type->shape == PANEL_BLOCK && !led_by_strip);
        const int text_rows =
            type->text_rows + (type->whole_race ? screen_rival_count(screen, slot->chain) : 0);
        const int least = type->text_rows              ? text_rows + BORDER
                          : large                      ? BLOCK_HEIGHT
                          : type->shape == PANEL_BLOCK ? BLOCK_HEIGHT - MOST_SQUEEZE
                                                       : STRIP_HEIGHT;
        row.least = int_max(row.least, int_max(least, type->least_rows + BORDER));
        row.weight = int_max(row.weight, type->text_rows ? 0 : large ? 7 : 3);
        /* Without the time warp, a picture of the warped law would pass for the present one. */
        row.main |=
            slot == &screen->slot[screen->focus] || (screen->warping && type == &warp_panel);
    }
    return row;
}

static bool row_holds(const Row *row, int slot)
{
    return slot >= row->first && slot < row->first + row->count;
}

static int least_height(const Rows *rows)
{
    int sum = 0;
    for (int i = 0; i < rows->count; i++)
        sum += rows->row[i].least;
    return sum;
}

/* The last picture goes first, then the last text, then the top row, and then a main one. */
static void drop_a_row(Rows *rows, int focus)
{
    int dropped = 0, best = -2;
    for (int i = 0; i < rows->count; i++) {
        const Row *row = &rows->row[i];
        const int rank = row->main ? -1 : i == 0 ? 0 : row->weight ? MAX_SLOTS + i : i;
        if (rank > best && !row_holds(row, focus)) {
            best = rank;
            dropped = i;
        }
    }
    for (rows->count--; dropped < rows->count; dropped++)
        rows->row[dropped] = rows->row[dropped + 1];
}

/* Takes up to `most` from each picture in turn, if that makes the rows fit. */
static bool squeeze(Rows *rows, int height, int most)
{
    Rows tight = *rows;
    for (int round = 0; round < most; round++)
        for (Row *row = tight.row; row < tight.row + tight.count; row++)
            if (row->weight && row->least > LEAST_HEIGHT && least_height(&tight) > height)
                row->least--;
    if (least_height(&tight) > height)
        return false;
    *rows = tight;
    return true;
}

static bool are_all_main(const Rows *rows)
{
    bool all = true;
    for (int i = 0; i < rows->count; i++)
        all &= rows->row[i].main;
    return all;
}

static Rows choose_rows(const Screen *screen, Box box)
{
    Rows rows = {0};
    for (int first = 0; first < screen->slot_count;) {
        const int count = row_length(screen, first, (int)box.width);
        rows.row[rows.count++] = measure_row(screen, first, count);
        first += count;
    }
    const int usual = screen->caption.text ? MOST_SQUEEZE : 0;
    while (rows.count > 1 &&
           !squeeze(&rows, (int)box.height, are_all_main(&rows) ? BLOCK_HEIGHT : usual))
        drop_a_row(&rows, screen->focus);
    return rows;
}

static void place_row(Layout *layout, Row row, int focus, Box box)
{
    const int count = int_clamp((int)box.width / LEAST_WIDTH, 1, row.count);
    const int first = row_holds(&row, focus) ? int_max(row.first, focus - count + 1) : row.first;
    const int narrowest = (int)box.width / count;
    for (int slot = first; slot < first + count; slot++) {
        layout->slot[slot] = box_cut_left(&box, ceil(box.width / (first + count - slot)));
        layout->unused[slot] = row.aligned ? (int)layout->slot[slot].width - narrowest : 0;
    }
}

static void place_slots(Layout *layout, const Screen *screen, Box box)
{
    Rows rows = choose_rows(screen, box);
    int weight = 0, spare = (int)box.height - least_height(&rows);
    for (int i = 0; i < rows.count; i++)
        weight += rows.row[i].weight;
    const bool all_text = weight == 0;
    weight += all_text * rows.count;
    for (int i = 0; i < rows.count; i++) {
        const Row row = rows.row[i];
        const int claim = row.weight + all_text;
        int extra = claim ? (spare * claim + weight / 2) / weight : 0;
        /* A triangle has no use for a tall, narrow panel, if a later row can take the height. */
        if (claim < weight && spare > 0)
            extra = int_clamp((int)box.width / row.count / 2 + 3 - row.least, 0, extra);
        spare -= extra;
        weight -= claim;
        place_row(layout, row, screen->focus, box_cut_top(&box, row.least + extra));
    }
}

/* It gives way to a race that needs the room, unless the arrows are in it. */
static int side_bar_width(const Screen *screen, Box body)
{
    const int width = body.width >= 240 ? 38 : body.width >= 160 ? 32 : body.width >= 110 ? 28 : 24;
    if (screen->picking)
        return body.width >= width + LEAST_WIDTH ? width : 0;
    int across = 2;
    for (int slot = 0; slot < screen->slot_count; slot++)
        across = int_max(across, int_min(run_length(screen, slot), MAX_CHAINS));
    const bool fits = body.width >= width + across * GOOD_WIDTH && body.height >= 8;
    return fits && !screen->side_bar_hidden && !screen->story && !screen->zoomed ? width : 0;
}

/* Below the heading, and no wider than can be read. */
Box caption_text_box(Box caption)
{
    box_cut_top(&caption, 1);
    caption = box_inset(caption, 2, 0);
    caption.width = fmin(caption.width, CAPTION_WIDTH);
    return caption;
}

static int caption_rows(const char *text, Box bounds)
{
    return canvas_paragraph(NULL, caption_text_box(bounds), INK_TEXT, TEXT_PLAIN, text);
}

static int fitting_caption_rows(Box bounds)
{
    return (int)bounds.height / 4 - 1;
}

bool screen_caption_fits(const char *text, int columns, int rows)
{
    const Box bounds = {0, 0, columns, rows};
    return caption_rows(text, bounds) <= fitting_caption_rows(bounds);
}

/* A caption that is too long to fit takes from the panels, until one row of them is left. */
static void place_caption(Layout *layout, const Caption *caption, Box bounds, Box *box)
{
    const int frame = 1 + (bounds.height >= 36), wanted = caption_rows(caption->text, bounds);
    const int most = int_max(fitting_caption_rows(bounds), (int)box->height - frame - BLOCK_HEIGHT);
    if ((wanted || caption->heading) && most >= 0)
        layout->caption = box_cut_bottom(box, frame + int_min(wanted, most));
    layout->caption_rows_cut = int_max(wanted - int_max((int)layout->caption.height - 1, 0), 0);
}

Layout layout_screen(const Screen *screen, Box bounds)
{
    Layout layout = {0};
    Box box = bounds;
    if (!(screen->zoomed && screen->bare)) {
        const bool urgent = screen->prompt.text || screen->message;
        layout.footer = box_cut_bottom(&box, bounds.height >= 8 || urgent);
        layout.header = box_cut_top(&box, 1);
        place_caption(&layout, &screen->caption, bounds, &box);
    }
    layout.body = box;
    if (box.width < LEAST_WIDTH || box.height < LEAST_HEIGHT || !screen->slot_count)
        return layout;
    if (!screen->bare)
        layout.side_bar = box_cut_right(&box, side_bar_width(screen, box));
    if (screen->zoomed)
        layout.slot[screen->focus] = box;
    else
        place_slots(&layout, screen, box);
    return layout;
}

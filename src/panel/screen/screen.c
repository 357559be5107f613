#include "metastab/draw/csv.h"

#include "layout.h"

void pass_offer(const Pass *pass, Box box, HitKind kind, int chain, int index)
{
    if (pass->hit && box_holds(box, pass->hit->spot))
        *pass->hit = (Hit){.spot = pass->hit->spot, .kind = kind, .chain = chain, .index = index};
}

int screen_focused_chain(const Screen *screen)
{
    return screen->slot_count ? screen->slot[screen->focus].chain : 0;
}

int screen_rival_count(const Screen *screen, int chain)
{
    int count = 0;
    for (int other = 0; other < screen->chain_count; other++)
        count += are_rivals(screen, chain, other);
    return count;
}

const ChainTheory *screen_theory(const Screen *screen, int chain)
{
    static ChainTheory nothing_yet; /* never written; as a constant it would swell the program */
    const TheoryResults *theory = screen->theory;
    return theory && chain < theory->chain_count ? &theory->chain[chain] : &nothing_yet;
}

double screen_pace(const Screen *screen)
{
    const double measured = screen->snapshot->work_rate;
    return measured > 0 && measured < 0.7 * screen->speed ? measured : screen->speed;
}

static void run_pass(const Pass *pass)
{
    Canvas *canvas = pass->canvas;
    const Screen *screen = pass->screen;
    if (screen->blank)
        return;
    const Layout layout = layout_screen(screen, canvas->bounds);
    for (int slot = 0; slot < screen->slot_count; slot++) {
        const Box box = layout.slot[slot];
        if (box.width > 0 && (!pass->hit || box_holds(box, pass->hit->spot)))
            slot_draw(pass, slot, box, layout.unused[slot]);
    }
    if (screen->zoomed && screen->bare)
        return;
    if (layout.side_bar.width > 0)
        side_bar_draw(pass, layout.side_bar);
    caption_draw(pass, &layout);
    header_draw(pass, &layout);
    overlay_draw(pass, &layout);
    footer_draw(pass, &layout);
}

void screen_draw(Canvas *canvas, const Screen *screen)
{
    canvas_clear(canvas, canvas->bounds, INK_BACKGROUND);
    run_pass(&(Pass){canvas, screen, NULL});
}

/* The code that draws a thing also says where it is, so the two cannot drift apart. */
Hit screen_hit(const Screen *screen, int columns, int rows, int column, int row)
{
    Canvas canvas = canvas_of(&canvas_draws_nothing, columns, rows,
                              screen->pictures.aspect > 0 ? screen->pictures : PLAIN_CELLS);
    Hit hit = {.spot = {column + 0.5, row + 0.5}};
    run_pass(&(Pass){&canvas, screen, &hit});
    return hit;
}

Omissions screen_omissions(const Screen *screen, int columns, int rows)
{
    const Layout layout = layout_screen(screen, (Box){0, 0, columns, rows});
    Omissions list = {""};
    for (int i = 0; i < screen->slot_count; i++) {
        if (layout.slot[i].width > 0 || (screen->zoomed && i != screen->focus))
            continue;
        text_append(list.text, sizeof list.text, "%s%s", *list.text ? ", " : "",
                    screen->slot[i].panel->name);
        if (screen->chain_count > 1)
            text_append(list.text, sizeof list.text, "[%d]", screen->slot[i].chain + 1);
    }
    if (layout.caption_rows_cut)
        text_append(list.text, sizeof list.text, "%s%s of the caption", *list.text ? ", " : "",
                    rows_cut_note(layout.caption_rows_cut).text);
    return list;
}

void screen_write_csv(FILE *out, const Screen *screen)
{
    /* Large enough that every level and every column of a timeline has a place. */
    enum { COLUMNS = 600, ROWS = 3 * MAX_LEVELS };
    CsvCanvas csv;
    csv_begin(&csv, out, COLUMNS, ROWS);
    for (int slot = 0; slot < screen->slot_count; slot++) {
        if (screen->zoomed && slot != screen->focus)
            continue;
        csv.panel = screen->slot[slot].panel->name;
        csv.chain = screen->slot[slot].chain + 1;
        slot_draw(&(Pass){&csv.canvas, screen, NULL}, slot, csv.canvas.bounds, 0);
    }
}

void screen_wants(const Screen *screen, unsigned wants[MAX_CHAINS])
{
    for (int chain = 0; chain < MAX_CHAINS; chain++)
        wants[chain] = 0;
    for (const Slot *slot = screen->slot; slot < screen->slot + screen->slot_count; slot++) {
        const PanelType *type = slot->panel;
        if (!panel_suits(type, slot->view, screen->spec[slot->chain]))
            continue;
        for (int chain = 0; chain < screen->chain_count; chain++)
            if (type->whole_race ? are_rivals(screen, chain, slot->chain) : chain == slot->chain)
                wants[chain] |= type->view_wants ? type->view_wants[slot->view] : type->wants;
    }
}

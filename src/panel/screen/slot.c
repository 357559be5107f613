/* A panel's border, title and key figure. */
#include "layout.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

void border_label(Canvas *canvas, Box *row, Span span)
{
    const int width = int_min(text_columns(span.text), (int)row->width - 2);
    if (width < 1)
        return;
    const Box patch = box_cut_left(row, width + 2);
    canvas_clear(canvas, patch, INK_BACKGROUND);
    canvas_text_within(canvas, (Spot){patch.x + 1, patch.y}, width, span.ink, span.style,
                       span.text);
    row->x--; /* neighbours share a space */
    row->width++;
}

static void label_if_it_fits(Canvas *canvas, Box *row, const char *text)
{
    const char *dotted = PHRASE("· %s", text);
    if (*text && text_columns(dotted) + 2 <= row->width)
        border_label(canvas, row, (Span){dotted, INK_MUTED, TEXT_PLAIN});
}

/* The model and the panel, or as much as leaves room for a note that must show. */
static void plain_title(const Panel *panel, const Heading *heading, int width, char *out,
                        size_t size)
{
    const int room = width - (heading->essential ? text_columns(heading->note) + 3 : 0);
    snprintf(out, size, "%s %s", model_title(panel->screen->spec[panel->chain_index]).text,
             heading->title);
    if (text_columns(out) > room || model_is_secret(panel->screen, panel->chain_index))
        snprintf(out, size, "%s",
                 text_columns(heading->title) > room && heading->essential ? heading->note
                                                                           : heading->title);
    out[0] = (char)toupper((unsigned char)out[0]);
}

/* In a race the title is what sets the chain apart. */
static void draw_title(const Panel *panel, const PanelType *type, Box row, bool focused)
{
    Canvas *canvas = panel->border;
    const int chain = panel->chain_index;
    Heading heading = {.title = type->title};
    if (type->note && panel->chain)
        snprintf(heading.note, sizeof heading.note, "%s", type->note);
    if (type->heading && panel->chain)
        type->heading(panel, &heading);
    int namesakes[MAX_CHAINS];
    const bool marked = screen_namesakes(panel->screen, chain, namesakes) > 1 && !type->whole_race;
    char title[160];
    if (panel->screen->story)
        snprintf(title, sizeof title, "%s", story_title(type));
    else if (marked)
        chain_badge(panel->screen, chain, (int)row.width - 2, title, sizeof title);
    else
        plain_title(panel, &heading, (int)row.width - 2, title, sizeof title);
    border_label(canvas, &row,
                 (Span){title,
                        marked    ? ink_chain(chain)
                        : focused ? INK_ACCENT
                                  : INK_TEXT,
                        TEXT_BOLD});
    if (marked && !heading.essential)
        label_if_it_fits(canvas, &row, heading.title);
    if (strcasecmp(title, heading.note) != 0 &&
        (!panel->screen->story || type->shape == PANEL_STRIP))
        label_if_it_fits(canvas, &row, heading.note);
}

static void draw_key_figure(Panel *panel, const PanelType *type)
{
    const KeyFigure figure = type->key_figure(panel);
    Box band = box_cut_top(&panel->box, panel->box.height >= 30   ? 7
                                        : panel->canvas->is.ascii ? 6
                                                                  : 4);
    band = box_inset(band, 2, 0);
    const double middle = band.y + floor(band.height / 2);
    /* Room for six digits, so that the words stay where they are. */
    const double digits = fmin(band.height > 4 ? 52 : 28, band.width / 2);
    box_cut_left(&band, floor((band.width - digits - text_columns(figure.meaning)) / 2));
    const Box number = box_cut_left(&band, digits), words = band;
    canvas_large_text(panel->canvas, box_inset(number, 1, band.height > 6), figure.value.text,
                      ink_provenance(figure.provenance));
    canvas_text_within(panel->canvas, (Spot){words.x, middle - 1}, (int)words.width, INK_TEXT,
                       TEXT_BOLD, figure.meaning);
    canvas_text(panel->canvas, (Spot){words.x, middle}, INK_MUTED, TEXT_PLAIN, "%s",
                provenance_name(figure.provenance));
}

static void draw_contents(Panel *panel, const PanelType *type)
{
    const Screen *screen = panel->screen;
    if (!panel->chain) {
        panel_notice(panel, panel->box, "starting…");
        return;
    }
    const char *reason =
        type->unsuited ? type->unsuited(&panel->chain->chain.spec, panel->view) : NULL;
    if (reason && !type->draws_unsuited) {
        panel_notice(panel, panel->box, reason);
        return;
    }
    if (screen->zoomed && !screen->bare && type->key_figure && panel->box.height >= 14 &&
        panel->box.width >= 50)
        draw_key_figure(panel, type);
    type->draw(panel);
}

static void take_snapshots(Panel *panel)
{
    const ChainSnapshot *chains = panel->screen->snapshot->chain;
    panel->chain = &chains[panel->chain_index];
    panel->model = &panel->chain->chain.model;
    panel->ladder = &panel->chain->chain.ladder;
    int rivals[MAX_CHAINS];
    panel->rival_count = panel_rivals(panel, rivals);
    for (int i = 0; i < panel->rival_count; i++)
        panel->rival[i] = &chains[rivals[i]];
}

void slot_draw(const Pass *pass, int index, Box box, int unused)
{
    static ChainTheory nothing_yet; /* never written; as a constant it would swell the program */
    const Screen *screen = pass->screen;
    const Slot *slot = &screen->slot[index];
    const int chain = slot->chain;
    Box border = box_inset(box, 1, 0);
    const Box top = box_cut_top(&border, 1), bottom = box_cut_bottom(&border, 1);
    Panel panel = {
        .canvas = canvas_picture(pass->canvas, border),
        .border = pass->canvas,
        .box = {border.x, border.y, border.width - unused, border.height},
        .legend = bottom,
        .screen = screen,
        .chain_index = chain,
        .theory = screen->theory && chain < screen->theory->chain_count
                      ? &screen->theory->chain[chain]
                      : &nothing_yet,
        .view = slot->view,
        .hit = pass->hit,
    };
    if (chain < screen->snapshot->chain_count)
        take_snapshots(&panel);
    if (pass->hit)
        *pass->hit =
            (Hit){.spot = pass->hit->spot, .kind = HIT_PANEL, .slot = index, .chain = chain};
    const bool focused = index == screen->focus && !screen->zoomed && screen->slot_count > 1;
    canvas_frame(pass->canvas, box, focused ? INK_ACCENT : INK_FAINT,
                 focused && pass->canvas->is.colourless);
    draw_title(&panel, slot->panel, top, focused);
    const Box clip =
        canvas_clip(panel.canvas, (Box){border.x, border.y, border.width, border.height + 1});
    draw_contents(&panel, slot->panel);
    panel.canvas->clip = clip;
}

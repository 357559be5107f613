#include "metastab/panel/panels.h"

#include "metastab/core/start.h"

Nats panel_log_wait(const Panel *panel, int chain, Nats log_steps)
{
    const Snapshot *snapshot = panel->screen->snapshot;
    const double rate = screen_pace(panel->screen) / snapshot->chain[chain].work_per_step;
    return isfinite(rate) && !panel->screen->clockless ? log_steps - log(rate) : NAN;
}

const Answer *panel_escape_time(const Panel *panel)
{
    const Answer *answer = &panel->theory->answer[QUANTITY_ESCAPE_TIME];
    const bool known = answer->progress == PROGRESS_READY && isfinite(answer->log);
    return known && !panel->screen->exact_hidden ? answer : NULL;
}

static int walkers_from_home(const Panel *panel)
{
    State starts[MAX_WELLS];
    const int count = model_starts(panel->model, starts);
    int walkers = 0;
    for (int i = 0; i < count; i++)
        if (panel->model->type->is_home(panel->model, &starts[i]))
            walkers += (panel->spec->walkers - i + count - 1) / count;
    return walkers;
}

EscapeWait panel_escape_wait(const Panel *panel)
{
    const int walkers = walkers_from_home(panel), levels = panel->ladder->count;
    const Nats mean = panel->theory->answer[QUANTITY_ESCAPE_TIME].log;
    const Nats first = mean - log(walkers);
    const bool of_first =
        walkers > 1 && first > log(panel->model->settling_moves * levels * levels);
    return (EscapeWait){panel_log_wait(panel, panel->chain_index, of_first ? first : mean),
                        of_first, walkers};
}

void panel_legend(const Panel *panel, const char *text, Ink ink, TextStyle style)
{
    const int width = text ? text_columns(text) + 2 : 0;
    const Box patch = box_cut_left(panel->legend, width);
    if (!text || patch.width < width)
        return;
    canvas_clear(panel->border, patch, INK_BACKGROUND);
    canvas_text(panel->border, (Spot){patch.x + 1, patch.y}, ink, style, "%s", text);
}

void panel_notice(const Panel *panel, Box box, const char *text)
{
    box = box_inset(box, box.width > 70 ? floor((box.width - 66) / 2) : box.width > 30, 0);
    const int rows = canvas_paragraph(NULL, box, INK_MUTED, TEXT_CENTRE, text);
    box_cut_top(&box, floor((box.height - rows) / 2));
    canvas_paragraph(panel->canvas, box, INK_MUTED, TEXT_CENTRE, text);
}

/* Among spins the first colour is kept for the disordered well. */
int well_colour(const Model *model, int well)
{
    if (well < 0 || well >= model->well_count)
        return -1;
    if (!model->spec.q)
        return well;
    const int colour = model->wells[well].colour;
    return colour == NO_COLOUR ? 0 : spin_colour(colour);
}

int spin_colour(int spin)
{
    return 1 + spin % (WELL_COLOURS - 1);
}

Ink well_ink(const Model *model, int well)
{
    return ink_well(well_colour(model, well));
}

bool well_is_secret(const Panel *panel, int well)
{
    return panel->screen->exact_hidden && panel->chain->totals.well_visits[well] == 0;
}

static double well_claim(const Panel *panel, int well, int first)
{
    const ChainSnapshot *chain = panel->chain;
    /* Rounded, so that equal masses keep their order. */
    return well == first                 ? INFINITY
           : panel->screen->exact_hidden ? chain->totals.well_visits[well] > 0
                                         : (float)chain->target.well_mass[well];
}

int well_rank(const Panel *panel, int well)
{
    const int first = panel->model->type->basin(panel->model, &panel->model->start);
    const double own = well_claim(panel, well, first);
    int rank = 0;
    for (int other = 0; other < panel->model->well_count; other++) {
        const double claim = well_claim(panel, other, first);
        rank += claim > own || (!(claim < own) && other < well);
    }
    return rank;
}

/* Only a density on the line can be passed off as unknown, and only until its landscape is shown or
 * a walker has been in every well. */
bool model_is_secret(const Screen *screen, int chain)
{
    const Snapshot *snapshot = screen->snapshot;
    if (!screen->exact_hidden || chain >= snapshot->chain_count)
        return false;
    const Model *model = &snapshot->chain[chain].chain.model;
    bool secret = model->type->unbounded && model->spec.reals == 1 && model->well_count > 1;
    for (int i = 0; i < screen->slot_count; i++)
        secret &= screen->slot[i].panel != &landscape_panel;
    for (int other = 0; other < int_min(screen->chain_count, snapshot->chain_count); other++) {
        int seen = 0;
        for (int well = 0; well < model->well_count; well++)
            seen += snapshot->chain[other].totals.well_visits[well] > 0;
        secret &= seen < model->well_count || !are_rivals(screen, chain, other);
    }
    return secret;
}

int panel_peers(const Panel *panel, const PanelType *type, const ChainSnapshot *peers[MAX_CHAINS])
{
    const Screen *screen = panel->screen;
    int count = 0;
    for (int i = 0; i < int_min(screen->chain_count, screen->snapshot->chain_count); i++) {
        const ChainSnapshot *other = &screen->snapshot->chain[i];
        bool shown = false;
        for (const Slot *slot = screen->slot; slot < screen->slot + screen->slot_count; slot++)
            shown |= slot->panel == type && slot->chain == i;
        if (are_rivals(screen, panel->chain_index, i) ||
            (shown && other->chain.model.type == panel->model->type))
            peers[count++] = other;
    }
    return count;
}

int shown_level(const Ladder *ladder, int index, int count)
{
    return count > 1 ? (int)lround((ladder->count - 1.0) * index / (count - 1)) : ladder->count - 1;
}

Ink level_ink(const Ladder *ladder, int level)
{
    return ink_heat(ladder->count > 1 ? 1 - level / (ladder->count - 1.0) : 0);
}

Span verdict_span(Verdict verdict)
{
    const Ink ink = verdict == VERDICT_STUCK    ? INK_BAD
                    : verdict == VERDICT_MIXING ? INK_WARNING
                    : verdict == VERDICT_MIXED  ? INK_GOOD
                                                : INK_MUTED;
    return (Span){verdict_names[verdict], ink, ink == INK_MUTED ? TEXT_PLAIN : TEXT_BOLD};
}

const char *unsuited_without_ladder(const Spec *spec, int view)
{
    (void)view;
    return !spec->scheme->laddered
               ? "This chain has one level. Tempering and swapping have a ladder."
               : NULL;
}

KeyFigure switches_figure(const Panel *panel)
{
    return (KeyFigure){format_count((double)panel->chain->totals.switches), "switches", SIMULATED};
}

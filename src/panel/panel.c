#include "metastab/panel/panels.h"

int panel_rivals(const Panel *panel, int chains[MAX_CHAINS])
{
    int count = screen_rivals(panel->screen, panel->chain_index, chains);
    while (chains[count - 1] >= panel->screen->snapshot->chain_count)
        count--;
    return count;
}

Nats panel_log_wait(const Panel *panel, int chain, Nats log_steps)
{
    const Snapshot *snapshot = panel->screen->snapshot;
    const double rate = screen_pace(panel->screen) / snapshot->chain[chain].work_per_step;
    return isfinite(rate) && !panel->screen->clockless ? log_steps - log(rate) : NAN;
}

EscapeWait panel_escape_wait(const Panel *panel)
{
    const Chain *chain = &panel->chain->chain;
    const Nats mean = panel->theory->answer[QUANTITY_ESCAPE_TIME].log;
    const Nats first = mean - log(chain->spec.walkers);
    const double settling = chain->model.settling_moves * chain->ladder.count * chain->ladder.count;
    const bool of_first = chain->spec.walkers > 1 && first > log(settling);
    return (EscapeWait){panel_log_wait(panel, panel->chain_index, of_first ? first : mean),
                        of_first};
}

void panel_legend(const Panel *panel, const Span *spans, int count)
{
    Box row = panel->legend;
    for (int i = 0; i < count; i++) {
        if (!spans[i].text)
            continue;
        const int width = text_columns(spans[i].text) + 2;
        if (width > row.width)
            return;
        const Box patch = box_cut_left(&row, width);
        canvas_clear(panel->border, patch, INK_BACKGROUND);
        canvas_text(panel->border, (Spot){patch.x + 1, patch.y}, spans[i].ink, spans[i].style, "%s",
                    spans[i].text);
    }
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

Label share_with_error(Probability share, Probability error)
{
    Label label = format_percent(share);
    if (error > 0)
        text_append(label.text, sizeof label.text, " ±%.*f%%",
                    int_max(-(int)floor(log10(100 * error)), 0), 100 * error);
    return label;
}

bool well_is_secret(const Panel *panel, int well)
{
    return panel->screen->exact_hidden && panel->chain->totals.well_visits[well] == 0;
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
    return (Span){verdict_name(verdict), ink, ink == INK_MUTED ? TEXT_PLAIN : TEXT_BOLD};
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

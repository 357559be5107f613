#include "figures.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { NAME_WIDTH = 16, VALUE_WIDTH = 11, REASON_ROWS = 2 };

static Label answer_text(const Answer *answer, Quantity quantity)
{
    if (quantity == QUANTITY_HOME_MASS && answer->value > 1e-3)
        return format_percent(answer->value);
    if ((quantity == QUANTITY_MIXING_TIME || quantity == QUANTITY_WELL_MIXING_TIME) &&
        !isnan(answer->value))
        return format_count(answer->value);
    return isnan(answer->value) ? format_exp(answer->log) : format_number(answer->value);
}

Figure figure_of(const Panel *panel, Quantity quantity, int rank, const char *name,
                 const char *gloss)
{
    const Answer *answer = &panel->theory->answer[quantity];
    Figure figure = {.rank = rank, .name = name, .gloss = gloss, .ink = INK_MUTED, .value = NAN};
    if (panel->screen->exact_hidden) {
        figure.text = (Label){"?"};
    } else if (answer->progress == PROGRESS_WAITING) {
        figure.text = (Label){"…"};
    } else if (answer->progress == PROGRESS_NONE) {
        figure.text = format_number(NAN);
        figure.missing = answer->reason;
        figure.rank += 3;
    } else {
        figure.text = answer_text(answer, quantity);
        figure.ink = ink_provenance(answer->provenance);
        figure.value = answer->value;
        figure.provenance = answer->provenance;
    }
    return figure;
}

Figure figure_heading(int rank, const char *name)
{
    return (Figure){.rank = rank, .name = name, .is_heading = true, .value = NAN};
}

/* Whether fewer than `rows` lines come before this one in importance. */
static bool is_kept(const Figure *figures, int count, int index, int rows)
{
    for (int i = 0; i < count; i++)
        rows -= figures[i].rank < figures[index].rank + (i < index);
    return rows > 0;
}

static void draw_line(const Panel *panel, Box row, const Figure *figure, int gloss_width)
{
    Canvas *canvas = panel->canvas;
    if (figure->is_heading) {
        canvas_text_within(canvas, (Spot){row.x, row.y}, (int)row.width, INK_ACCENT, TEXT_BOLD,
                           figure->name);
        return;
    }
    const Box gloss = box_cut_right(&row, gloss_width);
    const int width = text_columns(figure->text.text),
              spill = int_max(width + 1 + text_columns(figure->name) - (int)row.width, 0);
    /* A long value runs on over the gloss if there is one, and otherwise over the name. */
    if (spill <= gloss_width)
        row.width += spill;
    if (row.width - width > 4)
        canvas_text_within(canvas, (Spot){row.x, row.y}, (int)row.width - width - 1, INK_TEXT,
                           TEXT_PLAIN, figure->name);
    canvas_text_within(canvas, (Spot){box_right(row), row.y}, (int)row.width, figure->ink,
                       TEXT_BOLD | TEXT_RIGHT, figure->text.text);
    if (gloss_width && figure->gloss && !spill)
        canvas_text(canvas, (Spot){gloss.x + 2, row.y}, INK_MUTED, TEXT_PLAIN, "%s", figure->gloss);
    if (!isnan(figure->value))
        canvas_record(canvas, (Series){figure->name, figure->provenance}, panel->chain_index + 1,
                      figure->value, NAN);
}

static void draw_legend(const Panel *panel, const Figure *figures, int count, int rows)
{
    Span spans[ASYMPTOTIC + 1] = {0};
    for (int i = 0; i < count; i++) {
        const Provenance provenance = figures[i].provenance;
        if (figures[i].ink == ink_provenance(provenance) && is_kept(figures, count, i, rows))
            spans[(provenance + 2) % 3] =
                (Span){provenance_name(provenance), figures[i].ink, TEXT_PLAIN};
    }
    panel_legend(panel, spans, LENGTH(spans));
}

void figures_draw(const Panel *panel, const Figure *figures, int count)
{
    Box box = box_inset(panel->box, panel->box.width > NAME_WIDTH + VALUE_WIDTH, 0);
    int gloss_width = 0, groups = 0;
    char reason[160] = "";
    for (int i = count - 1; i >= 0; i--) {
        gloss_width =
            int_max(gloss_width, figures[i].gloss ? text_columns(figures[i].gloss) + 2 : 0);
        groups += i > 0 && figures[i].is_heading;
        if (figures[i].missing)
            snprintf(reason, sizeof reason, "%s %s", format_number(NAN).text, figures[i].missing);
    }
    gloss_width = box.width >= NAME_WIDTH + VALUE_WIDTH + gloss_width ? gloss_width : 0;

    if (*reason && box.height >= 3 * REASON_ROWS) {
        const int rows =
            int_min(canvas_paragraph(NULL, box, INK_MUTED, TEXT_PLAIN, reason), REASON_ROWS);
        canvas_paragraph(panel->canvas, box_cut_bottom(&box, rows), INK_MUTED, TEXT_CENTRE, reason);
    }
    const double width = fmin(box.width, 2 * NAME_WIDTH + VALUE_WIDTH + gloss_width);
    box = box_inset(box, floor((box.width - width) / 2), 0);
    const int rows = (int)box.height, pitch = rows >= 2 * count - 1 ? 2 : 1;
    const bool airy = rows >= pitch * count + groups;
    box_cut_top(&box, floor(fmax(rows - pitch * (count - 1) - 1 - airy * groups, 0) / 2));
    for (int i = 0; i < count; i++) {
        box_cut_top(&box, airy && i > 0 && figures[i].is_heading);
        if (is_kept(figures, count, i, rows))
            draw_line(panel, box_cut_top(&box, pitch), &figures[i], gloss_width);
    }
    draw_legend(panel, figures, count, rows);
}

bool theory_excuse(const Panel *panel, Progress progress, const char *reason)
{
    if (panel->screen->exact_hidden) {
        panel_notice(panel, panel->box, "The exact answers are hidden.");
    } else if (progress == PROGRESS_WAITING) {
        panel_notice(panel, panel->box, "computing…");
    } else if (progress == PROGRESS_NONE) {
        char sentence[160];
        snprintf(sentence, sizeof sentence, "%c%s.", toupper((unsigned char)reason[0]), reason + 1);
        panel_notice(panel, panel->box, sentence);
    }
    return panel->screen->exact_hidden || progress != PROGRESS_READY;
}

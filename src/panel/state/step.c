/* One step in words: the proposal, the ratio, the draw and the verdict. */
#include "metastab/panel/panels.h"

enum { ROWS = 4, NAME_WIDTH = 10, TEXT_BYTES = 320 };

typedef struct {
    char proposal[TEXT_BYTES], ratio[TEXT_BYTES], draw[TEXT_BYTES];
    const char *verdict;
} Telling;

static void tell_move(char *out, const Model *model, const StepRecord *step, int width)
{
    if (model->type->tell_move)
        model->type->tell_move(model, &step->from, &step->to, out, TEXT_BYTES);
    else if (model->spec.reals > 1)
        text_append(out, TEXT_BYTES, "move (%s, %s)", model->plane[0].name, model->plane[1].name);
    else
        text_append(out, TEXT_BYTES, "move %s", model->order_name);
    const Wording from = state_wording(model, &step->from), to = state_wording(model, &step->to);
    const int room = width - text_columns(out) - text_columns(to.text);
    if (room >= text_columns(from.text) + 5)
        text_append(out, TEXT_BYTES, ": %s → %s", from.text, to.text);
    else if (room >= 5)
        text_append(out, TEXT_BYTES, ", to %s", to.text);
}

static void tell_levels(char *out, const Ladder *ladder, const StepRecord *step)
{
    const Label here = format_short(ladder->level[step->level].t);
    if (step->other_level < 0 || step->other_level >= ladder->count) {
        text_append(out, TEXT_BYTES, "from t=%s to a level off the ladder", here.text);
        return;
    }
    const Label there = format_short(ladder->level[step->other_level].t);
    if (step->kind == STEP_SWAP)
        text_append(out, TEXT_BYTES, "swap the states at t=%s and t=%s", here.text, there.text);
    else
        text_append(out, TEXT_BYTES, "go %s, from t=%s to t=%s",
                    step->other_level < step->level ? "hotter" : "colder", here.text, there.text);
}

static void tell_redraw(Telling *telling, const Model *model, const StepRecord *step)
{
    double total = 0;
    for (int k = 0; k < model->spec.q; k++)
        total += step->odds[k];
    text_append(telling->ratio, TEXT_BYTES, "none: it is drawn from the law itself");
    for (int k = 0; k < model->spec.q && total > 0; k++)
        text_append(telling->draw, TEXT_BYTES, "%s%s: %s", k ? "  " : "",
                    model->type->colour_names[k], format_percent(step->odds[k]).text);
    if (total <= 0)
        text_append(telling->draw, TEXT_BYTES, "a colour for each cluster");
    telling->verdict = step->accepted ? "taken" : "refused by the restriction";
}

static void tell_test(Telling *telling, const StepRecord *step)
{
    const Label ratio = format_exp(step->log_ratio);
    if (step->log_ratio == -INFINITY)
        text_append(telling->ratio, TEXT_BYTES, "0, since that is not allowed");
    else
        text_append(telling->ratio, TEXT_BYTES, "%s, so %s", ratio.text,
                    step->log_ratio >= 0 ? "it always passes" : "it passes with that chance");
    text_append(telling->draw, TEXT_BYTES, "u = %s %s %s", format_number(step->draw).text,
                step->accepted ? "<" : "≥", ratio.text);
    telling->verdict = step->accepted ? "accepted" : "refused";
}

/* The unit interval, filled as far as the ratio, with the draw on it. */
static void draw_chance(Canvas *canvas, const StepRecord *step, Box box)
{
    box.x += canvas_text(canvas, (Spot){box.x, box.y}, INK_MUTED, TEXT_PLAIN, "0 ");
    box.width -= 4;
    canvas_text(canvas, (Spot){box_right(box), box.y}, INK_MUTED, TEXT_PLAIN, " 1");
    canvas_fill(canvas, box, INK_FAINT);
    canvas_fill(canvas,
                (Box){box.x, box.y, round(box.width * metropolis_chance(step->log_ratio)), 1},
                INK_GOOD);
    canvas_text(canvas, (Spot){box.x + fmin(floor(box.width * step->draw), box.width - 1), box.y},
                INK_TEXT, TEXT_BOLD | TEXT_INVERSE, "u");
}

static void draw(const Panel *panel)
{
    const StepRecord *step = &panel->chain->last_step;
    if (step->kind == STEP_NONE) {
        panel_notice(panel, panel->box,
                     "Take one step to see its proposal, ratio, draw and verdict.");
        return;
    }
    Telling telling = {0};
    if (step->kind == STEP_LEVEL || step->kind == STEP_SWAP)
        tell_levels(telling.proposal, panel->ladder, step);
    else
        tell_move(telling.proposal, panel->model, step, (int)panel->box.width - 2 - NAME_WIDTH);
    if (step->kind == STEP_REDRAW)
        tell_redraw(&telling, panel->model, step);
    else
        tell_test(&telling, step);
    static const char *const names[ROWS] = {"proposal", "ratio", "draw", "verdict"};
    const char *const texts[ROWS] = {telling.proposal, telling.ratio, telling.draw,
                                     telling.verdict};
    Box box = box_inset(panel->box, 1, 0);
    const double pitch = box.height >= 2 * ROWS ? 2 : 1;
    box_cut_top(&box, floor((box.height - pitch * (ROWS - 1) - 1) / 2));
    for (int i = 0; i < ROWS && box.height >= 1; i++) {
        Box row = box_cut_top(&box, pitch);
        const bool last = i == ROWS - 1;
        row.height = 1;
        spans_draw(panel->canvas, box_cut_left(&row, NAME_WIDTH), 0,
                   &(Span){names[i], INK_MUTED, TEXT_PLAIN}, 1);
        const Ink ink = !last ? INK_TEXT : step->accepted ? INK_GOOD : INK_BAD;
        const int used = canvas_text_within(panel->canvas, box_corner(row), (int)row.width, ink,
                                            last ? TEXT_BOLD : TEXT_PLAIN, texts[i]);
        box_cut_left(&row, fmax(used + 2, 22));
        if (texts[i] == telling.draw && step->kind != STEP_REDRAW && row.width >= 14)
            draw_chance(panel->canvas, step, box_cut_left(&row, 64));
    }
    panel_legend(panel, "simulated", INK_MUTED, TEXT_PLAIN);
}

static void heading(const Panel *panel, Heading *out)
{
    const StepRecord *step = &panel->chain->last_step;
    if (step->kind != STEP_PROPOSAL && step->kind != STEP_REDRAW)
        return;
    text_append(out->note, sizeof out->note, "%s",
                setting_row(SETTING_MOVE)->choices[panel->spec->move_id]);
    if (panel->ladder->count > 1)
        text_append(out->note, sizeof out->note, " at t=%s",
                    format_short(panel->ladder->level[step->level].t).text);
}

const PanelType step_panel = {
    .name = "step",
    .title = "step",
    .help = "the last single step: its proposal, ratio, draw and verdict",
    .shape = PANEL_STRIP,
    .text_rows = ROWS,
    .heading = heading,
    .draw = draw,
};

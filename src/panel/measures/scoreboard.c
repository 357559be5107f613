/* The chains of a race, a row each. */
#include "metastab/panel/panels.h"

typedef enum { SCORE_SWITCHES, SCORE_ROUND_TRIPS, SCORE_DISTANCE, SCORE_COUNT } Score;

static const struct {
    const char *name, *brief;
} scores[SCORE_COUNT] = {
    {"switches", "switches"}, {"round trips", "trips"}, {"off target", "error"}};

enum { VERDICT_WIDTH = 11, LEAST_BAR = 6, LARGE_ROWS = 4, LARGE_WIDTH = 26 };

static double score_of(const Panel *panel, int chain_index, Score score)
{
    const ChainSnapshot *chain = &panel->screen->snapshot->chain[chain_index];
    if (score == SCORE_SWITCHES)
        return (double)chain->totals.switches;
    if (score == SCORE_ROUND_TRIPS)
        return chain->chain.ladder.count > 1 ? (double)chain->totals.round_trips : NAN;
    return panel->screen->exact_hidden ? NAN : chain->diagnostics.law_error;
}

/* The cells of a row; the heading's and the chains' are cut alike. */
typedef struct {
    Box name, bar, score[SCORE_COUNT], verdict;
} ScoreBoxes;

static ScoreBoxes cut_row(Box row, int name_width, bool wide)
{
    ScoreBoxes cells = {0};
    cells.verdict = box_cut_right(&row, row.width >= name_width + 36 ? VERDICT_WIDTH : 0);
    for (int score = SCORE_COUNT - 1; score > SCORE_SWITCHES; score--)
        cells.score[score] = box_cut_right(&row, row.width < 32 ? 0 : wide ? 13 : 8);
    cells.name = box_cut_left(&row, fmin(name_width, row.width - 9));
    cells.score[SCORE_SWITCHES] = box_cut_left(&row, row.height >= LARGE_ROWS ? LARGE_WIDTH : 9);
    cells.bar = box_inset(row, 1, 0);
    return cells;
}

static void draw_chain(const Panel *panel, const ScoreBoxes *cells, int chain, const char *name,
                       double most)
{
    Canvas *canvas = panel->canvas;
    const double y = cells->name.y + floor((cells->name.height - 1) / 2),
                 switches = score_of(panel, chain, SCORE_SWITCHES);
    const bool large = cells->name.height >= LARGE_ROWS, leading = switches == most && most > 0;
    const int reach = cells->name.height >= 6 ? 2 : 1; /* of the large digits, above and below */
    canvas_text_within(canvas, (Spot){cells->name.x, y}, (int)cells->name.width, ink_chain(chain),
                       TEXT_BOLD, name);
    for (Score score = 0; score < SCORE_COUNT; score++) {
        const Box cell = cells->score[score];
        const double value = score_of(panel, chain, score);
        const Label text = score == SCORE_DISTANCE ? format_percent(value) : format_count(value);
        if (score == SCORE_SWITCHES && large)
            canvas_large_text(canvas, (Box){cell.x + 1, y - reach, cell.width - 1, 1 + 2 * reach},
                              text.text, ink_chain(chain));
        else if (cell.width > 0)
            canvas_text(canvas, (Spot){box_right(cell), y}, INK_SIMULATED,
                        TEXT_RIGHT | (score == SCORE_SWITCHES && leading ? TEXT_BOLD : 0), "%s",
                        text.text);
        canvas_record(canvas, (Series){scores[score].name, SIMULATED}, chain + 1, value, NAN);
    }
    const Box bar = cells->bar.width >= LEAST_BAR
                        ? (Box){cells->bar.x, y - large, cells->bar.width, 1 + 2 * large}
                        : (Box){cells->name.x, y + 1, cells->name.width * large, 1};
    if (most > 0)
        canvas_fill(
            canvas,
            (Box){bar.x, bar.y + 0.25, ceil(bar.width * switches / most), bar.height - 0.25},
            ink_chain(chain));
    const Span verdict = verdict_span(panel->screen->snapshot->chain[chain].diagnostics.verdict);
    spans_draw(canvas, (Box){cells->verdict.x + 2, y, cells->verdict.width - 2, 1}, 0, &verdict, 1);
}

static void draw(const Panel *panel)
{
    const int count = panel->rival_count, *chains = panel->rival_index;
    Wording names[MAX_CHAINS];
    int name_width = 0;
    double most = 0;
    for (int i = 0; i < count; i++) {
        names[i] = chain_badge(panel->screen, chains[i], (int)panel->box.width - 36);
        name_width = int_max(name_width, text_columns(names[i].text));
        most = fmax(most, score_of(panel, chains[i], SCORE_SWITCHES));
    }
    Box box = box_inset(panel->box, 1, 0);
    const bool wide = box.width >= name_width + 54;
    const double room = floor((box.height - 1) / count);
    const double height = fmin(
        fmax(room, 1),
        box.width >= name_width + 52 && !panel->canvas->is.ascii ? 2 * LARGE_ROWS : LARGE_ROWS - 1);
    const Box heading = box_cut_top(&box, box.height > count);
    const ScoreBoxes titles =
        cut_row((Box){heading.x, heading.y, heading.width, height}, name_width, wide);
    for (Score score = 0; score < SCORE_COUNT && heading.height > 0; score++)
        if (titles.score[score].width > 0)
            canvas_text(panel->canvas,
                        (Spot){box_right(titles.score[score]) -
                                   (height >= LARGE_ROWS && score == SCORE_SWITCHES ? 8 : 0),
                               heading.y},
                        INK_MUTED, TEXT_RIGHT, "%s",
                        wide ? scores[score].name : scores[score].brief);
    for (int i = 0; i < count && box.height >= 1; i++) {
        const ScoreBoxes cells = cut_row(box_cut_top(&box, height), name_width, wide);
        draw_chain(panel, &cells, chains[i], names[i].text, most);
    }
    panel_legend(panel, "simulated, at equal work", INK_MUTED, TEXT_PLAIN);
    panel_legend(panel, wide ? "· off target: total variation from the exact law" : NULL, INK_MUTED,
                 TEXT_PLAIN);
}

const PanelType scoreboard_panel = {
    .name = "scoreboard",
    .title = "scoreboard",
    .help = "switches, round trips and distance to the target, for each chain of a race",
    .shape = PANEL_STRIP,
    .whole_race = true,
    .text_rows = 1,
    .draw = draw,
};

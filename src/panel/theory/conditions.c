/* The conditions for metastability of Mangoubi, Pillai and Smith, and the decomposition bound that
 * Bhatnagar and Randall use. */
#include "readouts.h"

static Readout separation(const Panel *panel)
{
    const Answer *answer = panel->theory->answer;
    Readout readout =
        readout_of(panel, QUANTITY_WELL_MIXING_TIME, 2, "escape / mixing", "large if metastable");
    if (readout.is_known)
        readout =
            readout_of(panel, QUANTITY_ESCAPE_TIME, readout.rank, readout.name, readout.gloss);
    if (readout.is_known) {
        const Nats log_ratio =
            answer[QUANTITY_ESCAPE_TIME].log - answer[QUANTITY_WELL_MIXING_TIME].log;
        readout.text = format_exp(log_ratio);
        readout.value = exp(log_ratio);
    }
    return readout;
}

static void draw(const Panel *panel)
{
    const bool replicated = panel->spec->scheme->replicated;
    const Readout readouts[] = {
        readout_heading(3, "Metastability of S"),
        readout_of(panel, QUANTITY_WELL_MIXING_TIME, 0, "mixing within S",
                   "steps, if kept from leaving"),
        readout_of(panel, QUANTITY_ESCAPE_TIME, 0, "escape from S", "mean steps"),
        separation(panel),
        readout_of(panel, QUANTITY_DRIFT, 1, "drift α", "KV ≤ (1 − α)V off the peak"),
        readout_heading(3, replicated ? "Decomposition by trace" : "Decomposition by well"),
        readout_of(panel, QUANTITY_PROJECTION_GAP, 1, "projection gap", "between the parts"),
        readout_of(panel, QUANTITY_RESTRICTION_GAP, 1, "restriction gap",
                   "within the slowest part"),
        readout_of(panel, QUANTITY_DECOMPOSITION_BOUND, 0, "bound: gap ≥", "half their product"),
        readout_of(panel, QUANTITY_GAP, 0, "true gap", "1 − λ2"),
    };
    readouts_draw(panel, readouts, LENGTH(readouts));
}

static KeyFigure key_figure(const Panel *panel)
{
    return (KeyFigure){separation(panel).text, "times as long to escape as to mix", EXACT};
}

const PanelType conditions_panel = {
    .name = "conditions",
    .title = "conditions",
    .help = "mixing within a well against escape from it, and the decomposition bound on the gap",
    .least_rows = 9,
    .wants = WANT_CONDITIONS,
    .key_figure = key_figure,
    .draw = draw,
};

/* The exact figures of a chain, beside what its walkers have shown. */
#include "figures.h"

#include <stdio.h>

enum { FIXED_FIGURES = 16 };

static Figure expected_wait(const Panel *panel)
{
    const EscapeWait wait = panel_escape_wait(panel);
    Figure figure = figure_of(
        panel, QUANTITY_ESCAPE_TIME, 0, wait.of_first ? "first escape" : "expected wait",
        wait.of_first ? "of any walker, at this speed" : "for each walker, at this speed");
    if (figure.ink == INK_MUTED)
        return figure;
    figure.text = format_duration(wait.log_seconds);
    figure.value = exp(wait.log_seconds);
    figure.provenance = wait.of_first ? ASYMPTOTIC : figure.provenance;
    figure.ink = ink_provenance(figure.provenance);
    return figure;
}

static Figure simulated_escape(const Panel *panel)
{
    const Survival *survival = &panel->chain->survival;
    Figure figure = {.rank = survival->watched ? 1 : 8,
                     .name = "  simulated",
                     .gloss = "the walkers' mean",
                     .text = format_number(survival->mean),
                     .ink = INK_SIMULATED,
                     .value = survival->mean};
    if (isnan(survival->mean) && survival->watched && survival->lower_bound > 0) {
        figure.text = (Label){"> "};
        text_append(figure.text.text, sizeof figure.text, "%s",
                    format_number(survival->lower_bound).text);
        figure.gloss = "some have yet to leave";
    }
    return figure;
}

static Figure well_mass(const Panel *panel, int well)
{
    const Probability mass = panel->chain->target.well_mass[well];
    Figure figure = {.rank = 4,
                     .name = panel->chain->chain.model.wells[well].name,
                     .text = {"?"},
                     .ink = INK_MUTED,
                     .value = NAN,
                     .provenance = EXACT};
    if (!panel->screen->exact_hidden) {
        figure.text = mass > 0 && mass < 1e-3 ? format_number(mass) : format_percent(mass);
        figure.ink = INK_EXACT;
        figure.value = mass;
    }
    return figure;
}

static void draw(const Panel *panel)
{
    const bool has_gap = panel->theory->answer[QUANTITY_GAP].progress != PROGRESS_NONE;
    Figure figures[FIXED_FIGURES + MAX_WELLS] = {
        figure_heading(5, "Leaving S"),
        figure_of(panel, QUANTITY_ESCAPE_TIME, 0, "escape time", "mean steps from the start"),
        simulated_escape(panel),
    };
    int count = 3;
    if (!panel->screen->clockless)
        figures[count++] = expected_wait(panel);
    const Figure rates[] = {
        figure_of(panel, QUANTITY_CONDUCTANCE, 0, "conductance Φ", "chance a step, when settled"),
        figure_heading(5, "Mixing"),
        figure_of(panel, QUANTITY_GAP, 0, "gap", "1 − λ2"),
        figure_of(panel, QUANTITY_CHEEGER_BOUND, 1, "Cheeger: gap ≤", "Φ / (1 − π(S))"),
        figure_of(panel, QUANTITY_LEAST_CONDUCTANCE, 7, "Φmin", "the least Φ of a well"),
        figure_of(panel, QUANTITY_LOG_RATIO, 2, "ln gap/ln Φmin", "tends to 1 if metastable"),
        figure_of(panel, QUANTITY_RELAXATION_TIME, 3, "relaxation time", "1 / gap"),
        figure_of(panel, QUANTITY_MIXING_TIME, 2, "mixing time", "steps to within 1/4"),
    };
    for (int i = 0; i < LENGTH(rates); i++)
        figures[count++] = rates[i];
    if (panel->theory->answer[QUANTITY_BARRIER].progress == PROGRESS_READY)
        figures[count++] = figure_of(panel, QUANTITY_BARRIER, has_gap ? 6 : 2, "exponent, nats",
                                     "of 1 / gap on the cold level");
    figures[count++] = figure_heading(5, "Stationary mass");
    figures[count++] = figure_of(
        panel, QUANTITY_HOME_MASS, 1, "mass of S",
        panel->chain->chain.spec.scheme == SCHEME_TEMPERING ? "π(S), over all the levels" : "π(S)");
    /* The wells show together or not at all. */
    const int wells = panel->chain->chain.model.well_count;
    for (int well = 0; wells + count - well <= panel->box.height + 4 && well < wells; well++)
        figures[count++] = well_mass(panel, well);
    figures_draw(panel, figures, count);
}

static unsigned wants(int view)
{
    (void)view;
    return WANT_NUMBERS;
}

static KeyFigure key_figure(const Panel *panel)
{
    return (KeyFigure){figure_of(panel, QUANTITY_ESCAPE_TIME, 0, NULL, NULL).text,
                       "steps to escape, on average", EXACT};
}

const PanelType theory_panel = {
    .name = "theory",
    .title = "theory",
    .help = "the exact masses, conductance, gap and escape time, and the wait that they mean",
    .least_rows = 8,
    .wants = wants,
    .key_figure = key_figure,
    .draw = draw,
};

/* The wells' shares, in rows above a plot whose x is that of the chart. */
#include "law.h"

#include <gsl/gsl_sort.h>

/* A row of labels, each as near to its well's peak as the others let it be. */
static bool label_wells(const Panel *panel, const Plot *plot, Box row, const Label *labels,
                        int most, Ink ink)
{
    const Model *model = panel->model;
    double peak[MAX_WELLS];
    size_t order[MAX_WELLS];
    int width[MAX_WELLS], wanted = -1;
    for (int well = 0; well < model->well_count; well++) {
        peak[well] =
            plot_spot(plot, chart_place(panel->chart, model, &model->wells[well].peak).x, 0).x;
        width[well] = well_rank(panel, well) < most ? text_columns(labels[well].text) + 1 : 0;
        wanted += width[well];
    }
    if (wanted > row.width)
        return false;
    gsl_sort_index(order, peak, 1, (size_t)model->well_count);
    for (int i = 0; i < model->well_count; i++) {
        const int well = (int)order[i];
        if (!width[well])
            continue;
        box_cut_left(&row,
                     fmin(round(peak[well] - (width[well] - 1) / 2.0) - row.x, row.width - wanted));
        canvas_text(panel->canvas, box_corner(row), ink ? ink : well_ink(model, well),
                    ink ? TEXT_PLAIN : TEXT_BOLD, "%s", labels[well].text);
        box_cut_left(&row, width[well]);
        wanted -= width[well];
    }
    return true;
}

/* "49% ±3%", or the share alone where its standard error is not known. */
static Label share_with_error(Probability share, Probability error)
{
    Label label = format_percent(share);
    if (error > 0)
        text_append(label.text, sizeof label.text, " ±%.*f%%",
                    int_max(-(int)floor(log10(100 * error)), 0), 100 * error);
    return label;
}

/* The fullest labels that fit. `errors` may be NULL. */
static void draw_shares(const Panel *panel, const Plot *plot, Box row, const Probability *shares,
                        const Probability *errors, Ink ink)
{
    enum { WITH_ERROR, NAMED, BARE, FORMS };
    Label labels[FORMS][MAX_WELLS] = {0};
    for (int well = 0; well < panel->model->well_count; well++)
        for (int form = 0; form < FORMS && (shares[well] > 0 || !well_is_secret(panel, well));
             form++) {
            const Label share =
                share_with_error(shares[well], errors && form == WITH_ERROR ? errors[well] : NAN);
            const char *name = ink ? "exact" : panel->model->wells[well].name;
            labels[form][well] = form == BARE ? share : format_label("%s %s", name, share.text);
        }
    /* Of too many wells a few are labelled, and then their names are needed. */
    const int wells = panel->model->well_count;
    const int most = 6 * wells - 1 > row.width && wells > 3 ? (int)row.width / 15 : wells;
    for (int form = 0; form < FORMS && row.height >= 1; form++)
        if (label_wells(panel, plot, row, labels[form], most, ink))
            return;
}

void law_draw_shares(const Panel *panel, const Law *law, const Plot *plot, Box shares, Box masses)
{
    const ChainSnapshot *chain = panel->chain;
    draw_shares(panel, plot, shares, law->share,
                law->series.provenance == SIMULATED ? chain->diagnostics.well_stderr : NULL,
                INK_NONE);
    draw_shares(panel, plot, masses, chain->target.well_mass, NULL, INK_EXACT);
}

/* What would give away that there are wells still to be found, while the answers are hidden. */
#include "metastab/panel/panels.h"

/* Only a density on the line can be passed off as unknown, and only until its landscape is shown or
 * a walker has been in every well. */
bool model_is_secret(const Screen *screen, int chain)
{
    if (!screen->exact_hidden || chain >= screen->snapshot->chain_count)
        return false;
    const Model *model = &screen->snapshot->chain[chain].chain.model;
    bool secret = model->type->unbounded && model->well_count > 1;
    for (int i = 0; i < screen->slot_count; i++)
        secret &= screen->slot[i].panel != &landscape_panel;
    int rivals[MAX_CHAINS];
    for (int i = screen_rivals(screen, chain, rivals); i-- > 0 && secret;) {
        int seen = 0;
        for (int well = 0; well < model->well_count && rivals[i] < screen->snapshot->chain_count;
             well++)
            seen += screen->snapshot->chain[rivals[i]].totals.well_visits[well] > 0;
        secret = seen < model->well_count;
    }
    return secret;
}

/* Around the cores, not the visits, so that the axis stands still as the tails fill in. */
Interval seen_range(const Panel *panel, Interval whole)
{
    const double core_widths = 0.75;
    if (!model_is_secret(panel->screen, panel->chain_index))
        return whole;
    Interval seen = {INFINITY, -INFINITY};
    for (int well = 0; well < panel->model->well_count; well++) {
        const Interval core = panel->model->wells[well].core;
        const double margin = core_widths * (core.high - core.low);
        if (!well_is_secret(panel, well) || well == panel->chain->walker[0].well)
            seen =
                (Interval){fmin(seen.low, core.low - margin), fmax(seen.high, core.high + margin)};
    }
    return seen.low < seen.high ? (Interval){fmax(seen.low, whole.low), fmin(seen.high, whole.high)}
                                : whole;
}

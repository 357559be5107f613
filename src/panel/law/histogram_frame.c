/* What a histogram's axes span. Both move in steps, so that they do not breathe. */
#include "histogram.h"

#include "metastab/core/start.h"

enum { LOG_DECADES = 8, FRAME_STEPS = 24 };

#define TAIL_MASS 5e-4 /* that may lie beyond each end of the frame */

static void include_place(Interval *frame, double x)
{
    *frame = (Interval){fmin(frame->low, x), fmax(frame->high, x)};
}

static void include_mass(Interval *frame, const Chart *chart, const float *bins)
{
    double below = 0, above = 0;
    for (int bin = 0; bin < chart->bins; bin++)
        above += bins[bin];
    for (int bin = 0; bin < chart->bins; bin++) {
        below += bins[bin];
        if (below > TAIL_MASS && above > TAIL_MASS)
            include_place(frame, chart_bin_centre(chart, bin).x);
        above -= bins[bin];
    }
}

/* While the answers are hidden, empty room would tell where the other wells are. */
static void include_chain(Interval *frame, const Panel *panel, const ChainSnapshot *chain)
{
    const Model *model = &chain->chain.model;
    const double reach =
        panel->screen->exact_hidden ? (chain->chart.span.high - chain->chart.span.low) / 6 : 0;
    State starts[MAX_WELLS];
    for (int i = int_min(model_starts(model, starts), chain->chain.spec.walkers); i-- > 0;) {
        include_place(frame, model->type->order(model, &starts[i]) - reach);
        include_place(frame, model->type->order(model, &starts[i]) + reach);
    }
    include_mass(frame, &chain->chart,
                 panel->view == LAW_HOT ? chain->occupancy.hot : chain->occupancy.cold);
    for (int i = 0; i < chain->crossing.count; i++)
        include_place(frame, model->type->order(model, &chain->crossing.point[i].state));
    if (chain->walker_count && chain->counted < FULL_VISITS &&
        law_shows_walker(panel, &chain->walker[0]))
        include_place(frame, model->type->order(model, &chain->walker[0].state));
    if (panel->screen->exact_hidden)
        return;
    include_mass(frame, &chain->chart, chain->target.law);
    for (int well = 0; well < model->well_count; well++)
        include_place(frame, model->type->order(model, &model->wells[well].peak));
    for (int i = 0;
         (panel->view == LAW_HOT || panel->view == LAW_LEVELS) && i < chain->target.hot_count; i++)
        include_mass(frame, &chain->chart, chain->target.hot_law[i]);
}

Interval histogram_frame(const Panel *panel, const Law *law)
{
    const ChainSnapshot *chain = panel->chain;
    const Interval span = chain->chart.span;
    if (law->kind != BINS_MASS || chain->ramp.active ||
        (panel->view == LAW_ALTERNATE && !model_is_secret(panel->screen, panel->chain_index)) ||
        (panel->screen->exact_hidden && !panel->model->type->unbounded))
        return span;
    Interval frame = {INFINITY, -INFINITY};
    for (int i = panel->rival_count; i-- > 0;)
        if (panel->rival[i]->chart.shape == CHART_LINE)
            include_chain(&frame, panel, panel->rival[i]);
    const double whole = span.high - span.low,
                 used = fmax(frame.high - frame.low, 8 * whole / chain->chart.bins);
    const double step = whole / FRAME_STEPS * exp2(fmin(ceil(log2(used / whole)), 0));
    const double low = span.low + step * floor((frame.low - span.low) / step - 0.5),
                 high = span.low + step * ceil((frame.high - span.low) / step + 0.5);
    return (Interval){fmax(low, span.low), fmin(high, span.high)};
}

/* Too few to a well would beat against the wells' spacing. */
int histogram_samples(const Panel *panel, double width)
{
    return wells_are_crowded(panel, width) && panel->canvas->is.smooth
               ? PLOT_MOST_BARS
               : plot_sample_count(panel->canvas, width);
}

/* The greatest height in each well, as a canvas with samples `pitch` apart can draw it. */
static void find_peaks(BinHeights density, const int *basin, double pitch, double peak[MAX_WELLS])
{
    const Chart *chart = &density.chain->chart;
    for (int bin = 0; bin < chart->bins; bin++) {
        const int well = int_max(basin[bin], 0);
        const double x = chart_bin_centre(chart, bin).x;
        if (density.height[bin] > peak[well])
            peak[well] = fmax(peak[well], density_over(&density, x - pitch / 2, x + pitch / 2));
    }
}

static double top_density(const Panel *panel, const Law *law, double pitch)
{
    const ChainSnapshot *chain = panel->chain;
    const int wells = int_max(panel->model->well_count, 1);
    double exact[MAX_WELLS] = {0}, drawn[MAX_WELLS] = {0};
    int basin[CHART_LINE_BINS], their_basin[CHART_LINE_BINS];
    find_basins(chain, basin);
    find_peaks(density_raw(chain, &(Law){.bins = chain->target.law}), basin, pitch, exact);
    for (int i = panel->rival_count; i-- > 0;) {
        const ChainSnapshot *rival = panel->rival[i];
        if (rival == chain) {
            find_peaks(density_shown(chain, law), basin, pitch, drawn);
        } else if (rival->chart.shape == CHART_LINE && law->bins == chain->occupancy.cold) {
            Law theirs = *law;
            theirs.bins = rival->occupancy.cold;
            find_basins(rival, their_basin);
            find_peaks(density_shown(rival, &theirs), their_basin, pitch, drawn);
        }
    }
    for (int i = 0; panel->view == LAW_LEVELS && i < chain->target.hot_count; i++)
        find_peaks(density_raw(chain, &(Law){.bins = chain->target.hot_law[i]}), basin, pitch,
                   drawn);
    /* A narrow mode would flatten a wide one of the same mass, so it runs off the top instead. */
    double cap = INFINITY;
    for (int well = 0; well < wells && panel->view != LAW_ALTERNATE && panel->view != LAW_HOT;
         well++)
        if (chain->target.well_mass[well] > 0.1 && exact[well] > 0)
            cap = fmin(cap, 1.3 * exact[well] / chain->target.well_mass[well]);
    double unit = 0, highest = 0;
    for (int well = 0; well < wells; well++) {
        unit = fmax(unit, fmin(1.12 * exact[well], cap));
        highest = fmax(highest, exact[well] > cap ? 0 : drawn[well]);
    }
    /* So does the exact law's first step in the time warp, which is a point. */
    if (law->warped)
        highest = fmin(highest, isfinite(cap) ? 2 * cap : highest);
    unit = unit > 0 ? unit : 1;
    const double least = panel->view == LAW_HOT ? -12 : 0;
    return unit * exp2(fmax(ceil(2 * log2(highest / unit)), least) / 2);
}

Axis histogram_heights(const Panel *panel, const Law *law, Interval frame, double width)
{
    if (law->kind != BINS_MASS)
        return (Axis){law->kind == BINS_SIGNED ? -1.05 : -0.02, 1.05, SCALE_LINEAR, NULL};
    const double top =
        top_density(panel, law, (frame.high - frame.low) / histogram_samples(panel, width));
    if (panel->view != LAW_ALTERNATE)
        return (Axis){0, top, SCALE_LINEAR, NULL};
    const Chart *chart = panel->chart;
    double rarest = top / 100;
    for (int bin = 0; bin < chart->bins; bin++)
        rarest = fmin(rarest, panel->chain->target.law[bin] * chart->bins /
                                  (chart->span.high - chart->span.low) / 2);
    return (Axis){fmax(log10(top) - LOG_DECADES, log10(rarest)), log10(top) + 0.2, SCALE_DECADES,
                  NULL};
}

#include "histogram_bars.h"

/* The mean over a stretch of bins, each weighted by how much of it the stretch covers. */
static double pooled(const ChainSnapshot *chain, const Law *law, double from, double to)
{
    if (to - from < 1) {
        from = floor((from + to) / 2);
        to = from + 1;
    }
    double sum = 0, weight = 0;
    for (int bin = (int)from; bin < to && bin < chain->chart.bins; bin++) {
        const double part = fmin(to, bin + 1) - fmax(from, bin);
        if (isnan(law->bins[bin]))
            continue;
        sum += part * law->bins[bin];
        weight += part * (law->kind == BINS_MASS ? chain->target.coverage[bin] : 1);
    }
    return weight > 0 ? sum / weight : NAN;
}

void pool_bars(Bars *bars, const ChainSnapshot *chain, const Law *law, int count)
{
    const Chart *chart = &chain->chart;
    const double length = chart->span.high - chart->span.low, bins = (double)chart->bins / count;
    const double unit = law->kind == BINS_MASS ? chart->bins / length : 1;
    bars->count = count;
    bars->highest = 0;
    for (int i = 0; i < count; i++) {
        const double x = chart->span.low + (i + 0.5) * length / count;
        bars->top[i] = (Spot){x, unit * pooled(chain, law, i * bins, (i + 1) * bins)};
        if (law->home_only && !law_is_home(chain, (Point){x, 0}))
            bars->top[i].y = 0;
        bars->highest = fmax(bars->highest, bars->top[i].y);
    }
}

void take_logs(Bars *bars, double floor_decade)
{
    for (int i = 0; i < bars->count; i++)
        bars->top[i].y = fmax(log10(bars->top[i].y), floor_decade - 1);
}

Law exact_law(const ChainSnapshot *chain, const float *bins, const char *name)
{
    return (Law){.bins = bins, .series = {name, chain->target.law_provenance}};
}

int basin_at(const ChainSnapshot *chain, double x)
{
    State state;
    const Model *model = &chain->chain.model;
    return chart_state_at(&chain->chart, model, (Point){x, 0}, &state) ? model_basin(model, &state)
                                                                       : NO_WELL;
}

/* The heights that a histogram would reach with all its mass in one well: the least among the wells
 * that matter, and the greatest. */
static Interval lone_peaks(const ChainSnapshot *chain, const Bars *bars)
{
    double peak[MAX_WELLS] = {0};
    for (int i = 0; i < bars->count; i++) {
        const int well = basin_at(chain, bars->top[i].x);
        if (well != NO_WELL)
            peak[well] = fmax(peak[well], bars->top[i].y / chain->target.well_mass[well]);
    }
    Interval range = {INFINITY, 0};
    for (int well = 0; well < chain->chain.model.well_count; well++) {
        if (chain->target.well_mass[well] > 0.1 && peak[well] > 0)
            range.low = fmin(range.low, peak[well]);
        range.high = fmax(range.high, peak[well]);
    }
    return range;
}

double top_density(const Panel *panel, const Law *law, int count)
{
    const ChainSnapshot *chain = panel->chain;
    Bars bars;
    const Law target = exact_law(chain, chain->target.law, NULL);
    pool_bars(&bars, chain, &target, count);
    const double exact = bars.highest > 0 ? bars.highest : 1;
    const Interval lone = lone_peaks(chain, &bars);
    /* A narrow mode would flatten a wide one of the same mass, so it runs off the top instead. */
    const double cap = panel->view == LAW_ALTERNATE ? INFINITY : 1.3 * lone.low;
    if (exact > cap && panel->view != LAW_HOT)
        return cap;
    pool_bars(&bars, chain, law, count);
    double highest = bars.highest;
    int rivals[MAX_CHAINS];
    for (int i = panel_rivals(panel, rivals); law->bins == chain->cold && i-- > 0;) {
        const ChainSnapshot *rival = &panel->screen->snapshot->chain[rivals[i]];
        if (rival->chart.corners)
            continue;
        pool_bars(&bars, rival, &(Law){.bins = rival->cold}, count);
        highest = fmax(highest, bars.highest);
    }
    for (int i = 0; panel->view == LAW_LEVELS && i < chain->target.hot_count; i++) {
        pool_bars(&bars, chain, &(Law){.bins = chain->target.hot_law[i]}, count);
        highest = fmax(highest, bars.highest);
    }
    /* So do the spikes of the first few steps, which would flatten the exact curve. */
    if (panel->view != LAW_LEVELS)
        highest = fmin(highest, fmax(lone.high, 1.5 * exact));
    const double least = panel->view == LAW_HOT ? -12 : 0;
    return 1.09 * exact * exp2(fmax(ceil(2 * log2(highest / (1.09 * exact))), least) / 2);
}

/* The large-n law on a polygon's slice. It misses each well's width across the slice, and a well
 * may be narrower than a bin, so the basins are scaled to their exact masses. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "models/spins/spins.h"

#include "simplex_chart.h"

#include <stdlib.h>

enum { FITTING_ROUNDS = 4 };
#define UNSEEN (-28.0) /* nats: a basin this light needs no scaling */

/* The scale passes from the first well's to the leading colour's between their cores, so that no
 * step shows at the rim. */
typedef struct {
    int bin, basin, leader;
    double outward; /* from 0 to 1 */
    Nats log_mass;
} SlicePoint;

static SlicePoint point_at(const Model *model, const State *state)
{
    const Well *wells = model->wells;
    SlicePoint point = {.basin = spins_basin(model, state), .outward = 1};
    const int first_ordered = wells[0].colour == NO_COLOUR;
    point.leader = int_min(first_ordered, model->well_count - 1);
    for (int i = first_ordered + 1; i < model->well_count; i++)
        if (state->count[wells[i].colour] > state->count[wells[point.leader].colour])
            point.leader = i;
    if (first_ordered && point.leader > 0) {
        const double share = (double)state->count[wells[point.leader].colour] / model->spec.n;
        const double from = wells[0].core.high, to = wells[point.leader].core.low;
        point.outward = fmin(fmax((share - from) / (to - from), 0), 1);
    }
    return point;
}

/* Returns how many bins hold an allowed state. */
static int weigh_slice(SlicePoint *points, const Chart *chart, const Model *model, Level level)
{
    int count = 0;
    for (int bin = 0; bin < chart->bins; bin++) {
        double share[MAX_COLOURS] = {0};
        if (chart_shares(chart, chart_bin_centre(chart, bin), share) >= 1 + 2.0 / chart->side)
            continue;
        const State state = spins_nearest(chart->n, chart->corners, share);
        if (!model_allows(model, &state))
            continue;
        points[count] = point_at(model, &state);
        points[count].bin = bin;
        points[count++].log_mass = spins_smooth_log_weight(model, level, share);
    }
    return count;
}

/* Of one basin, or with MAX_WELLS of all. */
static Nats log_mass_of(const SlicePoint *points, int count, int basin)
{
    Nats top = -INFINITY;
    double sum = 0;
    for (int i = 0; i < count; i++)
        if ((basin == MAX_WELLS || points[i].basin == basin) && points[i].log_mass > top)
            top = points[i].log_mass;
    for (int i = 0; i < count; i++)
        if ((basin == MAX_WELLS || points[i].basin == basin) && points[i].log_mass > top + UNSEEN)
            sum += exp(points[i].log_mass - top);
    return sum > 0 ? top + log(sum) : -INFINITY;
}

static void rescale(SlicePoint *points, int count, int wells, const Probability *well_mass)
{
    const Nats total = log_mass_of(points, count, MAX_WELLS);
    Nats scale[MAX_WELLS] = {0};
    for (int well = 0; well < wells; well++) {
        const Nats now = log_mass_of(points, count, well) - total, wanted = log(well_mass[well]);
        if (isfinite(now) && !isnan(wanted) && fmax(now, wanted) > UNSEEN)
            scale[well] = fmax(wanted, 2 * UNSEEN) - now;
    }
    for (SlicePoint *point = points; point < points + count; point++)
        point->log_mass +=
            point->outward * scale[point->leader] + (1 - point->outward) * scale[0] - total;
}

void polygon_law(const Chart *chart, const Model *model, Level level, float *mass)
{
    SlicePoint *points = allocate((size_t)chart->bins, sizeof *points);
    const int count = weigh_slice(points, chart, model, level);
    Probability well_mass[MAX_WELLS];
    model_well_masses(model, level, well_mass);
    for (int round = 0; round < FITTING_ROUNDS; round++)
        rescale(points, count, model->well_count, well_mass);
    const Nats total = log_mass_of(points, count, MAX_WELLS);
    for (int i = 0; i < count; i++)
        mass[points[i].bin] = (float)exp(points[i].log_mass - total);
    free(points);
}

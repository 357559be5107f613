/* A level's law, on the bins of a chart. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/model/mixture.h"
#include "metastab/model/spins.h"

#include "chart_geometry.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATES_LISTED = 250000 };

static void integrate_line(const Chart *chart, const Model *model, Level level, float *mass)
{
    const Nats total = model->type->log_mass(model, level, REGION_ALL);
    const double width = (chart->span.high - chart->span.low) / chart->bins;
    for (int bin = 0; bin < chart->bins; bin++) {
        const Interval span = {chart->span.low + bin * width, chart->span.low + (bin + 1) * width};
        mass[bin] = (float)exp(mixture_log_integral(model, level, span) - total);
    }
}

static void list_states(const Chart *chart, const Model *model, Level level, float *mass)
{
    const Nats total = model->type->log_mass(model, level, REGION_ALL);
    State state = model_first_state(model);
    do {
        const Nats log_mass = model_log_weight(model, level, &state) - total;
        if (log_mass > -FLOAT_DEPTH && model_allows(model, &state))
            mass[chart_bin_of(chart, model, &state)] += expf((float)log_mass);
    } while (model_next_state(model, &state));
}

/* The slice gives each basin its shape. Its bins may be wider than a well, so the masses of the
 * basins come from their sums. */
static void slice_polygon(const Chart *chart, const Model *model, Level level, float *mass)
{
    struct {
        Nats log_weight;
        int basin;
    } *point = allocate((size_t)chart->bins, sizeof *point);
    Probability masses[1 + MAX_WELLS] = {1}, *basin_mass = masses - NO_WELL;
    Nats totals[1 + MAX_WELLS], *basin_total = totals - NO_WELL;
    model_well_masses(model, level, basin_mass);
    const bool summed = !isnan(basin_mass[0]);
    for (int i = NO_WELL; i < model->well_count; i++) {
        basin_total[i] = -INFINITY;
        basin_mass[NO_WELL] -= summed && i != NO_WELL ? basin_mass[i] : 0;
    }
    for (int bin = 0; bin < chart->bins; bin++) {
        double share[MAX_COLOURS] = {0};
        point[bin].log_weight = -INFINITY;
        if (chart_shares(chart, chart_bin_centre(chart, bin), share) >= 1 + 2.0 / chart->side)
            continue;
        const State state = spins_nearest(chart->n, chart->corners, share);
        if (!model_allows(model, &state))
            continue;
        const int basin = point[bin].basin = summed ? model_basin(model, &state) : NO_WELL;
        point[bin].log_weight = spins_smooth_log_weight(model, level, share);
        basin_total[basin] = log_add(basin_total[basin], point[bin].log_weight);
    }
    /* What the basins leave over is lost in their rounding below this. */
    basin_mass[NO_WELL] *= basin_mass[NO_WELL] > 1e-8;
    for (int bin = 0; bin < chart->bins; bin++)
        if (isfinite(point[bin].log_weight))
            mass[bin] = (float)(basin_mass[point[bin].basin] *
                                exp(point[bin].log_weight - basin_total[point[bin].basin]));
    free(point);
}

Provenance chart_law(const Chart *chart, const Model *model, Level level, float *mass)
{
    memset(mass, 0, (size_t)chart->bins * sizeof *mass);
    if (model->type->space == SPACE_REALS) {
        integrate_line(chart, model, level, mass);
    } else if (chart->corners == 3) {
        triangle_law(chart, model, level, mass);
    } else if (model_state_count(model) <= MOST_STATES_LISTED) {
        list_states(chart, model, level, mass);
    } else {
        slice_polygon(chart, model, level, mass);
        return ASYMPTOTIC;
    }
    return EXACT;
}

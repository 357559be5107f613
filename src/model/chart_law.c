/* A level's law, on the bins of a chart. */
#include "metastab/base/numbers.h"
#include "metastab/model/mixture.h"

#include "chart_geometry.h"

#include <string.h>

enum { MOST_STATES_LISTED = 250000 };

static void integrate_line(const Chart *chart, const Model *model, Level level, float *mass)
{
    const Nats total = model->type->log_mass(model, level, REGION_ALL);
    const double width = chart_bin_width(chart);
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
        polygon_law(chart, model, level, mass);
        return ASYMPTOTIC;
    }
    return EXACT;
}

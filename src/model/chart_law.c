/* A level's law, on the bins of a chart. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/model/mixture.h"
#include "metastab/model/spins.h"

#include "chart_geometry.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATES_LISTED = 250000, SAMPLES_ALONG_BIN = 6 };
#define FLOAT_DEPTH 87.0 /* nats below 1 at which a float ends */

static void normalise(float *mass, int bins)
{
    double total = 0;
    for (int bin = 0; bin < bins; bin++)
        total += mass[bin];
    for (int bin = 0; bin < bins && total > 0; bin++)
        mass[bin] = (float)(mass[bin] / total);
}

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

/* Every state while bins are small; in large bins, an even lattice of them. */
static void sum_triangle(const Chart *chart, const Model *model, Level level, float *mass)
{
    const int n = chart->n, grain = chart->grain, samples = int_min(grain, SAMPLES_ALONG_BIN);
    const SpinFactor factor[] = {spins_factor(model, level, 0), spins_factor(model, level, 1),
                                 spins_factor(model, level, 2)};
    const Nats total =
        model->type->log_mass(model, level, REGION_ALL) - spins_common_term(model, level);
    int count[CHART_SIDE * SAMPLES_ALONG_BIN] = {0};
    const int points = chart->side * samples;
    for (int i = 0; i < points; i++)
        count[i] = (2 * i + 1) * grain / (2 * samples);
    const bool restricted = model->spec.restriction != RESTRICT_NONE;
    for (int i = 0; i < points; i++)
        for (int j = 0; j < points && count[i] + count[j] <= n; j++) {
            const int first = n - count[i] - count[j];
            const Nats log_mass = spin_factor_at(&factor[0], first) +
                                  spin_factor_at(&factor[1], count[i]) +
                                  spin_factor_at(&factor[2], count[j]) - total;
            if (log_mass > -FLOAT_DEPTH &&
                (!restricted ||
                 model_allows(model, &(State){.count = {first, count[i], count[j]}})))
                mass[triangle_bin(chart, count[i], count[j])] += expf((float)log_mass);
        }
    normalise(mass, chart->bins);
    /* A well narrower than the lattice of samples still holds its mass. */
    for (int i = 0; i < model->well_count && grain > samples && level.t == 1; i++) {
        const int bin = chart_bin_of(chart, model, &model->wells[i].peak);
        if (mass[bin] == 0)
            mass[bin] = (float)exp(model->type->log_mass(model, level, REGION_WELL + i) - total -
                                   spins_common_term(model, level));
    }
}

static void slice_polygon(const Chart *chart, const Model *model, Level level, float *mass)
{
    Nats *log_weight = allocate((size_t)chart->bins, sizeof *log_weight), top = -INFINITY;
    for (int bin = 0; bin < chart->bins; bin++) {
        double share[MAX_COLOURS] = {0};
        bool allowed =
            chart_shares(chart, chart_bin_centre(chart, bin), share) < 1 + 2.0 / chart->side;
        if (allowed && model->spec.restriction != RESTRICT_NONE) {
            const State state = spins_nearest(chart->n, chart->corners, share);
            allowed = model_allows(model, &state);
        }
        log_weight[bin] = allowed ? spins_smooth_log_weight(model, level, share) : -INFINITY;
        top = fmax(top, log_weight[bin]);
    }
    for (int bin = 0; bin < chart->bins && isfinite(top); bin++)
        mass[bin] = (float)exp(log_weight[bin] - top);
    normalise(mass, chart->bins);
    free(log_weight);
}

Provenance chart_law(const Chart *chart, const Model *model, Level level, float *mass)
{
    memset(mass, 0, (size_t)chart->bins * sizeof *mass);
    if (model->type->space == SPACE_REALS) {
        integrate_line(chart, model, level, mass);
    } else if (chart->corners == 3) {
        sum_triangle(chart, model, level, mass);
    } else if (model_state_count(model) <= MOST_STATES_LISTED) {
        list_states(chart, model, level, mass);
    } else {
        slice_polygon(chart, model, level, mass);
        return ASYMPTOTIC;
    }
    return EXACT;
}

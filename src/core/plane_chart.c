/* The chart of a model with two real coordinates. */
#include "metastab/core/chart.h"

#include <math.h>

static void init(Chart *chart, const Model *model)
{
    chart->shape = CHART_PLANE;
    chart->span = model->plane[0].span;
    chart->rise = model->plane[1].span;
    chart->side = CHART_SIDE;
    chart->bins = CHART_BINS;
}

static Point place(const Chart *chart, const Model *model, const State *state)
{
    (void)chart;
    (void)model;
    return (Point){state->real[0], state->real[1]};
}

static int bin_at(const Chart *chart, Point point)
{
    const double column = (point.x - chart->span.low) / (chart->span.high - chart->span.low);
    const double row = (point.y - chart->rise.low) / (chart->rise.high - chart->rise.low);
    return column >= 0 && column < 1 && row >= 0 && row < 1
               ? (int)(row * chart->side) * chart->side + (int)(column * chart->side)
               : NO_BIN;
}

static int bin_of(const Chart *chart, const Model *model, const State *state)
{
    return bin_at(chart, place(chart, model, state));
}

static Point bin_centre(const Chart *chart, int bin)
{
    const int column = bin % chart->side, row = bin / chart->side;
    return (Point){
        chart->span.low + (column + 0.5) * (chart->span.high - chart->span.low) / chart->side,
        chart->rise.low + (row + 0.5) * (chart->rise.high - chart->rise.low) / chart->side};
}

static State state_at(const Chart *chart, const Model *model, Point point)
{
    (void)chart;
    (void)model;
    return (State){.real = {point.x, point.y}};
}

static double coverage(const Chart *chart, int bin)
{
    (void)chart;
    (void)bin;
    return 1;
}

static Provenance law(const Chart *chart, const Model *model, Level level, float *mass)
{
    const double area =
        (chart->span.high - chart->span.low) * (chart->rise.high - chart->rise.low) / chart->bins;
    const Nats total = model->type->log_mass(model, level, REGION_ALL);
    for (int bin = 0; bin < chart->bins; bin++) {
        const State state = state_at(chart, model, bin_centre(chart, bin));
        if (model_allows(model, &state))
            mass[bin] = (float)(area * exp(model_log_weight(model, level, &state) - total));
    }
    return EXACT;
}

const ChartType plane_chart = {.init = init,
                               .place = place,
                               .bin_of = bin_of,
                               .bin_at = bin_at,
                               .bin_centre = bin_centre,
                               .state_at = state_at,
                               .coverage = coverage,
                               .law = law};

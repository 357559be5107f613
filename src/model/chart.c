#include "metastab/model/chart.h"

#include "metastab/base/numbers.h"
#include "metastab/model/spins.h"

#include "chart_geometry.h"

#include <string.h>

static int divide_up(int a, int b)
{
    return (a + b - 1) / b;
}

/* Bins hold whole numbers of lattice points, or the picture would show moiré. */
static void init_line(Chart *chart, const Model *model)
{
    const Interval range = model->order_range;
    if (model->type->space == SPACE_REALS) {
        chart->bins = CHART_LINE_BINS;
        chart->span = range;
        return;
    }
    chart->n = (int)model_state_count(model) - 1;
    chart->grain = divide_up(chart->n + 1, CHART_LINE_BINS);
    chart->bins = divide_up(chart->n + 1, chart->grain);
    const double spacing = (range.high - range.low) / chart->n, low = range.low - spacing / 2;
    chart->span = (Interval){low, low + spacing * chart->grain * chart->bins};
}

void chart_init(Chart *chart, const Model *model)
{
    memset(chart, 0, sizeof *chart);
    const int q = model->spec.q;
    if (model->type->space != SPACE_COUNTS || q == 2) {
        init_line(chart, model);
        return;
    }
    chart->corners = q;
    for (int k = 0; k < q; k++)
        chart->corner[k] = (Point){-sin(2 * M_PI * k / q), cos(2 * M_PI * k / q)};
    chart->n = model->spec.n;
    chart->grain = divide_up(chart->n + 1, CHART_SIDE);
    chart->side = chart->n / chart->grain + 1;
    chart->bins = chart->side * chart->side;
}

Point chart_place(const Chart *chart, const Model *model, const State *state)
{
    if (!chart->corners)
        return (Point){model->type->order(model, state), 0};
    Point sum = {0, 0};
    for (int k = 0; k < chart->corners; k++) {
        sum.x += state->count[k] * chart->corner[k].x;
        sum.y += state->count[k] * chart->corner[k].y;
    }
    return (Point){sum.x / chart->n, sum.y / chart->n};
}

double chart_shares(const Chart *chart, Point point, double share[MAX_COLOURS])
{
    const int q = chart->corners;
    for (int k = 0; k < q; k++) {
        const Point a = chart->corner[k], b = chart->corner[(k + 1) % q];
        const double area = a.x * b.y - a.y * b.x;
        const double along_a = (point.x * b.y - point.y * b.x) / area;
        const double along_b = (a.x * point.y - a.y * point.x) / area;
        if (along_a < -1e-12 || along_b < -1e-12)
            continue;
        const double reach = along_a + along_b, scale = 1 / fmax(reach, 1);
        for (int j = 0; j < q; j++)
            share[j] = (1 - reach * scale) / q;
        share[k] += along_a * scale;
        share[(k + 1) % q] += along_b * scale;
        return reach;
    }
    return INFINITY;
}

static int grid_index(const Chart *chart, double coordinate)
{
    const int index = (int)(((coordinate + 1) * chart->n + 0.5) / (2 * chart->grain));
    return int_clamp(index, 0, chart->side - 1);
}

static int grid_bin(const Chart *chart, Point point)
{
    return grid_index(chart, point.y) * chart->side + grid_index(chart, point.x);
}

Point chart_bin_centre(const Chart *chart, int bin)
{
    if (!chart->corners)
        return (Point){
            chart->span.low + (bin + 0.5) * (chart->span.high - chart->span.low) / chart->bins, 0};
    const int row = bin / chart->side, column = bin % chart->side;
    if (chart->corners == 3) {
        const double second = (row * chart->grain + (chart->grain - 1) / 2.0) / chart->n;
        const double third = (column * chart->grain + (chart->grain - 1) / 2.0) / chart->n;
        return (Point){second * chart->corner[1].x + third * chart->corner[2].x,
                       1 - 1.5 * (second + third)};
    }
    /* A larger polygon's bins are a square grid over the unit circle. */
    const double width = 2.0 * chart->grain / chart->n, offset = 1 + 0.5 / chart->n;
    return (Point){(column + 0.5) * width - offset, (row + 0.5) * width - offset};
}

double chart_bin_spacing(const Chart *chart)
{
    return (chart->corners == 3 ? sqrt(3) : 2) * chart->grain / chart->n;
}

static int line_bin(const Chart *chart, double x)
{
    const double at = (x - chart->span.low) / (chart->span.high - chart->span.low) * chart->bins;
    return at >= 0 && at < chart->bins ? (int)at : NO_BIN;
}

int chart_bin_of(const Chart *chart, const Model *model, const State *state)
{
    if (chart->corners == 3)
        return triangle_bin(chart, state->count[1], state->count[2]);
    const Point point = chart_place(chart, model, state);
    return chart->corners ? grid_bin(chart, point) : line_bin(chart, point.x);
}

int chart_bin_at(const Chart *chart, Point point)
{
    if (!chart->corners)
        return line_bin(chart, point.x);
    double share[MAX_COLOURS] = {0};
    if (chart_shares(chart, point, share) > 1 + 1e-9)
        return NO_BIN;
    if (chart->corners > 3)
        return grid_bin(chart, point);
    const State state = spins_nearest(chart->n, 3, share);
    return triangle_bin(chart, state.count[1], state.count[2]);
}

bool chart_state_at(const Chart *chart, const Model *model, Point point, State *state)
{
    if (chart_bin_at(chart, point) == NO_BIN)
        return false;
    const Interval range = model->order_range;
    const double x = fmin(fmax(point.x, range.low), range.high);
    double share[MAX_COLOURS] = {(1 - x) / 2, (1 + x) / 2};
    if (chart->corners)
        chart_shares(chart, point, share);
    if (model->type->space == SPACE_COUNTS)
        *state = spins_nearest(model->spec.n, model->spec.q, share);
    else
        *state = (State){.x = model->type->space == SPACE_INTEGERS ? round(x) : x};
    return true;
}

/* The pairs of non-negative integers whose sum is at most m. */
static double pairs_up_to(int m)
{
    return m < 0 ? 0 : (m + 1.0) * (m + 2) / 2;
}

double chart_coverage(const Chart *chart, const Model *model, int bin)
{
    const int grain = chart->grain;
    if (model->type->space == SPACE_REALS || chart->corners > 3)
        return 1;
    if (!chart->corners)
        return (double)int_min(grain, chart->n + 1 - bin * grain) / grain;
    const int room = chart->n - (bin / chart->side + bin % chart->side) * grain;
    return (pairs_up_to(room) - 2 * pairs_up_to(room - grain) + pairs_up_to(room - 2 * grain)) /
           (grain * grain);
}

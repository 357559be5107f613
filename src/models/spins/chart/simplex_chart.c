#include "simplex_chart.h"

#include "metastab/base/numbers.h"

#include "models/spins/spins.h"

enum { MOST_STATES_LISTED = 250000 };

static void init(Chart *chart, const Model *model)
{
    const int q = chart->corners = model->spec.q;
    chart->shape = CHART_POLYGON;
    for (int k = 0; k < q; k++)
        chart->corner[k] = (Point){-sin(2 * M_PI * k / q), cos(2 * M_PI * k / q)};
    chart->n = model->spec.n;
    chart->grain = divide_up(chart->n + 1, CHART_SIDE);
    chart->side = chart->n / chart->grain + 1;
    chart->bins = chart->side * chart->side;
    chart->spacing = (q == 3 ? sqrt(3) : 2) * chart->grain / chart->n;
}

static Point place(const Chart *chart, const Model *model, const State *state)
{
    (void)model;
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

static Point bin_centre(const Chart *chart, int bin)
{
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

static int bin_of(const Chart *chart, const Model *model, const State *state)
{
    return chart->corners == 3 ? triangle_bin(chart, state->count[1], state->count[2])
                               : grid_bin(chart, place(chart, model, state));
}

static int bin_at(const Chart *chart, Point point)
{
    double share[MAX_COLOURS] = {0};
    if (chart_shares(chart, point, share) > 1 + 1e-9)
        return NO_BIN;
    if (chart->corners > 3)
        return grid_bin(chart, point);
    const State state = spins_nearest(chart->n, 3, share);
    return triangle_bin(chart, state.count[1], state.count[2]);
}

static State state_at(const Chart *chart, const Model *model, Point point)
{
    double share[MAX_COLOURS] = {0};
    chart_shares(chart, point, share);
    return spins_nearest(model->spec.n, model->spec.q, share);
}

/* The pairs of non-negative integers whose sum is at most m. */
static double pairs_up_to(int m)
{
    return m < 0 ? 0 : (m + 1.0) * (m + 2) / 2;
}

static double coverage(const Chart *chart, int bin)
{
    const int grain = chart->grain;
    if (chart->corners > 3)
        return 1;
    const int room = chart->n - (bin / chart->side + bin % chart->side) * grain;
    return (pairs_up_to(room) - 2 * pairs_up_to(room - grain) + pairs_up_to(room - 2 * grain)) /
           (grain * grain);
}

static bool is_kept_in_typed_home(const Model *model)
{
    return model->spec.restriction == RESTRICT_HOME && model->spec.home;
}

static Provenance law(const Chart *chart, const Model *model, Level level, float *mass)
{
    if (chart->corners > 3 ? model->states <= MOST_STATES_LISTED : is_kept_in_typed_home(model))
        return chart_list_states(chart, model, level, mass);
    (chart->corners == 3 ? triangle_law : polygon_law)(chart, model, level, mass);
    return chart->corners == 3 ? EXACT : ASYMPTOTIC;
}

static Point blend(Point a, Point b, double share_of_a)
{
    return (Point){b.x + share_of_a * (a.x - b.x), b.y + share_of_a * (a.y - b.y)};
}

/* The least share that a state outside S, or in an ordered S, gives its leader; less half a spin.
 */
static double majority(const Chart *chart)
{
    return (chart->n - chart->n % 2 + 1.0) / (2 * chart->n);
}

static Polygon find_reach(const Chart *chart, const Model *model)
{
    const Point *corner = chart->corner;
    const int q = chart->corners;
    Polygon reach = {q, {corner[0]}};
    for (int k = 0; k < q; k++) {
        if (model->spec.restriction == RESTRICT_NONE || is_kept_in_typed_home(model))
            reach.vertex[k] = corner[k];
        else if (model->spec.restriction == RESTRICT_HOME)
            reach.vertex[k] =
                blend(corner[k], corner[spins_home_is_ordered(model) ? 0 : (k + 1) % q], 0.5);
        else if (k > 0) /* the first k + 1 colours share the spins equally */
            reach.vertex[k] = blend(corner[k], reach.vertex[k - 1], 1.0 / (k + 1));
    }
    return reach;
}

static int find_rim(const Chart *chart, const Model *model, int colour, Point rim[RIM_POINTS])
{
    const int q = chart->corners;
    const bool sorted = model->spec.restriction == RESTRICT_SORTED;
    if (model->spec.restriction == RESTRICT_HOME ||
        (colour > 0 && (sorted || spins_home_is_ordered(model))))
        return 0;
    const Point corner = chart->corner[colour];
    const double share = majority(chart);
    rim[0] = blend(corner, chart->corner[(colour + 1) % q], share);
    rim[1] = blend(corner, (Point){0, 0}, (q * share - 1) / (q - 1));
    rim[2] = blend(corner, chart->corner[(colour + q - 1) % q], share);
    return sorted ? 2 : RIM_POINTS;
}

const ChartType simplex_chart = {init,     place,    bin_of, bin_at,     bin_centre,
                                 state_at, coverage, law,    find_reach, find_rim};

/* The edges of sets of counts, on a polygon. */
#include "metastab/model/chart.h"
#include "metastab/model/spins.h"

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

Polygon chart_reach(const Chart *chart, const Model *model)
{
    const Point *corner = chart->corner;
    const int q = chart->corners;
    Polygon reach = {q, {corner[0]}};
    for (int k = 0; k < q; k++) {
        if (model->spec.restriction == RESTRICT_NONE)
            reach.vertex[k] = corner[k];
        else if (model->spec.restriction == RESTRICT_HOME)
            reach.vertex[k] =
                blend(corner[k], corner[spins_home_is_ordered(model) ? 0 : (k + 1) % q], 0.5);
        else if (k > 0) /* the first k + 1 colours share the spins equally */
            reach.vertex[k] = blend(corner[k], reach.vertex[k - 1], 1.0 / (k + 1));
    }
    return reach;
}

int chart_rim(const Chart *chart, const Model *model, int colour, Point rim[RIM_POINTS])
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

#include "contours.h"

#include "metastab/base/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An edge joins the centre of a bin to the next on the right, 2 · bin, or above, 2 · bin + 1. */
enum { EDGES = 2 * CHART_BINS, NO_EDGE = -1, BISECTIONS = 6 };
#define STRAIGHT_ENOUGH 0.04 /* bins that a dropped point may lie off the line */

typedef struct {
    const Chart *chart;
    const float *values;
    double level;
    PlaneFunction function; /* may be NULL */
    const void *context;
    int next[EDGES]; /* along the line, which has the higher ground on its left */
    bool led_to[EDGES];
    int crossed;
} March;

static void link_square(March *march, int bin)
{
    const int side = march->chart->side;
    const int corner[] = {bin, bin + 1, bin + side + 1, bin + side};
    const int edge[] = {2 * bin, 2 * bin + 3, 2 * (bin + side), 2 * bin + 1};
    bool above[4];
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        above[i] = march->values[corner[i]] > march->level;
        sum += march->values[corner[i]];
    }
    /* At a saddle, the mean says which pair of corners is joined. */
    const int turn = sum / 4 > march->level ? 1 : 3;
    for (int from = 0; from < 4 && isfinite(sum); from++) {
        if (!above[from] || above[(from + 1) % 4])
            continue;
        int to = from;
        while (above[to] || !above[(to + 1) % 4])
            to = (to + turn) % 4;
        march->next[edge[from]] = edge[to];
        march->led_to[edge[to]] = true;
        march->crossed++;
    }
}

static Point between(Point from, Point to, double share)
{
    return (Point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

static Point crossing(const March *march, int edge)
{
    const int bin = edge / 2, other = bin + (edge % 2 ? march->chart->side : 1);
    Point from = chart_bin_centre(march->chart, bin), to = chart_bin_centre(march->chart, other);
    const double here = march->values[bin] - march->level,
                 there = march->values[other] - march->level;
    if (!march->function)
        return between(from, to, here / (here - there));
    for (int i = 0; i < BISECTIONS; i++) {
        const Point middle = between(from, to, 0.5);
        *((march->function(middle, march->context) > 0) == (here > 0) ? &from : &to) = middle;
    }
    return between(from, to, 0.5);
}

/* Whether the middle one of three points adds nothing. Strokes cost by their points. */
static bool is_on_the_way(const Chart *chart, Point from, Point middle, Point to)
{
    const double across = chart->side / (chart->span.high - chart->span.low),
                 up = chart->side / (chart->rise.high - chart->rise.low);
    const Point part = {(middle.x - from.x) * across, (middle.y - from.y) * up},
                whole = {(to.x - from.x) * across, (to.y - from.y) * up};
    return fabs(part.x * whole.y - part.y * whole.x) < STRAIGHT_ENOUGH * hypot(whole.x, whole.y);
}

static void follow(March *march, int edge, Contours *contours)
{
    Point *const first = contours->point + contours->count, *end = first;
    while (edge != NO_EDGE) {
        const Point point = crossing(march, edge);
        end -= end - first >= 2 && is_on_the_way(march->chart, end[-2], end[-1], point);
        *end++ = point;
        const int next = march->next[edge];
        march->next[edge] = NO_EDGE;
        edge = next;
    }
    *end++ = (Point){NAN, NAN};
    contours->count += (int)(end - first);
}

static void add_lines(Contours *contours, const Chart *chart, const float *values, double level,
                      PlaneFunction function, const void *context)
{
    March *march = allocate(1, sizeof *march);
    march->chart = chart;
    march->values = values;
    march->level = level;
    march->function = function;
    march->context = context;
    memset(march->next, NO_EDGE, sizeof march->next);
    const int side = chart->side;
    for (int first = 0; first + side < chart->bins; first += side)
        for (const float *at = values + first; at + 1 < values + first + side; at++)
            if (((at[0] > level) + (at[1] > level) + (at[side] > level) + (at[side + 1] > level)) %
                4)
                link_square(march, (int)(at - values));
    Point *points = allocate((size_t)(contours->count + 3 * march->crossed) + 1, sizeof *points);
    if (contours->point)
        memcpy(points, contours->point, (size_t)contours->count * sizeof *points);
    free(contours->point);
    contours->point = points;
    /* Open lines first, from their beginnings. What is left is loops. */
    for (int loops = 0; loops < 2; loops++)
        for (int edge = 0; edge < EDGES; edge++)
            if (march->next[edge] != NO_EDGE && (loops || !march->led_to[edge]))
                follow(march, edge, contours);
    free(march);
}

void contours_add_level(Contours *contours, const Chart *chart, const float *values, double level)
{
    add_lines(contours, chart, values, level, NULL, NULL);
}

void contours_add_outline(Contours *contours, const Chart *chart, const float *values,
                          PlaneFunction function, const void *context)
{
    add_lines(contours, chart, values, 0, function, context);
}

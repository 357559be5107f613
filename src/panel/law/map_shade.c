/* The bins of a chart as a picture: a small grid of shades, stretched over the view. */
#include "map.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ReliefGrid relief; /* of shades, from 0 to 1 */
    Ink first;
    int shades;
    int faintest; /* the ink below which nothing is drawn */
} Map;

enum { SHEER_SHADES = 3 };

static void record_bins(const Panel *panel, const Chart *chart, const Law *law,
                        const float *coverage)
{
    for (int bin = 0; bin < chart->bins; bin++) {
        const float value = law->bins[bin];
        const Point centre = chart_bin_centre(chart, bin);
        if (coverage[bin] > 0 && (law->kind == BINS_MASS ? value > 0 : !isnan(value)))
            canvas_record(panel->canvas, law->series, centre.x, centre.y, value);
    }
}

/* Between two nodes the shade changes evenly. */
static void shade_row(const void *context, Spot first, double pitch, int count, uint8_t *inks)
{
    const Map *map = context;
    const ReliefGrid *relief = &map->relief;
    memset(inks, INK_NONE, (size_t)count);
    const Interval span = projection_span(relief->projection, first.y, first.y);
    if (span.low > span.high)
        return;
    const int end = int_min((int)floor((span.high - first.x) / pitch) + 1, count);
    const Spot start = relief_place(relief, first);
    const double stride = pitch / relief->pitch.x, dots_to_a_node = 1 / stride;
    const float *above = relief->value + (int)start.y * relief->columns,
                *below = above + relief->columns;
    const float down = (float)(start.y - (int)start.y), top = (float)(map->shades - 1);
    for (int dot = int_max((int)ceil((span.low - first.x) / pitch), 0); dot < end;) {
        const double x = start.x + dot * stride;
        const int node = (int)x;
        const int stop = int_min(dot + 1 + (int)((node + 1 - x) * dots_to_a_node), end);
        const float left = 0.5F + top * (above[node] + down * (below[node] - above[node]));
        const float right =
            0.5F + top * (above[node + 1] + down * (below[node + 1] - above[node + 1]));
        const float step = (right - left) * (float)stride;
        float shade = (float)map->first + left + (right - left) * (float)(x - node);
        for (; dot < stop; dot++) {
            inks[dot] = (uint8_t)shade;
            shade += step;
        }
    }
    for (int dot = 0; map->faintest && dot < end; dot++)
        inks[dot] = inks[dot] < map->faintest ? INK_NONE : inks[dot];
}

static void shade_function(const ReliefGrid *relief, BinKind kind)
{
    for (int i = 0; i < relief->columns * relief->rows; i++) {
        const float value = relief->value[i];
        relief->value[i] =
            isnan(value) ? 0.5F : fminf(fmaxf(kind == BINS_SIGNED ? (value + 1) / 2 : value, 0), 1);
    }
}

ColourScale map_shade(const Panel *panel, const Projection *projection, const Law *law,
                      const Smoothing *smoothing)
{
    if (panel->canvas->is.tabular)
        record_bins(panel, projection->chart, law, smoothing->coverage);
    ColourScale scale = {.blank = law->kind == BINS_MASS};
    if (!canvas_shades(panel->canvas))
        return scale;
    Map map = {relief_of(panel, projection, law, smoothing), INK_DENSITY, DENSITY_SHADES,
               smoothing->sheer ? INK_DENSITY + SHEER_SHADES : INK_NONE};
    if (law->kind == BINS_MASS) {
        scale = relief_shade_masses(&map.relief, panel->model);
    } else {
        shade_function(&map.relief, law->kind);
        map = (Map){map.relief, INK_SIGNED, SIGNED_SHADES, INK_NONE};
    }
    canvas_shade(panel->canvas, box_inset(projection->box, -0.5, -0.5), shade_row, &map);
    free(map.relief.value);
    return scale;
}

/* From the bins of a law to a smooth grid. */
#include "map.h"

#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 144, MARGIN = 2 }; /* along a side, and beyond each end of it */
#define FINEST_PITCH 0.4               /* columns */

typedef struct {
    float sum, weight;
} WeightedSum;

static Spot place_of_bin(const ReliefGrid *relief, const Chart *chart, int bin)
{
    return relief_place(relief, projection_spot(relief->projection, chart_bin_centre(chart, bin)));
}

static inline void sum_add(WeightedSum *node, WeightedSum part, float share)
{
    node->sum += share * part.sum;
    node->weight += share * part.weight;
}

/* Shares each bin among the four nodes round it. Returns the least mass of a bin that has any. */
static float gather(const ReliefGrid *relief, const Model *model, const Law *law,
                    const float *coverage, WeightedSum *sums)
{
    const Chart *chart = relief->projection->chart;
    const int side = chart->side, columns = relief->columns;
    Interval inside[MOST_NODES + 2 * MARGIN + 2];
    for (int row = 0; row < relief->rows; row++) {
        const double y = relief->corner.y + (row + 0.5) * relief->pitch.y;
        const Interval span = projection_span(relief->projection, y, y);
        inside[row] = (Interval){relief_place(relief, (Spot){span.low, y}).x,
                                 relief_place(relief, (Spot){span.high, y}).x};
    }
    float least = INFINITY;
    for (int first = 0; first < side * side; first += side) {
        /* The bins of a row lie evenly along a line. */
        const Spot start = place_of_bin(relief, chart, first),
                   next = place_of_bin(relief, chart, first + 1);
        for (int i = 0; i < side; i++) {
            if (coverage[first + i] == 0)
                continue;
            const WeightedSum part = {law->bins[first + i],
                                      law->kind == BINS_MASS ? coverage[first + i] : 1};
            const Spot at = {start.x + i * (next.x - start.x), start.y + i * (next.y - start.y)};
            if (isnan(part.sum) || at.x < 0 || at.y < 0 || at.x >= columns - 1 ||
                at.y >= relief->rows - 1)
                continue;
            const int column = (int)at.x, row = (int)at.y;
            /* An empty bin out of the chain's reach must not dim the edge. */
            if (part.sum == 0 && (at.x < inside[row].low - 1 || at.x > inside[row].high + 1) &&
                model->spec.restriction != RESTRICT_NONE)
                continue;
            const float right = (float)(at.x - column), down = (float)(at.y - row);
            WeightedSum *node = &sums[row * columns + column];
            sum_add(node, part, (1 - right) * (1 - down));
            sum_add(node + 1, part, right * (1 - down));
            sum_add(node + columns, part, (1 - right) * down);
            sum_add(node + columns + 1, part, right * down);
            least = part.sum > 0 && part.sum < least ? part.sum : least;
        }
    }
    return least;
}

/* Spreads each row's sums along it and transposes the grid, so twice does both ways. */
static void spread(const WeightedSum *from, WeightedSum *to, int columns, int rows, double reach)
{
    enum { LONGEST = MOST_NODES + 2 * MARGIN + 2 };
    const int radius = int_min((int)reach, columns - 1);
    float kernel[2 * LONGEST] = {0};
    for (int i = -radius; i <= radius; i++)
        kernel[radius + i] = (float)triweight(i / reach);
    for (int row = 0; row < rows; row++) {
        WeightedSum line[3 * LONGEST];
        memset(line, 0, (size_t)(columns + 2 * radius) * sizeof *line);
        for (int column = 0; column < columns; column++) {
            const WeightedSum part = from[row * columns + column];
            for (int i = 0; part.weight > 0 && i <= 2 * radius; i++)
                sum_add(&line[column + i], part, kernel[i]);
        }
        for (int column = 0; column < columns; column++)
            to[column * rows + row] = line[column + radius];
    }
}

static int nearest_bin(const Chart *chart, Point point)
{
    const double across = (point.x - chart->span.low) / (chart->span.high - chart->span.low),
                 up = (point.y - chart->rise.low) / (chart->rise.high - chart->rise.low);
    const int side = chart->side;
    return side * int_clamp((int)(up * side), 0, side - 1) +
           int_clamp((int)(across * side), 0, side - 1);
}

/* Smoothing carries mass over the rim of S, and through walls. A plane's coverage knows both. */
static void keep_in_bounds(const ReliefGrid *relief, const ChainSnapshot *chain,
                           const float *coverage)
{
    const Chart *chart = relief->projection->chart;
    for (int row = 0; row < relief->rows; row++)
        for (int column = 0; column < relief->columns; column++) {
            float *value = &relief->value[row * relief->columns + column];
            if (!(*value > 0))
                continue;
            const Spot spot = {relief->corner.x + column * relief->pitch.x,
                               relief->corner.y + row * relief->pitch.y};
            const Point point = projection_point(relief->projection, spot);
            if (chart->shape == CHART_PLANE ? coverage[nearest_bin(chart, point)] == 0
                                            : !law_is_home(chain, point))
                *value = 0;
        }
}

ReliefGrid relief_of(const Panel *panel, const Projection *projection, const Law *law,
                     const Smoothing *smoothing)
{
    const ChainSnapshot *chain = panel->chain;
    const Box box = projection->box;
    const double aspect = panel->canvas->is.aspect, height = box.height * aspect;
    const double pitch = fmax(FINEST_PITCH, fmax(box.width, height) / MOST_NODES);
    ReliefGrid relief = {.projection = projection,
                         .corner = {box.x - MARGIN * pitch, box.y - MARGIN * pitch / aspect},
                         .pitch = {pitch, pitch / aspect},
                         .columns = (int)(box.width / pitch) + 2 * MARGIN + 2,
                         .rows = (int)(height / pitch) + 2 * MARGIN + 2};
    const size_t nodes = (size_t)relief.columns * (size_t)relief.rows;
    const bool sampled = law->series.provenance == SIMULATED;
    /* In columns. No well may fall between two dots of the canvas, nor a gap between two bins. */
    const Spot unit = {projection->scale.x, projection->scale.y * aspect};
    const Spot bin = {smoothing->bin.x * unit.x, smoothing->bin.y * unit.y};
    const double dot = (panel->canvas->is.textured ? 1 : panel->canvas->is.dot.y) * aspect;
    const double finest = fmax(0.6 * pitch, 0.4 * dot);
    const Point wanted = sampled ? smoothing->kernel : (Point){0, 0};
    const Spot kernel = {fmax(fmax(finest, 0.45 * bin.x), wanted.x * unit.x),
                         fmax(fmax(finest, 0.45 * bin.y), wanted.y * unit.y)};

    WeightedSum *sums = allocate(2 * nodes, sizeof *sums);
    const float least = gather(&relief, panel->model, law, smoothing->coverage, sums);
    spread(sums, sums + nodes, relief.columns, relief.rows, KERNEL_REACH * kernel.x / pitch);
    spread(sums + nodes, sums, relief.rows, relief.columns, KERNEL_REACH * kernel.y / pitch);
    relief.value = allocate(nodes, sizeof *relief.value);
    for (size_t i = 0; i < nodes; i++)
        relief.value[i] = sums[i].weight > 0 ? sums[i].sum / sums[i].weight : NAN;
    free(sums);
    if (law->home_only || (projection->chart->shape == CHART_PLANE && law->kind == BINS_MASS))
        keep_in_bounds(&relief, chain, smoothing->coverage);
    if (sampled) {
        /* Half of what the lightest bin leaves at its own place. */
        relief.faintest = least * (float)(bin.x * bin.y / (16 * kernel.x * kernel.y));
        /* Within a well, and then in the balance between wells. */
        relief.noise = 1 / cbrt(smoothing->samples) + 2 / sqrt(4 + (double)chain->totals.switches);
    }
    return relief;
}

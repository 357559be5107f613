#include "simplex.h"

#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 144, MARGIN = 2 }; /* along a side, and beyond each end of it */
#define FINEST_PITCH 0.4               /* columns */
#define KERNEL_REACH 3.0               /* standard deviations of the triweight */
#define WIDEST_KERNEL 0.08             /* of the chart's radius */

typedef struct {
    float sum, weight;
} WeightedSum;

/* Roughly how many independent states a sample holds: a walker needs n moves to forget one. */
static double sample_size(const ChainSnapshot *chain, const Law *law)
{
    return 1 + law_visits(chain, law) * fmin((double)chain->chain.cost / chain->chart.n, 1);
}

/* A well is some 1/√n wide, and a kernel in the plane is best at that times size^(-1/6). It stops
 * short of the floor of a well whose basin has had no visit. */
static double sample_kernel(const ChainSnapshot *chain, double size)
{
    const Model *model = &chain->chain.model;
    const int q = chain->chart.corners;
    double width = fmin(fmin(3 * pow(size, -1.0 / 6), 1.2) / sqrt(chain->chart.n), WIDEST_KERNEL);
    for (int i = 0; i < model->well_count; i++) {
        const Well *well = &model->wells[i];
        const double share = model->type->order(model, &well->peak);
        const double to_rim = fmin(share - well->basin.low, well->basin.high - share) * q / (q - 1);
        if (chain->totals.well_visits[i] == 0)
            width = fmin(width, to_rim / KERNEL_REACH);
    }
    return width;
}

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
static float gather(const ReliefGrid *relief, const ChainSnapshot *chain, const Law *law,
                    WeightedSum *sums)
{
    const Chart *chart = &chain->chart;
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
        for (int i = 0; i < side && chain->target.coverage[first + i] > 0; i++) {
            const WeightedSum part = {law->bins[first + i], law->kind == BINS_MASS
                                                                ? chain->target.coverage[first + i]
                                                                : 1};
            const Spot at = {start.x + i * (next.x - start.x), start.y + i * (next.y - start.y)};
            if (isnan(part.sum) || at.x < 0 || at.y < 0 || at.x >= columns - 1 ||
                at.y >= relief->rows - 1)
                continue;
            const int column = (int)at.x, row = (int)at.y;
            /* An empty bin out of the chain's reach must not dim the edge. */
            if (part.sum == 0 && (at.x < inside[row].low - 1 || at.x > inside[row].high + 1) &&
                chain->chain.model.spec.restriction != RESTRICT_NONE)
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

static void keep_to_home(const ReliefGrid *relief, const ChainSnapshot *chain)
{
    for (int row = 0; row < relief->rows; row++)
        for (int column = 0; column < relief->columns; column++) {
            float *value = &relief->value[row * relief->columns + column];
            const Spot spot = {relief->corner.x + column * relief->pitch.x,
                               relief->corner.y + row * relief->pitch.y};
            if (*value > 0 && !law_is_home(chain, projection_point(relief->projection, spot)))
                *value = 0;
        }
}

ReliefGrid relief_of(const Panel *panel, const Projection *projection, const Law *law)
{
    const ChainSnapshot *chain = panel->chain;
    const Box box = projection->box;
    const double aspect = projection->aspect, height = box.height * aspect;
    const double pitch = fmax(FINEST_PITCH, fmax(box.width, height) / MOST_NODES);
    ReliefGrid relief = {.projection = projection,
                         .corner = {box.x - MARGIN * pitch, box.y - MARGIN * pitch / aspect},
                         .pitch = {pitch, pitch / aspect},
                         .columns = (int)(box.width / pitch) + 2 * MARGIN + 2,
                         .rows = (int)(height / pitch) + 2 * MARGIN + 2};
    const size_t nodes = (size_t)relief.columns * (size_t)relief.rows;
    const bool sampled = law->series.provenance == SIMULATED;
    const double size = sample_size(chain, law);
    /* In columns. No well may fall between two dots of the canvas, nor a gap between two bins. */
    const double bin = chain->chart.spacing * projection->scale;
    const double dot = (panel->canvas->is.textured ? 1 : panel->canvas->is.dot.y) * aspect;
    const double finest = fmax(fmax(0.6 * pitch, 0.4 * dot), 0.45 * bin);
    const double kernel =
        fmax(finest, sampled ? sample_kernel(chain, size) * projection->scale : 0);

    WeightedSum *sums = allocate(2 * nodes, sizeof *sums);
    const float least = gather(&relief, chain, law, sums);
    spread(sums, sums + nodes, relief.columns, relief.rows, KERNEL_REACH * kernel / pitch);
    spread(sums + nodes, sums, relief.rows, relief.columns, KERNEL_REACH * kernel / pitch);
    relief.value = allocate(nodes, sizeof *relief.value);
    for (size_t i = 0; i < nodes; i++)
        relief.value[i] = sums[i].weight > 0 ? sums[i].sum / sums[i].weight : NAN;
    free(sums);
    if (law->home_only)
        keep_to_home(&relief, chain);
    if (sampled) {
        /* Half of what the lightest bin leaves at its own place. */
        relief.faintest = least * (float)(bin * bin / (16 * kernel * kernel));
        /* Within a well, and then in the balance between wells. */
        relief.noise = 1 / cbrt(size) + 2 / sqrt(4 + (double)chain->totals.switches);
    }
    return relief;
}

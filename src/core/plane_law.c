/* A cubature of degree three on each bin, which is quartered for as long as that may miss mass. */
#include "plane_law.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>

enum { MOST_SPLITS = 12000, MOST_ROUNDS = 44 };
#define SLIGHT_MASS 1e-7
/* In nats, the most at which the rule is good to a thousandth: across a patch, and from its centre
 * to the mean of its corners. */
#define MOST_SLOPE 2.0
#define MOST_BEND 0.12

typedef struct {
    const Chart *chart;
    const Model *model;
    Level level;
    AreaWeight weight;
    Nats total;
    Point peak[MAX_WELLS];
    Nats peak_density[MAX_WELLS];
    Point half; /* of the sides of this round's patches */
} PlaneSum;

/* The densities are logarithms, at the corners in rows from the bottom left. */
typedef struct {
    int bin;
    Point centre;
    Nats corner[4];
    Probability mass, doubt;
} PlanePatch;

static Nats density_at(const PlaneSum *sum, double x, double y)
{
    const State state = sum->chart->type->state_at(sum->chart, sum->model, (Point){x, y});
    const Nats density = sum->weight(sum->model, sum->level, &state) - sum->total;
    /* A pole of the density has no mass of its own. */
    const bool counts = isfinite(density) && model_allows(sum->model, &state);
    return counts ? density : -INFINITY;
}

/* Finds its mass, and the doubt: how much a finer look might find instead. */
static void weigh(const PlaneSum *sum, PlanePatch *patch)
{
    const Nats area = log(4 * sum->half.x * sum->half.y);
    const Nats centre = density_at(sum, patch->centre.x, patch->centre.y);
    Nats top = centre, least = centre, mean = 0;
    for (int i = 0; i < 4; i++) {
        top = patch->corner[i] > top ? patch->corner[i] : top;
        least = patch->corner[i] < least ? patch->corner[i] : least;
        mean += patch->corner[i] / 4;
    }
    patch->mass = 0;
    if (top + area > -FLOAT_DEPTH) {
        patch->mass = 2 * exp(centre + area) / 3;
        for (int i = 0; i < 4; i++)
            patch->mass += exp(patch->corner[i] + area) / 12;
    }
    /* A ridge between the samples may rise above them by as much as they differ. */
    Nats highest = isfinite(least) ? top + (top - least) : top;
    bool rough = !(top - least <= MOST_SLOPE && fabs(centre - mean) <= MOST_BEND);
    for (int well = 0; well < sum->model->well_count; well++)
        if (fabs(sum->peak[well].x - patch->centre.x) <= 1.01 * sum->half.x &&
            fabs(sum->peak[well].y - patch->centre.y) <= 1.01 * sum->half.y &&
            sum->peak_density[well] > top + MOST_BEND) {
            highest = fmax(highest, sum->peak_density[well]);
            rough = true;
        }
    patch->doubt = rough && highest + area > -FLOAT_DEPTH ? exp(fmin(highest + area, 0)) : 0;
}

/* `sum` already has the size of the quarters. */
static void quarter(const PlaneSum *sum, const PlanePatch *whole, PlanePatch quarters[4])
{
    Nats grid[3][3];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            grid[row][column] =
                row == 1 || column == 1
                    ? density_at(sum, whole->centre.x + 2 * (column - 1) * sum->half.x,
                                 whole->centre.y + 2 * (row - 1) * sum->half.y)
                    : whole->corner[row + column / 2];
    for (int i = 0; i < 4; i++) {
        const int row = i / 2, column = i % 2;
        quarters[i] = (PlanePatch){.bin = whole->bin,
                                   .centre = {whole->centre.x + (2 * column - 1) * sum->half.x,
                                              whole->centre.y + (2 * row - 1) * sum->half.y},
                                   .corner = {grid[row][column], grid[row][column + 1],
                                              grid[row + 1][column], grid[row + 1][column + 1]}};
        weigh(sum, &quarters[i]);
    }
}

static PlanePatch *whole_bins(const PlaneSum *sum)
{
    const Chart *chart = sum->chart;
    PlanePatch *patches = allocate((size_t)chart->bins, sizeof *patches);
    Nats edges[2][CHART_SIDE + 1];
    for (int row = 0; row <= chart->side; row++) {
        const Nats *below = edges[(row + 1) % 2];
        Nats *above = edges[row % 2];
        /* The chart's edge may be a wall, and rounding must not step over it. */
        const double y = fmin(chart->rise.low + 2 * row * sum->half.y, chart->rise.high);
        for (int i = 0; i <= chart->side; i++)
            above[i] =
                density_at(sum, fmin(chart->span.low + 2 * i * sum->half.x, chart->span.high), y);
        for (int i = 0; row > 0 && i < chart->side; i++) {
            const int bin = (row - 1) * chart->side + i;
            patches[bin] = (PlanePatch){.bin = bin,
                                        .centre = chart_bin_centre(chart, bin),
                                        .corner = {below[i], below[i + 1], above[i], above[i + 1]}};
            weigh(sum, &patches[bin]);
        }
    }
    return patches;
}

/* The least doubt that leaves at most so many patches above it. Returns how many those are. */
static int count_doubtful(const PlanePatch *patches, int count, int most, Probability *bar)
{
    for (*bar = SLIGHT_MASS;; *bar *= 2) {
        int doubtful = 0;
        for (int i = 0; i < count; i++)
            doubtful += patches[i].doubt > *bar;
        if (doubtful <= most)
            return doubtful;
    }
}

Provenance plane_law(const Chart *chart, const Model *model, Level level, AreaWeight weight,
                     float *mass)
{
    PlaneSum sum = {chart,
                    model,
                    level,
                    weight,
                    model->type->log_mass(model, level, REGION_ALL),
                    .half = {(chart->span.high - chart->span.low) / chart->side / 2,
                             (chart->rise.high - chart->rise.low) / chart->side / 2}};
    for (int well = 0; well < model->well_count; well++) {
        sum.peak[well] = chart_place(chart, model, &model->wells[well].peak);
        sum.peak_density[well] = density_at(&sum, sum.peak[well].x, sum.peak[well].y);
    }
    PlanePatch *patches = whole_bins(&sum);
    for (int round = 0, count = chart->bins, splits_left = MOST_SPLITS; count > 0; round++) {
        Probability bar;
        const int splits =
            count_doubtful(patches, count, round < MOST_ROUNDS ? splits_left / 2 : 0, &bar);
        PlanePatch *finer = allocate(4 * (size_t)splits + 1, sizeof *finer), *next = finer;
        sum.half = (Point){sum.half.x / 2, sum.half.y / 2};
        for (const PlanePatch *patch = patches; patch < patches + count; patch++)
            if (patch->doubt > bar) {
                quarter(&sum, patch, next);
                next += 4;
            } else {
                mass[patch->bin] += (float)patch->mass;
            }
        free(patches);
        patches = finer;
        count = 4 * splits;
        splits_left -= splits;
    }
    free(patches);
    return EXACT;
}

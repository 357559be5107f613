#include "watershed.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "models/potential/mass/lumps.h"

#include <stdlib.h>

enum { NEIGHBOURS = 8 };
/* The first half lie before a cell, and the second after it. */
static const int towards[NEIGHBOURS][MAX_REALS] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                                   {1, 0},   {-1, 1}, {0, 1},  {1, 1}};

Watershed watershed_new(int side, const double low[MAX_REALS], const double pitch[MAX_REALS])
{
    const size_t cells = (size_t)side * (size_t)side;
    return (Watershed){side,
                       {low[0], low[1]},
                       {pitch[0], pitch[1]},
                       allocate(cells, sizeof(double)),
                       allocate(cells, sizeof(int)),
                       allocate(cells, sizeof(int)),
                       allocate(cells, sizeof(int))};
}

void watershed_free(Watershed *shed)
{
    free(shed->height);
    free(shed->order);
    free(shed->rank);
    free(shed->label);
}

State watershed_centre(const Watershed *shed, int cell)
{
    const int column = cell % shed->side, row = cell / shed->side;
    return (State){.real = {shed->low[0] + (column + 0.5) * shed->pitch[0],
                            shed->low[1] + (row + 0.5) * shed->pitch[1]}};
}

int watershed_cell(const Watershed *shed, const State *at)
{
    int cell = 0;
    for (int k = MAX_REALS; k-- > 0;)
        cell = cell * shed->side +
               (int)fmax(0, fmin((at->real[k] - shed->low[k]) / shed->pitch[k], shed->side - 1));
    return cell;
}

/* -1 for those off the grid. */
static void neighbours_of(const Watershed *shed, int cell, int next[NEIGHBOURS])
{
    const unsigned side = (unsigned)shed->side;
    const int column = cell % shed->side, row = cell / shed->side;
    for (int i = 0; i < NEIGHBOURS; i++)
        next[i] =
            (unsigned)(column + towards[i][0]) < side && (unsigned)(row + towards[i][1]) < side
                ? cell + towards[i][0] + towards[i][1] * shed->side
                : -1;
}

static void distances_of(const Watershed *shed, double distance[NEIGHBOURS])
{
    for (int i = 0; i < NEIGHBOURS; i++)
        distance[i] = hypot(towards[i][0] * shed->pitch[0], towards[i][1] * shed->pitch[1]);
}

typedef struct {
    double height;
    float remoteness;
    int cell;
} RankedCell;

static int compare_cells(const void *left, const void *right)
{
    const RankedCell *a = left, *b = right;
    return a->height != b->height           ? (a->height > b->height ? 1 : -1)
           : a->remoteness != b->remoteness ? (a->remoteness > b->remoteness ? 1 : -1)
                                            : a->cell - b->cell;
}

void watershed_sort(Watershed *shed, const Landmark *wells, int count)
{
    const int cells = shed->side * shed->side;
    RankedCell *ranked = allocate((size_t)cells, sizeof *ranked);
    for (int cell = 0; cell < cells; cell++) {
        const State at = watershed_centre(shed, cell);
        double nearest = INFINITY;
        for (int i = 0; i < int_min(count, MAX_WELLS); i++) {
            const double x = at.real[0] - wells[i].at.real[0], y = at.real[1] - wells[i].at.real[1];
            nearest = x * x + y * y < nearest ? x * x + y * y : nearest;
        }
        ranked[cell] = (RankedCell){shed->height[cell],
                                    (float)(nearest / shed->pitch[0] / shed->pitch[1]), cell};
    }
    qsort(ranked, (size_t)cells, sizeof *ranked, compare_cells);
    for (int i = 0; i < cells; i++) {
        shed->order[i] = ranked[i].cell;
        shed->rank[ranked[i].cell] = i;
    }
    free(ranked);
}

Ponds watershed_ponds(const Watershed *shed, int **bottom)
{
    const int cells = shed->side * shed->side;
    Ponds ponds = ponds_new(cells);
    int *pond_of = allocate((size_t)cells, sizeof(int)),
        *parent = allocate((size_t)cells, sizeof(int));
    *bottom = allocate((size_t)cells, sizeof(int));
    for (int i = 0; i < cells; i++) {
        const int cell = shed->order[i];
        int next[NEIGHBOURS], lowest = cell;
        neighbours_of(shed, cell, next);
        for (int j = 0; j < NEIGHBOURS; j++)
            lowest = next[j] >= 0 && shed->rank[next[j]] < shed->rank[lowest] ? next[j] : lowest;
        const bool begins = lowest == cell || shed->label[cell] >= 0;
        const int pond = pond_of[cell] = begins ? ponds.count++ : pond_of[lowest];
        if (begins) {
            ponds.pond[pond].floor = shed->height[cell];
            (*bottom)[pond] = cell;
            parent[pond] = pond;
        }
        for (int j = 0; j < NEIGHBOURS; j++) {
            const int other = next[j] >= 0 && shed->rank[next[j]] < i ? pond_of[next[j]] : pond;
            if (other == pond || forest_root(parent, other) == forest_root(parent, pond))
                continue;
            parent[forest_root(parent, other)] = forest_root(parent, pond);
            ponds.col[ponds.col_count++] = (Col){{pond, other}, shed->height[cell], cell};
        }
    }
    free(pond_of);
    free(parent);
    ponds_fill(&ponds);
    return ponds;
}

/* Water is shared among the lower neighbours by the slope to each, so that the divides do not
 * follow the grid (Yu and Trinkle). A cell keeps the lead that its label has over the others. */
void watershed_drain(Watershed *shed)
{
    const int cells = shed->side * shed->side;
    double *lead = allocate((size_t)cells, sizeof *lead), distance[NEIGHBOURS];
    distances_of(shed, distance);
    for (int i = 0; i < cells; i++) {
        const int cell = shed->order[i];
        lead[cell] = 1;
        if (shed->label[cell] >= 0)
            continue;
        int next[NEIGHBOURS], labels[NEIGHBOURS] = {0}, count = 0, best = 0;
        double flow[NEIGHBOURS] = {0}, all = 0, led = 0;
        neighbours_of(shed, cell, next);
        for (int j = 0; j < NEIGHBOURS; j++) {
            if (next[j] < 0 || shed->rank[next[j]] > i)
                continue;
            const double drop = shed->height[cell] - shed->height[next[j]];
            const double share =
                (drop > 0 && drop < 1e100 ? drop : 1e-100 * (i - shed->rank[next[j]])) *
                distance[1] * distance[3] / (distance[j] * distance[j]);
            int k = 0;
            while (k < count && labels[k] != shed->label[next[j]])
                k++;
            count += k == count;
            labels[k] = shed->label[next[j]];
            flow[k] += share * lead[next[j]];
            led += share * lead[next[j]];
            all += share;
            best = flow[k] > flow[best] ? k : best;
        }
        shed->label[cell] = count ? labels[best] : 0;
        lead[cell] = fmax((2 * flow[best] - led) / all, 1e-3);
    }
    free(lead);
}

/* By Rosenfeld and Pfaltz's two sweeps. */
void watershed_clearance(Watershed *shed)
{
    const int cells = shed->side * shed->side;
    double distance[NEIGHBOURS];
    distances_of(shed, distance);
    for (int cell = 0; cell < cells; cell++)
        shed->height[cell] = shed->height[cell] == 0 ? 0 : -INFINITY;
    for (int i = 0; i < 2 * cells; i++) {
        const int cell = i < cells ? i : 2 * cells - 1 - i, first = i < cells ? 0 : NEIGHBOURS / 2;
        int next[NEIGHBOURS];
        neighbours_of(shed, cell, next);
        for (int j = first; j < first + NEIGHBOURS / 2; j++) {
            const double by = (next[j] < 0 ? 0 : shed->height[next[j]]) - distance[j];
            shed->height[cell] = by > shed->height[cell] ? by : shed->height[cell];
        }
    }
}

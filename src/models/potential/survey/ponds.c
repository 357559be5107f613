#include "ponds.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <gsl/gsl_sort.h>
#include <stdlib.h>

Ponds ponds_new(int room)
{
    return (Ponds){.pond = allocate((size_t)room, sizeof(Pond)),
                   .col = allocate((size_t)room, sizeof(Col))};
}

void ponds_free(Ponds *ponds)
{
    free(ponds->pond);
    free(ponds->col);
}

int forest_root(int *parent, int item)
{
    while (parent[item] != item)
        item = parent[item] = parent[parent[item]];
    return item;
}

static int *forest_new(int count)
{
    int *parent = allocate((size_t)count, sizeof *parent);
    for (int i = 0; i < count; i++)
        parent[i] = i;
    return parent;
}

static int compare_cols(const void *left, const void *right)
{
    const Col *a = left, *b = right;
    return a->height != b->height ? (a->height > b->height ? 1 : -1) : a->place - b->place;
}

void ponds_fill(Ponds *ponds)
{
    Pond *pond = ponds->pond;
    int *parent = forest_new(ponds->count);
    qsort(ponds->col, (size_t)ponds->col_count, sizeof *ponds->col, compare_cols);
    for (int i = 0; i < ponds->count; i++)
        pond[i].depth = INFINITY;
    for (const Col *col = ponds->col; col < ponds->col + ponds->col_count; col++) {
        const int a = forest_root(parent, col->pond[0]), b = forest_root(parent, col->pond[1]);
        if (a == b)
            continue;
        const double above = pond[a].floor - pond[b].floor;
        const int ending = above > 0 ? a : above < 0 ? b : int_max(a, b);
        pond[ending].depth =
            col->height > pond[ending].floor ? col->height - pond[ending].floor : 0;
        parent[ending] = a + b - ending;
    }
    free(parent);
}

double ponds_lowest(const Ponds *ponds)
{
    double lowest = INFINITY;
    for (const Pond *pond = ponds->pond; pond < ponds->pond + ponds->count; pond++)
        lowest = pond->kept ? fmin(lowest, pond->floor) : lowest;
    return lowest;
}

void ponds_keep_with_mass(Ponds *ponds, double beta)
{
    const double lowest = ponds_lowest(ponds);
    for (Pond *pond = ponds->pond; pond < ponds->pond + ponds->count; pond++)
        pond->kept &= beta * (pond->floor - lowest) <= MASSLESS_HEIGHT;
}

void ponds_limit(Ponds *ponds, double beta, int most)
{
    const Nats deep_enough = 4; /* among such, the lower come first */
    const size_t count = (size_t)ponds->count;
    int kept = 0;
    for (size_t i = 0; i < count; i++)
        kept += ponds->pond[i].kept;
    if (kept <= most)
        return;
    ponds_keep_with_mass(ponds, beta);
    const double lowest = ponds_lowest(ponds);
    double *merit = allocate(count, sizeof *merit);
    size_t *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        const Pond *pond = &ponds->pond[i];
        merit[i] = pond->kept ? fmin(beta * pond->depth, deep_enough) -
                                    0.01 * beta * (pond->floor - lowest)
                              : -1;
    }
    gsl_sort_index(order, merit, 1, count);
    for (size_t i = 0; i + (size_t)most < count; i++)
        ponds->pond[order[i]].kept = false;
    free(merit);
    free(order);
}

void ponds_merge(Ponds *ponds)
{
    int *owner = forest_new(ponds->count), *joined = forest_new(ponds->count);
    int passes = 0;
    for (int i = 0; i < ponds->col_count; i++) {
        Col col = ponds->col[i];
        const int a = forest_root(owner, col.pond[0]), b = forest_root(owner, col.pond[1]);
        if (forest_root(joined, a) == forest_root(joined, b))
            continue;
        joined[forest_root(joined, a)] = forest_root(joined, b);
        if (!ponds->pond[a].kept)
            owner[a] = b;
        else if (!ponds->pond[b].kept)
            owner[b] = a;
        else
            ponds->col[passes++] = (Col){{a, b}, col.height, col.place};
    }
    ponds->col_count = passes;
    for (int i = 0; i < ponds->count; i++)
        ponds->pond[i].owner = forest_root(owner, i);
    free(owner);
    free(joined);
}

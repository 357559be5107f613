#include "graph_tables.h"

#include "metastab/base/system.h"

#include "graph_wells.h"

#include <gsl/gsl_statistics.h>
#include <stdlib.h>

enum { WIDEST_ROW = 1 << VERTEX_BITS };
_Static_assert((int)MAX_VERTICES <= (int)WIDEST_ROW, "a vertex must fit its bits");

typedef struct {
    int32_t row[MAX_VERTICES], *column;
    float height[MAX_VERTICES], *chance;
    Nats highest;
} AliasTables;

static int width_bits(const Network *chain, int vertex)
{
    int bits = 1;
    while ((size_t)1 << bits <= chain->first[vertex + 1] - chain->first[vertex])
        bits++;
    return bits;
}

static void set_column(AliasTables *tables, int column, double chance, int vertex, int otherwise)
{
    const bool rarer = chance <= 0.5;
    const float kept = tables->chance[column] = (float)(rarer ? chance : 1 - chance);
    tables->column[column] = (int32_t)(kept * (1 << CHANCE_BITS)) << 2 * VERTEX_BITS |
                             (rarer ? vertex : otherwise) << VERTEX_BITS |
                             (rarer ? otherwise : vertex);
}

/* By Vose's method, in which a small chance is never the result of a subtraction. */
static void fill_row(AliasTables *tables, const Graph *graph, int vertex, int first, int width)
{
    const Network *chain = graph->chain;
    double share[WIDEST_ROW];
    int to[WIDEST_ROW], waiting[WIDEST_ROW], small = 0, large = width;
    for (int i = 0; i < width; i++) {
        const size_t link = chain->first[vertex] + (size_t)i, end = chain->first[vertex + 1];
        to[i] = link < end ? chain->to[link] : vertex;
        share[i] = width * (link < end ? chain->rate[link] : link == end ? graph->stay[vertex] : 0);
        waiting[share[i] < 1 ? small++ : --large] = i;
        set_column(tables, first + i, 1, to[i], to[i]);
    }
    while (small > 0 && large < width) {
        const int poor = waiting[--small], rich = waiting[large];
        set_column(tables, first + poor, share[poor], to[poor], to[rich]);
        share[rich] -= 1 - share[poor];
        if (share[rich] < 1)
            waiting[small++] = waiting[large++];
    }
}

static void *build_tables(const void *source)
{
    const Graph *graph = source;
    const Network *chain = graph->chain;
    AliasTables *tables = allocate(1, sizeof *tables);
    tables->highest = gsl_stats_max(chain->log_mass, 1, (size_t)chain->size);
    int columns = 0;
    for (int vertex = 0; vertex < chain->size; vertex++) {
        tables->row[vertex] = columns << WIDTH_BITS | width_bits(chain, vertex);
        tables->height[vertex] = (float)(chain->log_mass[vertex] - tables->highest);
        columns += 1 << width_bits(chain, vertex);
    }
    tables->column = allocate((size_t)columns, sizeof *tables->column);
    tables->chance = allocate((size_t)columns, sizeof *tables->chance);
    for (int vertex = 0; vertex < chain->size; vertex++)
        fill_row(tables, graph, vertex, tables->row[vertex] >> WIDTH_BITS,
                 1 << width_bits(chain, vertex));
    return tables;
}

static void free_tables(void *value)
{
    AliasTables *tables = value;
    free(tables->column);
    free(tables->chance);
    free(tables);
}

static void *build_labels(const void *source)
{
    const ModelSpec *spec = source;
    const GraphWells *wells = graph_wells(spec);
    int32_t *label = allocate(MAX_VERTICES, sizeof *label);
    for (int vertex = 0; vertex < graph_of(spec)->chain->size; vertex++)
        label[vertex] = (1 + vertex_core(wells, vertex)) |
                        wells->well_of[vertex] << LABEL_BASIN_SHIFT |
                        wells->rank_of[vertex] << LABEL_RANK_SHIFT |
                        (vertex_is_home(spec, vertex) ? INT32_MIN : 0);
    return label;
}

void graph_fill_constants(KernelConstants *constants, const Chain *chain)
{
    static const MemoKind table_kind = {build_tables, free_tables},
                          label_kind = {build_labels, free};
    const ModelSpec *spec = &chain->model.spec;
    const Graph *graph = graph_of(spec);
    /* Borrowed too, they outlast the constants when a ladder is set anew. */
    memo_borrow(&table_kind, graph->key, graph);
    const AliasTables *tables =
        kernel_constants_hold(constants, memo_hold(&table_kind, graph->key, graph));
    const Digest labelled =
        digest_add(graph_wells(spec)->key, graph_spec(spec)->home, sizeof graph_spec(spec)->home);
    *(GraphConstants *)constants->own = (GraphConstants){
        .row = tables->row,
        .column = tables->column,
        .label = kernel_constants_hold(constants, memo_hold(&label_kind, labelled, spec)),
        .chance = tables->chance,
        .height = tables->height,
        .beta = (float)spec->beta,
        .as_typed =
            spec->beta == 1 && chain->ladder.count == 1 && spec->restriction == RESTRICT_NONE};
    constants->reference_energy = spec->beta * tables->highest;
}

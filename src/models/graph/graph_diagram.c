/* What a picture shows of a graph. */
#include "metastab/base/system.h"

#include "graph_layout.h"
#include "graph_wells.h"

#include <stdlib.h>

enum { EDGES_A_VERTEX = 3 /* so that a large grid is whole */ };

static DiagramEdge edge_along(const Network *chain, int from, size_t link, double beta, Nats total)
{
    const int to = chain->to[link];
    return (DiagramEdge){from, to, chain->rate[link], link_chance(chain, to, from),
                         beta * chain->log_mass[from] - total + log(chain->rate[link]) +
                             fmin((beta - 1) * (chain->log_mass[to] - chain->log_mass[from]), 0)};
}

typedef enum { EDGE_WITHIN, EDGE_BETWEEN, EDGE_CUT, EDGE_KINDS } EdgeKind;

static EdgeKind kind_of(const GraphWells *wells, int from, int to)
{
    if ((wells->rank_of[from] < wells->cut) != (wells->rank_of[to] < wells->cut) &&
        wells->well_count > 1)
        return EDGE_CUT;
    return wells->well_of[from] != wells->well_of[to] ? EDGE_BETWEEN : EDGE_WITHIN;
}

/* Each kind of edge is sampled by itself, so that a bridge is never left out. */
static void choose_edges(Diagram *diagram, const ModelSpec *spec)
{
    const Network *chain = graph_of(spec)->chain;
    const GraphWells *wells = graph_wells(spec);
    int left[EDGE_KINDS] = {0},
        wanted[EDGE_KINDS] = {[EDGE_WITHIN] = 1200, [EDGE_BETWEEN] = 200, [EDGE_CUT] = 60};
    Nats total = -INFINITY;
    for (int from = 0; from < chain->size; from++) {
        total = log_add(total, spec->beta * chain->log_mass[from]);
        for (size_t link = chain->first[from]; link < chain->first[from + 1]; link++)
            left[kind_of(wells, from, chain->to[link])] +=
                diagram->directed || from < chain->to[link];
    }
    diagram->all_edges = left[EDGE_WITHIN] + left[EDGE_BETWEEN] + left[EDGE_CUT];
    const bool whole =
        diagram->all_edges <= int_max(wanted[EDGE_WITHIN], EDGES_A_VERTEX * chain->size);
    size_t room = 0;
    for (int kind = 0; kind < EDGE_KINDS; kind++)
        room += (size_t)(wanted[kind] = whole ? left[kind] : wanted[kind]);
    diagram->edge = allocate(room, sizeof *diagram->edge);
    uint64_t random = 0;
    for (int from = 0; from < chain->size; from++)
        for (size_t link = chain->first[from]; link < chain->first[from + 1]; link++) {
            const EdgeKind kind = kind_of(wells, from, chain->to[link]);
            if ((!diagram->directed && from > chain->to[link]) ||
                (int)((splitmix(&random) >> 32) * (uint64_t)left[kind]-- >> 32) >= wanted[kind])
                continue;
            wanted[kind]--;
            diagram->edge[diagram->edge_count++] = edge_along(chain, from, link, spec->beta, total);
        }
}

static void *build(const void *source)
{
    const ModelSpec *spec = source;
    const GraphLayout *layout = graph_layout(spec);
    const GraphWells *wells = graph_wells(spec);
    const Network *chain = graph_of(spec)->chain;
    Diagram diagram = {.count = chain->size,
                       .place = allocate_copy(layout->place, (size_t)chain->size * sizeof(Point)),
                       .span = {INFINITY, -INFINITY},
                       .rise = {INFINITY, -INFINITY},
                       .spacing = layout->spacing,
                       .directed = !chain->reversible,
                       .cut = wells->cut,
                       .relaxation = 1 / wells->gap};
    for (const Point *at = diagram.place; at < diagram.place + diagram.count; at++) {
        diagram.span = (Interval){fmin(diagram.span.low, at->x), fmax(diagram.span.high, at->x)};
        diagram.rise = (Interval){fmin(diagram.rise.low, at->y), fmax(diagram.rise.high, at->y)};
    }
    choose_edges(&diagram, spec);
    return allocate_copy(&diagram, sizeof diagram);
}

static void diagram_free(void *value)
{
    Diagram *diagram = value;
    free(diagram->place);
    free(diagram->edge);
    free(diagram);
}

const Diagram *graph_diagram(const Model *model)
{
    static const MemoKind kind = {build, diagram_free};
    return memo_borrow(&kind, graph_wells(&model->spec)->key, &model->spec);
}

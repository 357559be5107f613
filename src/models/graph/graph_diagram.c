/* What a picture shows of a graph. */
#include "metastab/base/system.h"

#include "graph_layout.h"
#include "graph_wells.h"

#include <stdlib.h>

#define SAMPLED_EDGES 1500.0
#define EDGES_A_VERTEX 2.0 /* so that a large grid is whole */

/* Edges between wells are sampled apart from the rest, so that a bridge is never left out. */
static void choose_edges(Diagram *diagram, const ModelSpec *spec)
{
    const Network *chain = graph_of(spec)->chain;
    const uint8_t *well_of = graph_wells(spec)->well_of;
    double within_and_between[2] = {0, 0};
    Nats total = -INFINITY;
    for (int from = 0; from < chain->size; from++) {
        total = log_add(total, spec->beta * chain->log_mass[from]);
        for (size_t link = chain->first[from]; link < chain->first[from + 1]; link++)
            within_and_between[well_of[from] != well_of[chain->to[link]]] +=
                diagram->directed || from < chain->to[link];
    }
    diagram->all_edges = (int)(within_and_between[0] + within_and_between[1]);
    const double wanted = fmax(SAMPLED_EDGES, EDGES_A_VERTEX * chain->size);
    const int room = (int)fmin(diagram->all_edges, 3 * wanted);
    diagram->edge = allocate((size_t)room, sizeof *diagram->edge);
    const double shares[] = {within_and_between[0] > wanted ? SAMPLED_EDGES / within_and_between[0]
                                                            : 1,
                             SAMPLED_EDGES / 4 / fmax(within_and_between[1], 1)};
    uint64_t random = 0;
    for (int from = 0; from < chain->size; from++)
        for (size_t link = chain->first[from]; link < chain->first[from + 1]; link++) {
            const int to = chain->to[link];
            if ((diagram->directed || from < to) && diagram->edge_count < room &&
                (diagram->all_edges <= wanted || (double)(splitmix(&random) >> 11) * 0x1p-53 <
                                                     shares[well_of[from] != well_of[to]]))
                diagram->edge[diagram->edge_count++] =
                    (DiagramEdge){from, to,
                                  chain->log_mass[from] + log(chain->rate[link]) - total +
                                      fmin((spec->beta - 1) * chain->log_mass[from],
                                           (spec->beta - 1) * chain->log_mass[to])};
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
                       .log_cut_flow = wells->log_conductance,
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

/* A finite chain as vertices and edges on a plane. A state's one coordinate is its vertex. */
#ifndef METASTAB_CORE_DIAGRAM_H
#define METASTAB_CORE_DIAGRAM_H

#include "metastab/core/chart.h"

typedef struct {
    int from, to;
    Probability there, back; /* as typed */
    Nats log_flow;           /* of the way there, on the cold level */
} DiagramEdge;

struct Diagram {
    int count;
    Point *place;
    Interval span, rise; /* of the places */
    double spacing;      /* between a usual vertex and the nearest other */
    bool directed;       /* the chain is not reversible, so each way along an edge is listed */
    int all_edges;
    int edge_count; /* of a dense graph, only a sample */
    DiagramEdge *edge;
    int cut;           /* the chart's bins below this are one side of the worst cut */
    double relaxation; /* about the relaxation time */
};

#endif

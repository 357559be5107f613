/* Where a graph's vertices are drawn. It depends on the text alone, so nothing moves with β. */
#ifndef METASTAB_MODELS_GRAPH_GRAPH_LAYOUT_H
#define METASTAB_MODELS_GRAPH_GRAPH_LAYOUT_H

#include "graph.h"

typedef struct {
    Point place[MAX_VERTICES];
    double spacing; /* as in a Diagram */
} GraphLayout;

const GraphLayout *graph_layout(const ModelSpec *spec);

#endif

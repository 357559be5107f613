/* A finite chain, typed as a matrix or as edges. H = ln π, and a state is its vertex's index. */
#ifndef METASTAB_MODELS_GRAPH_GRAPH_H
#define METASTAB_MODELS_GRAPH_GRAPH_H

#include "metastab/base/memo.h"
#include "metastab/core/diagram.h"
#include "metastab/core/model_exact.h"

#include "models/graph/read/typed.h"

typedef struct {
    const char *matrix, *edges;     /* a matrix comes first */
    uint8_t home[MAX_VERTICES / 8]; /* a bit for each; `init` fills in the default */
} GraphSpec;

/* All that follows from the text. */
typedef struct {
    Digest key;
    Error fault; /* where `chain` is NULL */
    VertexNames names;
    FamilyMember member;
    bool amended;
    Network *chain;   /* P, with π */
    double *stay;     /* its diagonal */
    Network *two_way; /* the mean of P and its reversal, which has the same π and the same cuts */
    bool periodic;
    bool flat; /* π is uniform, so β changes nothing */
} Graph;

static inline const GraphSpec *graph_spec(const ModelSpec *spec)
{
    return (const GraphSpec *)spec->own;
}

/* It is borrowed, as is whatever else follows from a ModelSpec. */
const Graph *graph_of(const ModelSpec *spec);

static inline State vertex_state(int vertex)
{
    return (State){.count = {vertex}};
}

static inline bool vertex_is_home(const ModelSpec *spec, int vertex)
{
    return graph_spec(spec)->home[vertex / 8] >> vertex % 8 & 1;
}

/* The chance that the law π^power accepts a step along a link. */
static inline Probability link_acceptance(const Network *network, int from, size_t link,
                                          double power)
{
    return metropolis_chance((power - 1) *
                             (network->log_mass[network->to[link]] - network->log_mass[from]));
}

/* P(from, to), between different states. */
Probability link_chance(const Network *network, int from, int to);
/* The fewest steps to each state, or -1. Returns how many it reached. */
int count_hops(const Network *network, int from, int *hops);

const Diagram *graph_diagram(const Model *model);
extern const MoveType graph_metropolis_move;
extern const ModelExact graph_exact;

#endif

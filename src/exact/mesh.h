/* A whole chain as a network: its scheme, wrapped round the moves between its sites. */
#ifndef METASTAB_EXACT_MESH_H
#define METASTAB_EXACT_MESH_H

#include "sites.h"

#define NOT_REVERSIBLE "even-odd swaps are not reversible, and have no gap"

typedef struct {
    Sites *sites;
    Network *network;
    int *site_of; /* for each node; under swapping, the cold replica's */
    int first_cold;
} Mesh;

/* The states of the whole chain; infinite on the real line or past a double. */
double mesh_state_count(const Chain *chain);
/* Why there can be no mesh, or NULL. It is quick. */
const char *mesh_obstacle(const Chain *chain);
/* A guess at whether it can be built and eliminated in about a second. */
bool mesh_is_quick(const Chain *chain);
/* `pieces` is for sites_cut. NULL if cancelled, or if the real line needs too many cells. */
Mesh *mesh_new(const Chain *chain, int pieces, const Cancel *cancel);
void mesh_free(Mesh *mesh);

static inline const State *mesh_state(const Mesh *mesh, int node)
{
    return &mesh->sites->state[mesh->site_of[node]];
}

/* A new array: whether each node is in S. */
bool *mesh_home(const Mesh *mesh);

/* Under swapping a node's digits, in base sites->count, are the replicas' sites from the hottest
 * up, and then the phase. False if cancelled. */
bool mesh_link_swapping(Mesh *mesh, const Cancel *cancel);

#endif

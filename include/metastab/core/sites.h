/* What models and schemes give to the exact answers: the states of one level, which are a finite
 * model's own or cells of a continuum, and the network of a whole chain on them. */
#ifndef METASTAB_CORE_SITES_H
#define METASTAB_CORE_SITES_H

#include "metastab/base/numbers.h"
#include "metastab/core/move.h"
#include "metastab/markov/network.h"

#include <stdlib.h>

/* A cell of a plane. Where it is wider than a proposal, its jumps are `stretch` times as long as
 * the true ones, and stretch² times as rare. */
typedef struct {
    double side, area; /* the start is a cell of its own, of side 0 */
    double stretch;
} SitePatch;

/* Where a plane's two grids differ by more nats, their extrapolation is not to be trusted. The flow
 * across a rim has a larger error than the rest, but a more regular one. */
#define MOST_PATCH_DISCORD 0.07
#define MOST_ROUGH_DISCORD 0.05
#define MOST_RIM_DISCORD 0.13

/* What a plane's cells leave out, where they cannot afford it. */
typedef struct {
    bool basin_rims; /* the flow across those that are no bottleneck */
    bool tails;      /* past all but a thousandth of the mass */
} PatchOmissions;

typedef struct Sites Sites;
struct Sites {
    const Chain *chain;
    int count, start;
    int pieces;       /* in which a continuum's cells have been cut */
    State *state;     /* of a cell, its centre */
    Interval *cell;   /* along the order parameter; NULL for a finite model */
    Nats *log_weight; /* by level, then site; -infinity for a cell that the level never needs */
    bool *follows;    /* likewise: the level joins the cell to the one before; NULL if finite */
    int *slots;       /* a finite model's sites, hashed by their states */
    int axes;         /* one is the sites' own order; more are the states' `count` */
    /* A plane has these. Each of its sites lies on one level, and `rates` links it to the others by
     * the chance of a move or, on a neighbouring level, that a change is accepted. */
    SitePatch *patch;
    Network *rates;
    bool is_rough; /* a plane's coarser grid does not quite resolve the proposal */
    PatchOmissions omits;
    Sites *coarser; /* the same cells in one piece each, if they were made along with these */
    /* On a continuum: the true cold move from any point, by a rule of about so many points to a
     * proposal's width. */
    void (*row)(const Sites *sites, const State *from, double fineness, RowSink sink,
                void *context);
    /* A level's moves, as links between the sites that lead; some are missing if cancelled. */
    Network *(*moves)(const Sites *sites, int level, const Cancel *cancel);
    /* The chance that a tempering step to a neighbouring level is accepted. */
    Probability (*level_chance)(const Sites *sites, int site, int from, int to);
};

struct Mesh {
    Sites *sites;
    Network *network;
    int *site_of;   /* by node, then replica; the last is the one that is watched */
    int first_cold; /* from this node on, that one is on the cold level */
};

static inline void sites_free(Sites *sites)
{
    if (sites->coarser)
        sites_free(sites->coarser);
    free(sites->state);
    free(sites->cell);
    free(sites->log_weight);
    free(sites->follows);
    free(sites->slots);
    free(sites->patch);
    network_free(sites->rates);
    free(sites);
}

static inline Nats sites_log_weight(const Sites *sites, int level, int site)
{
    return sites->log_weight[(size_t)level * sites->count + site];
}

/* Writes a site's coordinates for a Network. */
static inline void sites_place(const Sites *sites, int site, int *place)
{
    for (int axis = 0; axis < sites->axes; axis++)
        place[axis] = sites->axes > 1 ? sites->state[site].count[axis] : site;
}

static inline bool sites_follows(const Sites *sites, int level, int site)
{
    return sites->follows && sites->follows[(size_t)level * sites->count + site];
}

static inline bool sites_leads(const Sites *sites, int level, int site)
{
    return sites_log_weight(sites, level, site) > -INFINITY && !sites_follows(sites, level, site);
}

/* The next site that is not joined to this one. */
static inline int sites_after(const Sites *sites, int level, int site)
{
    do
        site++;
    while (site < sites->count && sites_follows(sites, level, site));
    return site;
}

/* Of a site and all that are joined to it. */
static inline Nats sites_joint_weight(const Sites *sites, int level, int site)
{
    Nats weight = -INFINITY;
    for (int part = sites_after(sites, level, site) - 1; part >= site; part--)
        weight = log_add(weight, sites_log_weight(sites, level, part));
    return weight;
}

#endif

/* The states of one level: a finite model's own, or cells of the real line. */
#ifndef METASTAB_EXACT_SITES_H
#define METASTAB_EXACT_SITES_H

#include "metastab/core/move.h"
#include "metastab/markov/network.h"

#include <math.h>

#define TOO_MANY_CELLS "the quadrature needs too many cells"

typedef struct Sites Sites;
struct Sites {
    const Chain *chain;
    int count, start;
    State *state;     /* of a cell, its centre */
    Interval *cell;   /* NULL for a finite model */
    Nats *log_weight; /* by level, then site; -infinity for a cell that the level never needs */
    bool *follows;    /* likewise: the level joins the cell to the one before; NULL if finite */
    int *site_of;     /* by rank among all of a finite model's states; -1 if not allowed */
    int axes, *place; /* as in a Network */
    /* A level's moves, as links between the sites that lead; NULL if cancelled. */
    Network *(*moves)(const Sites *sites, int level, const Cancel *cancel);
    /* The chance that a tempering step to a neighbouring level is accepted. */
    Probability (*level_chance)(const Sites *sites, int site, int from, int to);
};

/* The states that the restriction admits; infinite on the real line, NAN if out of reach. */
double sites_allowed(const Model *model);
/* Whether sites_list can go through a finite model's states in about a second. */
bool sites_can_list(const Model *model);
Sites *sites_list(const Chain *chain);

/* Cells for a move with a Gaussian proposal, or NULL if it needs too many. Each of the same cells
 * is cut in `pieces`, 1 or 2, so that errors of order width² can be extrapolated away. */
Sites *sites_cut(const Chain *chain, int pieces);

void sites_free(Sites *sites);

static inline Nats sites_log_weight(const Sites *sites, int level, int site)
{
    return sites->log_weight[(size_t)level * sites->count + site];
}

static inline bool sites_follows(const Sites *sites, int level, int site)
{
    return sites->follows && sites->follows[(size_t)level * sites->count + site];
}

static inline bool sites_leads(const Sites *sites, int level, int site)
{
    return sites_log_weight(sites, level, site) > -INFINITY && !sites_follows(sites, level, site);
}

/* The next site that is not joined to this one, and the weight of all up to there. */
int sites_after(const Sites *sites, int level, int site);
Nats sites_joint_weight(const Sites *sites, int level, int site);

#endif

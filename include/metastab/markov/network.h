/* A finite chain as its rates between different states. The chance of staying is never stored. */
#ifndef METASTAB_MARKOV_NETWORK_H
#define METASTAB_MARKOV_NETWORK_H

#include "metastab/base/types.h"

typedef struct {
    int size, start;
    /* The links of state i are first[i] … first[i + 1] - 1. Two may lead to the same state. */
    size_t *first, room;
    int *to;
    double *rate;
    Nats *log_mass;  /* stationary */
    bool reversible; /* false unless its maker says so */
    double slack;    /* the relative error that its evolution may have, if more than the least */
    /* 1, or a schedule's length: the states then come in as many equal blocks, the start is in the
     * first, and every step is a link to the next block. */
    int period;
    /* Coordinates, from 0 up, that few links change by much: the elimination cuts along them. With
     * no axes it finds its own. */
    int axes, *place;
} Network;

Network *network_new(int size, int axes);
void network_free(Network *network);
/* Rows are written in order: begin each, even an empty one, and then add its links. */
void network_begin_row(Network *network, int row);
void network_link(Network *network, int row, int to, double rate);
/* Makes the masses sum to 1. */
void network_normalise(Network *network);

static inline size_t network_links(const Network *network)
{
    return network->first[network->size];
}

/* The chain that refuses to leave the kept states. Its start is -1 if that is not among them. If
 * `lost` is given, it receives a new vector of the rates that were refused. */
Network *network_part(const Network *network, const bool *kept, double **lost);
/* Whether links lead from the start to every state. */
bool network_is_whole(const Network *network);
/* The links turned round, and nothing else. */
Network *network_reversed(const Network *network);

/* The multiplications that its elimination takes. */
double network_elimination_work(const Network *network);

/* A new vector of each state's chance of staying. */
double *network_holding(const Network *network);
/* The law one step on. */
void network_step(const Network *network, const double *holding, const double *law, double *next);

#endif

/* The order of elimination: nested dissection along the network's coordinates. */
#ifndef METASTAB_MARKOV_DISSECTION_H
#define METASTAB_MARKOV_DISSECTION_H

#include "metastab/markov/network.h"

/* States that are eliminated together. Positions count in the order of elimination. */
typedef struct Front {
    int begin, count;
    const struct Front *child[2]; /* both or neither; the later one first */
    int rim_count;
    int *rim; /* the later positions that it is linked to by then, ascending */
} Front;

typedef struct {
    const Network *network;
    Network *reversed;
    int *state_at, *position_of;
    int front_count, widest;
    Front *front; /* children before their parent */
    /* What an elimination takes: multiplications, and doubles in one factor and in the stack. */
    double work, entries, stack;
} Dissection;

/* Left unfinished as soon as its work passes `most_work`. */
Dissection *dissection_new(const Network *network, double most_work);
void dissection_free(Dissection *dissection);

#endif

/* How the nodes of the cold level fall into the chart's bins. */
#ifndef METASTAB_EXACT_BIN_SHARES_H
#define METASTAB_EXACT_BIN_SHARES_H

#include "mesh.h"

/* The share of a node that lies in a bin. */
typedef struct {
    int node, bin;
    Probability share;
} BinShare;

/* A new array, which ends with NO_BIN. */
BinShare *bin_shares(const Mesh *mesh);

#endif

/* Elimination in a dense block. Sums run in one order on every instruction set. */
#ifndef METASTAB_MARKOV_DENSE_H
#define METASTAB_MARKOV_DENSE_H

#include "metastab/base/types.h"

/* The rates among `size` states, by rows. Two more columns hold each state's rate of leaving for
 * good and a load, which is passed on like a rate but counts towards no pivot. */
typedef struct {
    int size;
    size_t stride;
    double *rate;
} DenseBlock;

size_t block_stride(int size);
/* The doubles that a block needs, with the margins that the kernel overruns into. */
size_t block_room(int size);

/* Eliminates the first `count` states. Each one's row becomes the law of its next move among the
 * later states, and its pivot is the sum of those rates: nothing is subtracted (Grassmann, Taksar
 * and Heyman). False if cancelled, or if a pivot is too small for a double. */
bool block_eliminate(const DenseBlock *block, int count, double *pivot, const Cancel *cancel);

#endif

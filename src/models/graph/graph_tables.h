/* What the kernels read of a graph. */
#ifndef METASTAB_MODELS_GRAPH_GRAPH_TABLES_H
#define METASTAB_MODELS_GRAPH_GRAPH_TABLES_H

#include "metastab/core/kernel.h"

/* A row of P is 2^k equally likely columns, each of which leads to one of two vertices (Walker's
 * alias method). A column's word holds those, and the leading bits of the rarer one's chance. */
enum { VERTEX_BITS = 11, VERTEX_MASK = (1 << VERTEX_BITS) - 1, CHANCE_BITS = 32 - 2 * VERTEX_BITS };
enum { STAY = VERTEX_MASK }; /* in place of a vertex */
/* A row's word is its first column, and below that its k. */
enum { WIDTH_BITS = 4 };
/* A vertex's label is a byte for 1 + its core, a byte for its basin, its rank, and a sign for S. */
enum { LABEL_BYTE = 0xff, LABEL_BASIN_SHIFT = 8, LABEL_RANK_SHIFT = 16 };

typedef struct {
    const int32_t *row, *column, *label;
    const float *chance; /* by column, with all its digits */
    const float *height; /* H, from the highest */
    float beta;
    bool as_typed; /* every proposal is taken */
} GraphConstants;

void graph_fill_constants(KernelConstants *constants, const Chain *chain);
DECLARE_KERNELS(CensusKernel, graph_census);

#endif

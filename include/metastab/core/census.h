/* Where a block's walkers are on the cold level, worked out for all its lanes at once. */
#ifndef METASTAB_CORE_CENSUS_H
#define METASTAB_CORE_CENSUS_H

#include "metastab/core/ensemble.h"

/* It takes the tick of the order parameter, and the whole coordinates that the model follows. */
enum { MAX_COORDINATES = 1 + MAX_WHOLES };

typedef struct {
    uint32_t counted;                                 /* a bit for each walker on the cold level */
    int32_t coordinate[MAX_COORDINATES][BLOCK_LANES]; /* of those */
} Census;

/* The columns of running sums: of the counted walkers; of those in S, in no basin and in each; and
 * then of each coordinate and its square. */
enum { CENSUS_COLD, CENSUS_HOME, CENSUS_NO_WELL, CENSUS_WELLS };

typedef struct {
    double *first; /* the first lane's place in the first column; NULL for no sums */
    int stride;    /* from one column to the next, with room for a whole block */
} CensusSums;

/* With `only_watched`, walkers that have left S are not counted. */
void census_take(Census *census, const Ensemble *ensemble, int block, bool only_watched,
                 CensusSums sums);

#endif

/* The order parameter's exact law on the cold level. */
#ifndef METASTAB_CORE_ORDER_LAW_H
#define METASTAB_CORE_ORDER_LAW_H

#include "metastab/core/model.h"

enum { ORDER_CELLS = 64 };

/* Runs of bins, halved until each holds at most an eighth of the mass or is a single bin. */
typedef struct {
    int cells; /* 0 where the masses are out of reach */
    int end[ORDER_CELLS];
    Probability below_end[ORDER_CELLS];
} OrderLaw;

void order_law_init(OrderLaw *law, const Model *model);
/* The total variation, over the cells, from the visits to each bin; NAN without cells or visits. */
Probability order_law_distance(const OrderLaw *law, const Count *visits);

#endif

/* The order parameter in whole numbers, and its exact law on the cold level. */
#ifndef METASTAB_MODEL_ORDER_LAW_H
#define METASTAB_MODEL_ORDER_LAW_H

#include "metastab/model/model.h"

enum { ORDER_TICK_BITS = 19, ORDER_CELLS = 64 };

/* A finite model has a tick and a bin for each value. The real line has finer ticks than bins, and
 * the outer ones take in the tails. A tick is ⌊(order - low) · ticks_per_unit⌋. */
typedef struct {
    double low, ticks_per_unit, last_tick;
    int bins, bin_shift;
} OrderScale;

OrderScale order_scale_of(const Model *model);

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

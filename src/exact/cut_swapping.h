/* The states of the two coldest replicas, as the flow of a swap sees them. */
#ifndef METASTAB_EXACT_CUT_SWAPPING_H
#define METASTAB_EXACT_CUT_SWAPPING_H

#include "metastab/core/model.h"

/* A state, or several of nearly the same gain: ln(cold weight / hot weight). */
typedef struct {
    Nats gain, hot;
    bool home;
} SwapEntry;

typedef struct {
    size_t count;
    SwapEntry *entry;
    Nats left_out; /* about the flow that the states without an entry could carry */
} SwapEntries;

/* For three colours, where there are too many states to sort. */
SwapEntries swap_entries_pooled(const Model *model, Level hot, const Cancel *cancel);

#endif

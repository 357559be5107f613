/* The flow is Σ hot(x) hot(y) exp(min(gain(x), gain(y))) over x in S and y outside it. In order of
 * gain that is one pass, and no sum over pairs. */
#include "cut_swapping.h"
#include "models_for_now.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "cut.h"

#include <stdlib.h>

#define LEAST_POOLED 1000 /* spins */
#define MOST_LEFT_OUT 1e-6

static int by_falling_gain(const void *a, const void *b)
{
    const Nats first = ((const SwapEntry *)a)->gain, second = ((const SwapEntry *)b)->gain;
    return (first < second) - (first > second);
}

static SwapEntries list_entries(const Model *model, Level hot)
{
    SwapEntries entries = {.entry = allocate((size_t)round(model->states), sizeof(SwapEntry)),
                           .left_out = -INFINITY};
    State state = model->type->first_state(model);
    do {
        const Nats weight = model_log_weight(model, hot, &state);
        if (model_allows(model, &state))
            entries.entry[entries.count++] =
                (SwapEntry){model_log_weight(model, COLD_LEVEL, &state) - weight, weight,
                            model->type->is_home(model, &state)};
    } while (model->type->next_state(model, &state));
    return entries;
}

bool cut_swap_pools(const Model *model)
{
    return model->spec.q && model->spec.q == 3 && model->spec.n > LEAST_POOLED;
}

Nats cut_swap_flow(const Chain *chain, const Cancel *cancel)
{
    const Model *model = &chain->model;
    const Level hot = chain->ladder.level[chain->ladder.count - 2];
    const SwapEntries entries =
        cut_swap_pools(model) ? swap_entries_pooled(model, hot, cancel) : list_entries(model, hot);
    if (!cancelled(cancel))
        qsort(entries.entry, entries.count, sizeof(SwapEntry), by_falling_gain);
    Nats flow = -INFINITY, passed[] = {-INFINITY, -INFINITY};
    for (const SwapEntry *entry = entries.entry; entry < entries.entry + entries.count; entry++) {
        flow = log_add(flow, entry->hot + entry->gain + passed[!entry->home]);
        passed[entry->home] = log_add(passed[entry->home], entry->hot);
    }
    free(entries.entry);
    if (entries.left_out > flow + log(MOST_LEFT_OUT))
        return NAN;
    return flow - model->type->log_mass(model, hot, REGION_ALL) -
           model->type->log_mass(model, COLD_LEVEL, REGION_ALL);
}

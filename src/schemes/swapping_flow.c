/* The flow of a swap is Σ hot(x) hot(y) exp(min(gain(x), gain(y))) over x in S and y outside it. In
 * order of gain that is one pass, and no sum over pairs. */
#include "metastab/base/system.h"
#include "metastab/core/model_exact.h"

#include "schemes.h"

#include <stdlib.h>

#define MOST_SORTED 5.1e6
#define MOST_LEFT_OUT 1e-6

static int by_falling_gain(const void *a, const void *b)
{
    const Nats first = ((const GainEntry *)a)->gain, second = ((const GainEntry *)b)->gain;
    return (first < second) - (first > second);
}

static GainList list_entries(const Model *model, Level hot)
{
    GainList entries = {.entry = allocate((size_t)round(model->states), sizeof(GainEntry)),
                        .left_out = -INFINITY};
    State state = model->type->first_state(model);
    do {
        const Nats weight = model_log_weight(model, hot, &state);
        if (model_allows(model, &state))
            entries.entry[entries.count++] =
                (GainEntry){model_log_weight(model, COLD_LEVEL, &state) - weight, weight,
                            model->type->is_home(model, &state)};
    } while (model->type->next_state(model, &state));
    return entries;
}

bool swapping_can_sum(const Chain *chain, double share)
{
    return model_layout(&chain->model).pools || chain->model.states <= share * MOST_SORTED;
}

Nats swapping_flow(const Chain *chain, const Cancel *cancel)
{
    const Model *model = &chain->model;
    const Level hot = chain->ladder.level[chain->ladder.count - 2];
    const GainList entries = model_layout(model).pools
                                 ? model->type->exact->pool(model, hot, cancel)
                                 : list_entries(model, hot);
    if (!cancelled(cancel))
        qsort(entries.entry, entries.count, sizeof(GainEntry), by_falling_gain);
    Nats flow = -INFINITY, passed[] = {-INFINITY, -INFINITY};
    for (const GainEntry *entry = entries.entry; entry < entries.entry + entries.count; entry++) {
        flow = log_add(flow, entry->hot + entry->gain + passed[!entry->home]);
        passed[entry->home] = log_add(passed[entry->home], entry->hot);
    }
    free(entries.entry);
    if (entries.left_out > flow + log(MOST_LEFT_OUT))
        return NAN;
    /* The two coldest are one pair of many, or have one turn in a cycle. */
    const Schedule *schedule = &chain->schedule;
    const int between_tries = schedule->phases > 1 ? schedule->phases : 2 * (schedule->levels - 1);
    return flow - model->type->log_mass(model, hot, REGION_ALL) -
           model->type->log_mass(model, COLD_LEVEL, REGION_ALL) - log(between_tries);
}

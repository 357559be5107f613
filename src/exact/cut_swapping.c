/* With g = ln(cold weight / hot weight), the flow is Σ hot(x) hot(y) exp(min(g(x), g(y))) over x in
 * S and y outside it. In order of g that is one pass, and no sum over pairs. */
#include "cut.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>

typedef struct {
    Nats gain, hot;
    bool home;
} Entry;

static int by_falling_gain(const void *a, const void *b)
{
    const Nats first = ((const Entry *)a)->gain, second = ((const Entry *)b)->gain;
    return (first < second) - (first > second);
}

Nats cut_swap_flow(const Chain *chain, const Cancel *cancel)
{
    const Model *model = &chain->model;
    const Level hot = chain->ladder.level[chain->ladder.count - 2];
    Entry *entries = allocate((size_t)round(model_state_count(model)), sizeof *entries);
    size_t count = 0;
    State state = model_first_state(model);
    do {
        const Nats weight = model_log_weight(model, hot, &state);
        if (model_allows(model, &state))
            entries[count++] = (Entry){model_log_weight(model, COLD_LEVEL, &state) - weight, weight,
                                       model->type->is_home(model, &state)};
    } while (model_next_state(model, &state));
    if (!cancelled(cancel))
        qsort(entries, count, sizeof *entries, by_falling_gain);

    Nats flow = -INFINITY, passed[] = {-INFINITY, -INFINITY};
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        flow = log_add(flow, entry->hot + entry->gain + passed[!entry->home]);
        passed[entry->home] = log_add(passed[entry->home], entry->hot);
    }
    free(entries);
    return flow - model->type->log_mass(model, hot, REGION_ALL) -
           model->type->log_mass(model, COLD_LEVEL, REGION_ALL);
}

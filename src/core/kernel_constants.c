#include "metastab/core/kernel.h"

#include "metastab/core/home.h"

#include <assert.h>
#include <string.h>

void kernel_constants_clear(KernelConstants *constants)
{
    for (int i = 0; i < MOST_HELD; i++)
        memo_release(constants->held[i]);
    memset(constants, 0, sizeof *constants);
}

const void *kernel_constants_hold(KernelConstants *constants, Memo *memo)
{
    assert(!constants->held[MOST_HELD - 1]);
    Memo **place = constants->held;
    while (*place)
        place++;
    *place = memo;
    return memo_value(memo);
}

void kernel_constants_fill(KernelConstants *constants, const Chain *chain)
{
    const Ladder *ladder = &chain->ladder;
    const Model *model = &chain->model;
    kernel_constants_clear(constants);
    constants->levels = ladder->count;
    constants->scheme = chain->spec.scheme;
    constants->replicas = chain->schedule.replicas;
    constants->phases = chain->schedule.phases;
    constants->wells = model->well_count;
    constants->coordinates = 1 + model->followed;
    constants->reals = model->spec.reals;
    constants->private_words = model->spec.private_words;
    constants->restriction = model->spec.restriction;
    constants->dampened = ladder->count > 1 && !model->spec.constant_volume &&
                          chain->spec.ladder.dampening != DAMPENING_NONE;
    memcpy(constants->centre, model->centre, sizeof model->centre);
    constants->unit = model->unit;
    if (model->spec.home_words)
        constants->home = kernel_constants_hold(constants, home_hold_program(model));
    model->type->kernels->fill(constants, chain);
    for (int i = 0; i < ladder->count; i++) {
        constants->t[i] = (float)ladder->level[i].t;
        constants->d[i] = constants->dampened ? (float)ladder->level[i].d : 0;
    }
    for (int i = 0; i + 1 < ladder->count; i++) {
        const double rise_t = ladder->level[i + 1].t - ladder->level[i].t;
        const double rise_d = ladder->level[i + 1].d - ladder->level[i].d;
        constants->rise_t[i] = (float)rise_t;
        constants->rise_d[i] = constants->dampened ? (float)rise_d : 0;
        constants->rise_weight[i] = (float)(ladder->log_weight[i + 1] - ladder->log_weight[i] +
                                            rise_t * constants->reference_energy -
                                            rise_d * constants->reference_log_volume);
    }
}

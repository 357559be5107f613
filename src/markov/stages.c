#include "stages.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include "birth_death.h"

#include <gsl/gsl_statistics.h>
#include <stdlib.h>

enum { FIRST_STEPS = 32, LEAST_MARGIN = 200 };
#define WORK_OF_STEPPING 3e9
#define WORK_OF_A_FRAME 2e6
#define MOST_KRYLOV_WORK 2e10
#define MOST_KRYLOV_ENTRIES 2e7
#define KEPT_DOUBLES 1.2e7
#define FAINT 1e-9

static void open_stage(Stages *stages, double begin)
{
    stages->stage[stages->count++] =
        (Stage){.begin = begin,
                .origin = vector_copy(stages->excess, stages->size),
                .distance = vector_size(stages->excess, stages->size) / 2};
}

/* Two steps as one. */
static Network *square(const Network *network, const double *holding)
{
    Network *squared = network_new(network->size, network->axes);
    memcpy(squared->place, network->place, (size_t)network->size * network->axes * sizeof(int));
    for (int i = 0; i < network->size; i++) {
        network_begin_row(squared, i);
        for (size_t one = network->first[i]; one < network->first[i + 1]; one++) {
            const int via = network->to[one];
            network_link(squared, i, via, network->rate[one] * (holding[i] + holding[via]));
            for (size_t two = network->first[via]; two < network->first[via + 1]; two++)
                if (network->to[two] != i)
                    network_link(squared, i, network->to[two],
                                 network->rate[one] * network->rate[two]);
        }
    }
    return squared;
}

static void plan_strides(Stages *stages)
{
    const Network *network = stages->strider = stages->network;
    stages->is_line = birth_death_applies(network);
    stages->stride = 1;
    /* A walk on a line that seldom stays put remembers its parity, which no resolvent can see. */
    if (stages->is_line && gsl_stats_min(stages->holding, 1, (size_t)network->size) < 0.2) {
        stages->strider = stages->squared = square(network, stages->holding);
        stages->stride = 2;
    }
    stages->stride_holding = network_holding(stages->strider);
    if (stages->network->period > 1)
        return;
    stages->dissection = dissection_new(stages->strider, MOST_KRYLOV_WORK);
    if (isinf(stages->dissection->work) || stages->dissection->entries > MOST_KRYLOV_ENTRIES) {
        dissection_free(stages->dissection);
        stages->dissection = NULL;
    }
}

void stages_init(Stages *stages, const Network *network)
{
    stages->network = network;
    stages->size = network->size;
    stages->stepping_left = WORK_OF_STEPPING;
    /* With a period, even a step that changes nothing is a link. */
    stages->holding = network->period > 1 ? vector_new(network->size) : network_holding(network);
    stages->mass = vector_new(network->size);
    stages->excess = vector_new(network->size);
    stages->spare = vector_new(network->size);
    for (int i = 0; i < network->size / network->period; i++) {
        stages->mass[i] = network->period * exp(network->log_mass[i]);
        stages->excess[i] = i == network->start ? 0 : -stages->mass[i];
    }
    stages->excess[network->start] = vector_size(stages->excess, network->size);
    plan_strides(stages);
    open_stage(stages, 0);
}

void stages_release(Stages *stages)
{
    for (int i = 0; i < stages->count; i++) {
        free(stages->stage[i].origin);
        krylov_free(stages->stage[i].krylov);
    }
    dissection_free(stages->dissection);
    network_free(stages->squared);
    free(stages->mass);
    free(stages->holding);
    free(stages->stride_holding);
    free(stages->excess);
    free(stages->spare);
}

static void move_on(Stages *stages, const Network *network)
{
    double *next = stages->spare;
    network_step(network, network == stages->network ? stages->holding : stages->stride_holding,
                 stages->excess, next);
    if (stages->network->period == 1)
        krylov_recentre(next, stages->mass, network->size);
    stages->spare = stages->excess;
    stages->excess = next;
}

void stages_step(Stages *stages)
{
    move_on(stages, stages->network);
}

/* On a long line the law travels as a narrow bump, and a stage needs only the states around it. */
static void choose_window(const Stages *stages, Stage *stage)
{
    stage->low = 0;
    stage->size = stages->size;
    if (!stages->is_line || stage->distance < 0.6 || stage->begin > 1e9)
        return;
    const double least = FAINT * gsl_stats_max(stage->origin, 1, (size_t)stages->size);
    int low = stages->size, high = 0;
    for (int i = 0; i < stages->size; i++)
        if (stage->origin[i] + stages->mass[i] > least) {
            low = int_min(low, i);
            high = i;
        }
    const int margin = LEAST_MARGIN + (high - low) / 2;
    if (high - low + 2 * margin < stages->size / 2) {
        stage->low = int_max(low - margin, 0);
        stage->size = int_min(high + margin, stages->size) - stage->low;
    }
}

static Krylov *window_space(const Stages *stages, const Stage *stage, const Cancel *cancel)
{
    bool *kept = allocate((size_t)stages->size, sizeof *kept);
    memset(kept + stage->low, true, (size_t)stage->size);
    Network *window = network_part(stages->strider, kept, NULL);
    Dissection *dissection = dissection_new(window, INFINITY);
    double *law = vector_copy(stage->origin + stage->low, stage->size);
    vector_add(law, 1, stages->mass + stage->low, stage->size);
    Krylov *krylov = krylov_new(dissection, NULL, law, stage->horizon, cancel);
    free(law);
    dissection_free(dissection);
    network_free(window);
    free(kept);
    return krylov;
}

static bool reaches_a_wall(const Stages *stages, const Stage *stage, double strides)
{
    if (stage->size == stages->size)
        return false;
    const int wall = LEAST_MARGIN / 2, high = stage->low + stage->size;
    double *law = stages->spare;
    krylov_carry(stage->krylov, strides, law);
    return (stage->low > 0 && vector_size(law, wall) > FAINT) ||
           (high < stages->size && vector_size(law + stage->size - wall, wall) > FAINT);
}

static bool build_space(Stages *stages, Stage *stage, const Cancel *cancel)
{
    double kept = 0;
    for (Stage *other = stages_open(stages); other > stages->stage; other--) {
        kept += other->krylov ? (double)krylov_dimension(other->krylov) * other->size : 0;
        if (kept > KEPT_DOUBLES) {
            krylov_free(other->krylov);
            other->krylov = NULL;
        }
    }
    stage->krylov = stage->size < stages->size ? window_space(stages, stage, cancel)
                                               : krylov_new(stages->dissection, stages->mass,
                                                            stage->origin, stage->horizon, cancel);
    return stage->krylov;
}

bool stages_enter(Stages *stages, Stage *stage, double strides, const Cancel *cancel)
{
    memcpy(stages->excess, stage->origin, (size_t)stages->size * sizeof(double));
    if (stage->kind == STAGE_KRYLOV && strides > 0) {
        if (!stage->krylov && !build_space(stages, stage, cancel))
            return false;
        krylov_carry(stage->krylov, strides, stages->excess + stage->low);
        if (stage->size < stages->size)
            vector_add(stages->excess + stage->low, -1, stages->mass + stage->low, stage->size);
    }
    for (int i = 0; stage->kind == STAGE_STEPPED && i < strides && !cancelled(cancel); i++)
        move_on(stages, stages->strider);
    return !cancelled(cancel);
}

static double step_work(const Stages *stages)
{
    return (double)network_links(stages->strider) / stages->network->period + 3.0 * stages->size;
}

bool stages_can_cover(const Stages *stages, double steps)
{
    return stages->dissection || steps * step_work(stages) < WORK_OF_STEPPING;
}

/* Each returns the strides that the open stage can cover in its way, or 0. */
static double try_stepping(Stages *stages, Stage *stage)
{
    const double work = step_work(stages);
    const double strides =
        fmax(fmin(ceil(WORK_OF_A_FRAME / work), FIRST_STEPS), floor(stage->begin / 16));
    stage->kind = STAGE_STEPPED;
    if (stages->dissection && stage->begin + strides >= FIRST_STEPS)
        stages->horizon = floor((stage->begin + strides) / 8);
    return strides * work < stages->stepping_left ? strides : 0;
}

static double try_leaping(Stages *stages, Stage *stage, const Cancel *cancel)
{
    const double strides = fmin(stage->begin * stages->leap, LAST_STEP);
    stage->kind = STAGE_STILL;
    if (!krylov_stands_still(stages->dissection, stage->origin, strides, cancel)) {
        stages->leap = stages->leap > 1e10 ? sqrt(stages->leap) : 0;
        return 0;
    }
    stages->horizon = strides / 8;
    stages->leap = fmin(stages->leap * stages->leap, 1e128);
    return strides;
}

static double try_krylov(Stages *stages, Stage *stage, const Cancel *cancel)
{
    stage->kind = STAGE_KRYLOV;
    stage->horizon = stages->horizon;
    choose_window(stages, stage);
    if (!build_space(stages, stage, cancel))
        return 0;
    double reach = fmin(krylov_reach(stage->krylov), LAST_STEP);
    while (reach > 0 && reaches_a_wall(stages, stage, reach))
        reach = floor(0.8 * reach);
    if (reach >= KRYLOV_FULL_REACH * stage->horizon && krylov_dimension(stage->krylov) <= 2)
        stages->leap = 1e8;
    stages->horizon = floor(fmax(reach, stage->horizon) / 8);
    /* A law that goes round and round would use up the stages, a few turns in each. */
    if (!stages->network->reversible && reach < stage->begin / 16 &&
        stage->begin / 16 * step_work(stages) < stages->stepping_left)
        reach = stages->horizon = 0;
    if (reach == 0) {
        krylov_free(stage->krylov);
        stage->krylov = NULL;
    }
    return reach;
}

bool stages_advance(Stages *stages, const Cancel *cancel)
{
    if (stages->count == MOST_STAGES)
        return false;
    Stage *stage = stages_open(stages);
    double strides = 0;
    while (strides == 0 && stages->leap > 0 && !cancelled(cancel))
        strides = try_leaping(stages, stage, cancel);
    while (strides == 0 && stages->horizon >= 1 && !cancelled(cancel))
        strides = try_krylov(stages, stage, cancel);
    if (strides == 0 && !cancelled(cancel))
        strides = try_stepping(stages, stage);
    if (strides == 0 || !stages_enter(stages, stage, strides, cancel)) {
        krylov_free(stage->krylov);
        stage->krylov = NULL;
        return false;
    }
    if (stage->kind == STAGE_STEPPED)
        stages->stepping_left -= strides * step_work(stages);
    open_stage(stages, stage->begin + strides);
    return true;
}

#include "metastab/run/experiment.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "recorder.h"
#include "tally.h"

#include <stdlib.h>
#include <string.h>

/* As powers of two: the steps of all walkers up to which every one is visited, with and without
 * histograms; the fewest looks at a walker while its age doubles; the longest gap between looks. */
enum { FINE_VISITS = 13, COARSE_VISITS = 2, FEWEST_LOOKS = 3, LONGEST_GAP = 13 };
enum { TASKS_PER_THREAD = 16, VISITED_REPLICAS = 8192 };
#define LEAST_SHARED_STEPS 1e5 /* fewer are not worth waking a thread for */
#define PATIENCE 0.2           /* seconds before a call may be abandoned */

static int floor_log2(Count value)
{
    return 63 - __builtin_clzll(value | 1);
}

void experiment_init(Experiment *experiment, Ensemble *ensemble, Steps step, bool histograms)
{
    *experiment = (Experiment){.ensemble = ensemble, .step = step, .since = step};
    if (histograms)
        chart_init(&experiment->chart, &ensemble->chain.model);
    experiment->detailed = histograms;
}

void experiment_copy(Experiment *copy, const Experiment *experiment)
{
    *copy = *experiment;
    copy->ensemble = ensemble_copy(experiment->ensemble, 0, experiment->ensemble->walkers);
    memset(copy->tally, 0, sizeof copy->tally);
    copy->tally[0] = allocate(1, tally_bytes(experiment));
    for (int thread = 0; thread < MAX_THREADS; thread++)
        if (experiment->tally[thread])
            tally_add(experiment, copy->tally[0], experiment->tally[thread]);
}

void experiment_release(Experiment *experiment)
{
    ensemble_free(experiment->ensemble);
    for (int thread = 0; thread < MAX_THREADS; thread++)
        free(experiment->tally[thread]);
}

size_t experiment_bytes(const Experiment *experiment)
{
    return ensemble_bytes(experiment->ensemble) + tally_bytes(experiment);
}

Sighting experiment_sight(const Experiment *experiment, int walker, int replica)
{
    const Ensemble *ensemble = experiment->ensemble;
    Sighting sighting = {.state = ensemble_state(ensemble, walker, replica),
                         .level = ensemble_level(ensemble, walker, replica)};
    sighting.well = model_basin(&ensemble->chain.model, &sighting.state);
    return sighting;
}

/* The gap grows as the steps to the power 1/2, and from 16 on 3/4, so that a histogram goes on
 * sharpening while the cost of the visits fades. Costly steps are all visited. */
static Steps visit_gap(const Experiment *experiment, Steps age)
{
    const Ensemble *ensemble = experiment->ensemble;
    const int visited = floor_log2(
        steps_min((Count)ensemble->walkers * (Count)ensemble->replicas, VISITED_REPLICAS));
    const int steps =
        floor_log2(age) + visited - (experiment->detailed ? FINE_VISITS : COARSE_VISITS);
    const int root = int_max(steps / 2, (3 * steps - 9) / 4);
    const int longest =
        LONGEST_GAP + (experiment->detailed ? 0 : 2) + floor_log2((Count)ensemble->replicas / 4);
    const int gap = int_min(root, longest) - floor_log2(ensemble->chain.cost);
    return (Steps)1 << int_max(int_min(gap, floor_log2(age) - FEWEST_LOOKS), 0);
}

static void advance_block(Experiment *experiment, int block, Steps end, Tally *tally)
{
    Ensemble *ensemble = experiment->ensemble;
    const int first = block * ensemble->width;
    const int last = int_min(first + ensemble->width, ensemble->walkers);
    Recorder *recorder = first < RECORDED_WALKERS ? experiment->recorder : NULL;
    /* The blocks of a large ensemble take turns to be visited. */
    const Steps turns =
        (Steps)int_clamp((int)((int64_t)ensemble->walkers * ensemble->replicas / VISITED_REPLICAS),
                         1, ensemble->blocks);
    Events events = {0};
    for (Steps step = experiment->step; step < end;) {
        const Steps age = step - experiment->since, gap = visit_gap(experiment, age);
        const Steps visit = step + gap - (age & (gap - 1));
        const Steps look = recorder ? recorder_next_look(recorder, experiment, first, step) : end;
        const Steps stop = steps_min(end, steps_min(visit, look));
        ensemble_step(ensemble, block, step, stop, &events, block ? NULL : experiment->last_step);
        step = stop;
        const bool its_turn = step == visit && (age / gap + (Steps)block) % turns == 0;
        for (int walker = first; walker < last && its_turn; walker++)
            tally_visit(tally, experiment, walker, gap);
        if (recorder && step == look)
            recorder_look(recorder, experiment, first, last, step);
    }
    tally->totals.moves += events.moves;
    tally->totals.changes += events.changes;
    tally->totals.switches += events.switches;
    tally->totals.round_trips += events.round_trips;
}

typedef struct {
    Experiment *const *experiments;
    const Steps *steps;
    int parts[MAX_CHAINS];
    const Cancel *abandon;
    Seconds patient_until;
} Batch;

static void advance_part(void *context, int task, int thread)
{
    const Batch *batch = context;
    int index = 0;
    while (task >= batch->parts[index])
        task -= batch->parts[index++];
    Experiment *experiment = batch->experiments[index];
    if (!experiment->tally[thread])
        experiment->tally[thread] = allocate(1, tally_bytes(experiment));
    const int64_t blocks = experiment->ensemble->blocks, parts = batch->parts[index];
    for (int64_t block = blocks * task / parts; block < blocks * (task + 1) / parts; block++) {
        if (cancelled(batch->abandon) && clock_now() > batch->patient_until)
            return;
        advance_block(experiment, (int)block, experiment->step + batch->steps[index],
                      experiment->tally[thread]);
    }
}

void experiments_advance(Experiment *const *experiments, const Steps *steps, int count, Pool *pool,
                         const Cancel *abandon)
{
    Batch batch = {experiments, steps, {0}, abandon, clock_now() + PATIENCE};
    int tasks = 0;
    double load = 0;
    for (int i = 0; i < count; i++) {
        const int most = steps[i] ? TASKS_PER_THREAD * pool_threads(pool) : 0;
        const Ensemble *ensemble = experiments[i]->ensemble;
        load += (double)steps[i] * ensemble->blocks * (ensemble->width + 8) *
                (double)ensemble->chain.cost;
        tasks += batch.parts[i] = int_min(ensemble->blocks, most);
    }
    pool_run(load < LEAST_SHARED_STEPS ? NULL : pool, tasks, advance_part, &batch);
    for (int i = 0; i < count; i++)
        experiments[i]->step += steps[i];
}

Steps batch_resize(Steps size, Seconds took, Seconds wanted, double walkers)
{
    /* Short batches of many walkers would spend their time fetching each block from memory. */
    wanted *= 1 + walkers / 1e5;
    const double ideal = fmin(ceil((double)size * fmin(wanted / fmax(took, 1e-9), 4)), 1e12);
    /* Whole multiples of the buffer of draws waste none of it. */
    return ideal > 1024 ? (Steps)ideal & ~(Steps)63 : (Steps)fmax(ideal, 1);
}

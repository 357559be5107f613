#include "metastab/run/run.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "correlator.h"
#include "tally.h"
#include "thinning.h"

#include <stdlib.h>
#include <string.h>

enum { TASKS_PER_THREAD = 16, STAGGERED_VISITS = 256 };
#define LEAST_SHARED_STEPS 1e5 /* fewer are not worth waking a thread for */
#define PATIENCE 0.2           /* seconds before a call may be abandoned */

void experiment_init(Experiment *experiment, Ensemble *ensemble, Steps step, bool histograms)
{
    *experiment = (Experiment){.ensemble = ensemble,
                               .step = step,
                               .since = step,
                               .scale = order_scale_of(&ensemble->chain.model),
                               .pair_gap = 1,
                               .ledger = ledger_new(ensemble)};
    experiment->correlator =
        correlator_new(ensemble->walkers, experiment->ledger->shape.coordinates);
    if (histograms)
        chart_init(&experiment->chart, &ensemble->chain.model);
}

void experiment_copy(Experiment *copy, const Experiment *experiment)
{
    *copy = *experiment;
    copy->ensemble = ensemble_copy(experiment->ensemble, 0, experiment->ensemble->walkers);
    copy->ledger = ledger_copy(experiment->ledger);
    copy->correlator = correlator_copy(experiment->correlator);
    memset(copy->tally, 0, sizeof copy->tally);
    copy->tally[0] = tally_new(experiment);
    for (int thread = 0; thread < MAX_THREADS; thread++)
        if (experiment->tally[thread])
            tally_add(experiment, copy->tally[0], experiment->tally[thread]);
}

void experiment_release(Experiment *experiment)
{
    ensemble_free(experiment->ensemble);
    ledger_free(experiment->ledger);
    free(experiment->correlator);
    for (int thread = 0; thread < MAX_THREADS; thread++)
        tally_free(experiment->tally[thread]);
}

size_t experiment_bytes(const Experiment *experiment)
{
    return ensemble_bytes(experiment->ensemble) + tally_bytes(experiment) +
           ledger_bytes(experiment->ledger) + correlator_bytes(experiment->correlator);
}

Probability experiment_home_share(const Experiment *experiment, int walkers)
{
    const Ensemble *ensemble = experiment->ensemble;
    const Model *model = &ensemble->chain.model;
    double at_home = 0;
    for (int walker = 0; walker < walkers; walker++) {
        const State state = ensemble_state(ensemble, walker, ensemble->replicas - 1);
        at_home += model->type->is_home(model, &state);
    }
    return at_home / walkers;
}

Sighting experiment_sight(const Experiment *experiment, int walker, int replica)
{
    const Ensemble *ensemble = experiment->ensemble;
    Sighting sighting = {.state = ensemble_state(ensemble, walker, replica),
                         .level = ensemble_level(ensemble, walker, replica)};
    sighting.well = model_basin(&ensemble->chain.model, &sighting.state);
    return sighting;
}

/* A block on its way to `end`, with the next step at which each kind of look is due. */
typedef struct {
    Experiment *experiment;
    Tally *tally;
    int block;
    Steps end, visit, pairs, follow, lead;
} Round;

/* The first step after this one whose age is `phase` past a multiple of `gap`, a power of two. */
static Steps next_on_grid(const Experiment *experiment, Steps step, Steps gap, Steps phase)
{
    return step + gap - ((step - experiment->since - phase) & (gap - 1));
}

static void follow_block(const Experiment *experiment, int block)
{
    const Ensemble *ensemble = experiment->ensemble;
    Census census;
    census_take(&census, ensemble, block, false, (CensusSums){0});
    for (uint32_t lanes = census.counted; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        correlator_add(experiment->correlator, block * ensemble->width + lane, &census, lane);
    }
}

static Steps look(void *context, Steps step)
{
    Round *round = context;
    Experiment *experiment = round->experiment;
    const Steps age = step - experiment->since;
    if (step == round->visit) {
        tally_visit(round->tally, experiment, round->block, age);
        round->visit += experiment->ledger->gap;
    }
    /* A pair is tried by the steps that follow, so the last state has no say. */
    if (step == round->pairs) {
        if (step < round->end && age + 1 >= (Steps)chain_cycle(&experiment->ensemble->chain))
            tally_pairs(round->tally, experiment, round->block, age, experiment->pair_gap);
        round->pairs += experiment->pair_gap;
    }
    if (step == round->follow) {
        follow_block(experiment, round->block);
        round->follow += (Steps)1 << experiment->correlator->stride_bits;
    }
    if (step == round->lead) {
        const Follower *follower = &experiment->follower;
        follower->look(follower->context, experiment, step);
        round->lead = follower->next_look(follower->context, step);
    }
    return steps_min(steps_min(round->visit, round->pairs), steps_min(round->follow, round->lead));
}

/* While visits are few, blocks take theirs at different steps of the gap, by the golden ratio.
 * Together they then see a drift as if every step were counted. */
static Steps visit_phase(const Experiment *experiment, int block)
{
    const Ledger *ledger = experiment->ledger;
    const bool few =
        ledger->slice_steps * (Steps)ledger->most_slices < STAGGERED_VISITS * ledger->gap;
    return few ? (Steps)(uint32_t)(0x9E3779B9U * (uint32_t)block) * ledger->gap >> 32 : 0;
}

static void advance_block(Experiment *experiment, int block, Steps end, Tally *tally)
{
    Ensemble *ensemble = experiment->ensemble;
    const Steps step = experiment->step, stride = (Steps)1 << experiment->correlator->stride_bits;
    const bool followed = block * ensemble->width < FOLLOWED_WALKERS && !experiment->identity;
    Round round = {.experiment = experiment,
                   .tally = tally,
                   .block = block,
                   .end = end,
                   .visit = next_on_grid(experiment, step, experiment->ledger->gap,
                                         visit_phase(experiment, block)),
                   .pairs = ensemble->chain.ladder.count > 1
                                ? next_on_grid(experiment, step - 1, experiment->pair_gap, 0)
                                : NEVER,
                   .follow = followed ? next_on_grid(experiment, step, stride, 0) : NEVER,
                   .lead = block == 0 && experiment->follower.context
                               ? experiment->follower.next_look(experiment->follower.context, step)
                               : NEVER};
    ensemble_step_observed(ensemble, block, step, end, &tally->events,
                           block ? NULL : experiment->last_step,
                           (Observer){look(&round, step), look, &round});
}

typedef struct {
    Experiment *const *experiments;
    Steps end[MAX_CHAINS];
    int parts[MAX_CHAINS];
    const Cancel *abandon;
    Seconds patient_until;
} Stretch;

static bool is_abandoned(const Stretch *stretch)
{
    return cancelled(stretch->abandon) && clock_now() > stretch->patient_until;
}

static void advance_part(void *context, int task, int thread)
{
    const Stretch *stretch = context;
    int index = 0;
    while (task >= stretch->parts[index])
        task -= stretch->parts[index++];
    Experiment *experiment = stretch->experiments[index];
    if (!experiment->tally[thread])
        experiment->tally[thread] = tally_new(experiment);
    const int64_t blocks = experiment->ensemble->blocks, parts = stretch->parts[index];
    for (int64_t block = blocks * task / parts;
         block < blocks * (task + 1) / parts && !is_abandoned(stretch); block++)
        advance_block(experiment, (int)block, stretch->end[index], experiment->tally[thread]);
}

static Steps next_settling(const Experiment *experiment)
{
    return experiment->since +
           ledger_next_settling(experiment->ledger, experiment->step - experiment->since);
}

static void arrive(Experiment *experiment, Steps step, int threads)
{
    for (int thread = 0; thread < threads; thread++)
        if (experiment->tally[thread])
            ledger_take(experiment->ledger, experiment->tally[thread]->postings);
    const bool due = step == next_settling(experiment);
    experiment->step = step;
    if (due && ledger_settle(experiment->ledger, step - experiment->since))
        thinning_review(experiment, step - experiment->since);
}

/* Takes each experiment to its goal or its ledger's next settling. True if all have arrived. */
static bool advance_stretch(Stretch *stretch, const Steps *goal, int count, Pool *pool)
{
    int tasks = 0;
    double load = 0;
    bool arrived = true;
    for (int i = 0; i < count; i++) {
        const Experiment *experiment = stretch->experiments[i];
        const Ensemble *ensemble = experiment->ensemble;
        stretch->end[i] = steps_min(goal[i], next_settling(experiment));
        const Steps steps = stretch->end[i] - experiment->step;
        load +=
            (double)steps * ensemble->blocks * (ensemble->width + 8) * (double)ensemble->chain.cost;
        tasks += stretch->parts[i] =
            steps ? int_min(ensemble->blocks, TASKS_PER_THREAD * pool_threads(pool)) : 0;
        arrived &= stretch->end[i] == goal[i];
    }
    pool_run(load < LEAST_SHARED_STEPS ? NULL : pool, tasks, advance_part, stretch);
    for (int i = 0; i < count; i++)
        arrive(stretch->experiments[i], stretch->end[i], pool_threads(pool));
    return arrived;
}

void experiments_advance(Experiment *const *experiments, const Steps *steps, int count, Pool *pool,
                         const Cancel *abandon)
{
    Stretch stretch = {experiments, {0}, {0}, abandon, clock_now() + PATIENCE};
    Steps goal[MAX_CHAINS];
    for (int i = 0; i < count; i++)
        goal[i] = experiments[i]->step + steps[i];
    for (bool arrived = false; !arrived;)
        arrived = advance_stretch(&stretch, goal, count, pool);
}

Steps batch_resize(Steps size, Seconds took, Seconds wanted, double walkers)
{
    /* Short batches of many walkers would spend their time fetching each block from memory. */
    wanted *= 1 + walkers / 1e5;
    const double ideal = fmin(ceil((double)size * fmin(wanted / fmax(took, 1e-9), 4)), 1e12);
    /* Whole multiples of the buffer of draws waste none of it. */
    return ideal > 1024 ? (Steps)ideal & ~(Steps)63 : (Steps)fmax(ideal, 1);
}

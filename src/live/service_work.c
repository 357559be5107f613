/* What a lab does with its requests, whether live or offline. */
#include "metastab/base/numbers.h"

#include "service_state.h"

#include <unistd.h>

#define BATCH_SECONDS 0.014
#define FIRST_BATCH_STEPS 2e5

void lab_publish(Lab *lab)
{
    Buffer *buffer = lab->drawn;
    Snapshot *snapshot = &buffer->snapshot;
    const Bench *bench = &lab->bench;
    snapshot->revision = bench->revision;
    snapshot->serial = ++lab->serial;
    snapshot->paused = lab->pace_now.paused;
    snapshot->seeking = lab->search.active;
    snapshot->work = bench->work;
    snapshot->work_rate = lab->work_rate;
    snapshot->chain_count = bench->count;
    const bool may_lag = lab->mode == LAB_LIVE && !snapshot->paused;
    for (int i = 0; i < bench->count; i++) {
        station_publish(bench->station[i], &snapshot->chain[i], &buffer->target_stamp[i], may_lag);
        snapshot->chain[i].work_per_step = bench_step_price(bench, i);
    }

    pthread_mutex_lock(&lab->lock);
    lab->drawn = lab->ready;
    lab->ready = buffer;
    lab->fresh = lab->fresh || write(lab->wake_pipe[1], "", 1) == 1;
    pthread_mutex_unlock(&lab->lock);
}

typedef struct {
    Lab *lab;
    Station *station;
} PilotView;

static void show_pilot(const Chain *chain, void *context)
{
    const PilotView *view = context;
    ensemble_set_ladder(view->station->experiment.ensemble, chain);
    lab_publish(view->lab);
}

bool lab_finish_chains(Lab *lab)
{
    for (int i = 0; i < lab->bench.count; i++) {
        PilotView view = {lab, lab->bench.station[i]};
        const BuildWatch watch = {&lab->outdated, lab->mode == LAB_LIVE ? show_pilot : NULL, &view,
                                  lab->pool};
        if (view.station->unfinished && !station_finish(view.station, &watch))
            return false;
    }
    return true;
}

static void pause_after_search(Lab *lab)
{
    pthread_mutex_lock(&lab->lock);
    if (!lab->requests.seek_changed)
        lab->pace.paused = true;
    pthread_mutex_unlock(&lab->lock);
    lab->pace_now.paused = true;
}

/* Half of what the walkers leave, since a state is copied out of the history to be restored. */
static double undo_room(double walker_bytes)
{
    return fmin((MAX_MEMORY_BYTES - walker_bytes) / 2, LAB_UNDO_BYTES);
}

static void follow_plan(Lab *lab, const Plan *plan, bool recalled)
{
    Bench *bench = &lab->bench;
    if (plan->revision != bench->revision) {
        const Bench *kept = recalled ? history_find(&lab->history, plan->revision) : NULL;
        Bench restored = kept ? bench_copy(kept) : (Bench){0};
        history_keep(&lab->history, bench,
                     undo_room(fmax(plan_memory(plan), (double)bench_bytes(bench))));
        if (restored.count > 0) {
            bench_release(bench);
            *bench = restored;
        }
    }
    if (recalled) {
        bench->restarts = plan->restarts;
        bench->placements = plan->placements;
    }
    const int sought = lab->search.chain;
    const bool seeking =
        lab->search.active && sought < plan->chain_count && lab_check(plan, true, &(Error){0});
    if (lab->search.active && !seeking)
        pause_after_search(lab);
    search_end(&lab->search);
    bench_apply(bench, plan);
    lab->batch = (Steps)(FIRST_BATCH_STEPS / fmax(bench_load(bench), 16)) + 1;
    if (seeking)
        search_begin(&lab->search, sought);
}

static void step_once(Lab *lab, int chain)
{
    Bench *bench = &lab->bench;
    Station *station = bench->station[chain];
    const Steps before = station->experiment.step;
    station->crossing.count = 0;
    bench_close_columns(bench, 1);
    while (station->experiment.step == before && lab_finish_chains(lab)) {
        station->experiment.last_step = &station->last_step;
        bench_advance(bench, bench_work_for_step(bench, chain), lab->pool, &lab->outdated);
        station->experiment.last_step = NULL;
    }
    bench_close_columns(bench, 1);
}

bool lab_take_requests(Lab *lab)
{
    pthread_mutex_lock(&lab->lock);
    const bool any = lab->has_news;
    Requests requests;
    if (any) {
        requests = lab->requests;
        lab->requests = (Requests){0};
        lab->pace_now = lab->pace;
        lab->has_news = false;
        lab->outdated = lab->closing;
    }
    pthread_mutex_unlock(&lab->lock);
    if (!any)
        return false;

    if (requests.recall)
        follow_plan(lab, &requests.recalled, true);
    if (requests.submit)
        follow_plan(lab, &requests.submitted, false);
    for (int i = 0; i < requests.single_steps && requests.step_chain < lab->bench.count; i++)
        step_once(lab, requests.step_chain);
    if (requests.seek_changed)
        search_end(&lab->search);
    if (requests.seek_changed && requests.seek_chain != NO_CHAIN &&
        requests.seek_chain < lab->bench.count) {
        history_keep(&lab->history, NULL,
                     undo_room(SEARCH_COPIES * (double)bench_bytes(&lab->bench)));
        search_begin(&lab->search, requests.seek_chain);
    }
    return true;
}

Steps lab_advance(Lab *lab, Steps work)
{
    const Seconds start = clock_now();
    const bool seeking = lab->search.active;
    for (int i = 0; i < lab->bench.count; i++)
        lab->bench.station[i]->crossing.count = 0;
    work = steps_min(work, lab->batch);
    work = seeking ? search_advance(&lab->search, &lab->bench, work, lab->pool, &lab->outdated)
                   : bench_advance(&lab->bench, work, lab->pool, &lab->outdated);
    if (work == lab->batch)
        lab->batch = batch_resize(work, clock_now() - start, BATCH_SECONDS,
                                  bench_steps_per_work(&lab->bench));
    if (seeking && !lab->search.active) {
        pause_after_search(lab);
        bench_close_columns(&lab->bench, 1);
    }
    return work;
}

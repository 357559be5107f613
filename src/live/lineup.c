/* Stepping a scene's chains at equal work. */
#include "lineup.h"

#include "metastab/base/numbers.h"

Bench bench_copy(const Bench *bench)
{
    Bench copy = *bench;
    for (int i = 0; i < bench->count; i++)
        copy.station[i] = station_copy(bench->station[i]);
    return copy;
}

void bench_release(Bench *bench)
{
    for (int i = 0; i < bench->count; i++)
        station_free(bench->station[i]);
    bench->count = 0;
}

size_t bench_bytes(const Bench *bench)
{
    size_t bytes = 0;
    for (int i = 0; i < bench->count; i++)
        bytes += station_bytes(bench->station[i]);
    return bytes;
}

/* The unit of work is a step of the cheapest chain. */
static double work_unit(const Bench *bench)
{
    double unit = INFINITY;
    for (int i = 0; i < bench->count; i++)
        unit = fmin(unit, chain_step_cost(station_chain(bench->station[i])));
    return unit;
}

double bench_step_price(const Bench *bench, int chain)
{
    return chain_step_cost(station_chain(bench->station[chain])) / work_unit(bench);
}

Steps bench_advance(Bench *bench, Steps work, Pool *pool, const Cancel *abandon)
{
    Experiment *experiments[MAX_CHAINS] = {0};
    Steps steps[MAX_CHAINS] = {0};
    for (int i = 0; i < bench->count; i++)
        work = steps_min(work, ramp_work_left(bench->station[i]));
    for (int i = 0; i < bench->count; i++) {
        Station *station = bench->station[i];
        const double price = bench_step_price(bench, i), funds = station->credit + (double)work;
        steps[i] = (Steps)(funds / price + 1e-9);
        station->credit = fmax(funds - (double)steps[i] * price, 0);
        station->last_step.kind = STEP_NONE;
        if (camera_may_blur(&station->recorder.camera, station->recorder.look_gap))
            rewind_keep(&station->rewind, &station->experiment);
        else
            rewind_forget(&station->rewind);
        experiments[i] = &station->experiment;
    }
    experiments_advance(experiments, steps, bench->count, pool, abandon);
    bench->work += work;
    for (int i = 0; i < bench->count; i++)
        ramp_advance(bench->station[i], work);
    return work;
}

Steps bench_work_for_step(const Bench *bench, int chain)
{
    return (Steps)fmax(ceil(bench_step_price(bench, chain) - bench->station[chain]->credit), 1);
}

void bench_close_columns(Bench *bench, Steps work)
{
    for (int i = 0; i < bench->count; i++) {
        Station *station = bench->station[i];
        recorder_close_column(&station->recorder, &station->experiment);
        rewind_review(&station->rewind, &station->recorder.camera);
        recorder_expect(&station->recorder, station_chain(station),
                        (Steps)((double)work / bench_step_price(bench, i)));
    }
}

double bench_load(const Bench *bench)
{
    double walkers = 0;
    for (int i = 0; i < bench->count; i++)
        walkers += bench->station[i]->plan.spec.walkers;
    return walkers * work_unit(bench);
}

double bench_steps_per_work(const Bench *bench)
{
    double steps = 0;
    for (int i = 0; i < bench->count; i++)
        steps += bench->station[i]->plan.spec.walkers / bench_step_price(bench, i);
    return steps;
}

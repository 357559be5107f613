/* `metastab run`: simulate, and summarise. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include "progress.h"
#include "report.h"
#include "run_fields.h"
#include "run_tables.h"

#include <stdlib.h>

enum { MAX_TRAJECTORY_ROWS = 2000000 };
#define BATCH_SECONDS 0.05

typedef struct {
    Steps steps, every; /* `every` is 0 without a trajectory */
    bool until_escape;
} Run;

static bool read_run(Run *run, const Spec *spec, const Options *options, Error *error)
{
    const char *const *given = options->given, *escape = "escape";
    *run = (Run){.until_escape = given[OPTION_UNTIL] || given[OPTION_ESCAPES]};
    run->steps = run->until_escape ? 1000000000 : 1000000;
    if ((given[OPTION_UNTIL] &&
         text_choose(given[OPTION_UNTIL], &escape, 1, "--until", error) < 0) ||
        !options_count(options, OPTION_STEPS, &run->steps, error) ||
        !options_count(options, OPTION_TRAJECTORY, &run->every, error))
        return false;
    if (!given[OPTION_TRAJECTORY])
        return true;
    if (run->every == 0)
        return error_refuse(error, "--trajectory: give the steps between rows, 1 or more");
    /* How long the walkers stay in S is found only by running them. */
    const Steps times = run->until_escape ? 1 : run->steps / run->every + 1;
    const double rows =
        (double)times * spec->walkers * (spec->scheme == SCHEME_SWAPPING ? spec->ladder.levels : 1);
    return rows <= MAX_TRAJECTORY_ROWS ||
           error_refuse(error, "--trajectory: that is %.3g rows, and the limit is %d; thin it more",
                        rows, MAX_TRAJECTORY_ROWS);
}

/* Without `lifetimes`, no walker stops. */
static bool walk(Experiment *experiment, const Run *run, Lifetime *lifetimes, json_t *trajectory,
                 Pool *pool, const Cancel *cancel, Error *error)
{
    const Ensemble *ensemble = experiment->ensemble;
    const double walkers = ensemble->walkers;
    for (Steps batch = 16, review = lifetimes ? 0 : NEVER; !cancelled(cancel);) {
        const Steps step = experiment->step;
        if (trajectory && step % run->every == 0 &&
            trajectory_extend(trajectory, experiment) > MAX_TRAJECTORY_ROWS)
            return error_refuse(error, "--trajectory: the limit of %d rows is passed; thin it more",
                                MAX_TRAJECTORY_ROWS);
        if (lifetimes && (step == review || step == run->steps))
            review = step + experiment_drop_escaped(experiment, lifetimes, step == run->steps);
        if (step == run->steps || ensemble->walkers == 0)
            return true;
        Steps steps = steps_min(batch, steps_min(run->steps, review) - step);
        if (trajectory)
            steps = steps_min(steps, run->every - step % run->every);
        const Seconds start = clock_now();
        experiments_advance(&experiment, &steps, 1, pool, cancel);
        if (steps == batch)
            batch = batch_resize(batch, clock_now() - start, BATCH_SECONDS, ensemble->walkers);
        progress_show(
            fmax(1 - ensemble->walkers / walkers, (double)experiment->step / (double)run->steps));
    }
    return error_fail(error, "interrupted");
}

static void report(json_t *result, const Experiment *experiment, const Lifetime *lifetimes,
                   const Options *options)
{
    const int walkers = experiment->ensemble->chain.spec.walkers;
    if (!lifetimes) {
        report_run(result, experiment);
    } else {
        Survival survival;
        survival_summarise(&survival, lifetimes, walkers);
        report_escapes(result, experiment, &survival);
        if (options->given[OPTION_ESCAPES] && survival.watched > 0)
            json_object_set_new(result, "escapes", escapes_table(lifetimes, walkers));
    }
    if (options->given[OPTION_HISTOGRAM])
        json_object_set_new(result, "histogram", histogram_table(experiment));
}

static bool run_chain(const Chain *chain, const Run *run, const Options *options, Pool *pool,
                      const Cancel *cancel, json_t *result, Error *error)
{
    const int walkers = chain->spec.walkers;
    Experiment experiment;
    experiment_init(&experiment, ensemble_new(chain, walkers, 0), 0,
                    options->given[OPTION_HISTOGRAM]);
    experiment.planned = run->steps ? run->steps : 1;
    Lifetime *lifetimes = NULL;
    if (run->until_escape) {
        lifetimes = allocate((size_t)walkers, sizeof *lifetimes);
        experiment.identity = allocate((size_t)walkers, sizeof *experiment.identity);
        for (int walker = 0; walker < walkers; walker++)
            experiment.identity[walker] = walker;
    } else {
        ensemble_end_watch(experiment.ensemble);
    }
    json_t *trajectory = run->every ? json_object() : NULL;
    const bool finished = walk(&experiment, run, lifetimes, trajectory, pool, cancel, error);
    if (finished) {
        result_set_count(result, "walkers", (Count)walkers);
        result_set_count(result, "steps", run->steps);
        report(result, &experiment, lifetimes, options);
        if (json_object_size(trajectory) > 0)
            json_object_set(result, "trajectory", trajectory);
    }
    json_decref(trajectory);
    free(lifetimes);
    free(experiment.identity);
    experiment_release(&experiment);
    return finished;
}

bool measure_run(const Spec *spec, const Options *options, const Cancel *cancel, json_t *result,
                 Error *error)
{
    Run run;
    if (!read_run(&run, spec, options, error))
        return false;
    if (!result)
        return true;
    Pool *pool = pool_new(options->threads);
    Chain chain;
    const bool finished = chain_build(&chain, spec, &(BuildWatch){.cancel = cancel, .pool = pool})
                              ? run_chain(&chain, &run, options, pool, cancel, result, error)
                              : error_fail(error, "interrupted");
    pool_free(pool);
    return finished;
}

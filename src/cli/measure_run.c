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
} RunOptions;

static bool read_run(RunOptions *asked, const Spec *spec, const Options *options, Error *error)
{
    const char *const *given = options->given, *escape = "escape";
    *asked = (RunOptions){.until_escape = given[OPTION_UNTIL] || given[OPTION_ESCAPES]};
    asked->steps = asked->until_escape ? 1000000000 : 1000000;
    if ((given[OPTION_UNTIL] &&
         text_choose(given[OPTION_UNTIL], &escape, 1, "--until", error) < 0) ||
        !options_count(options, OPTION_STEPS, &asked->steps, error) ||
        !options_count(options, OPTION_TRAJECTORY, &asked->every, error))
        return false;
    if (!given[OPTION_TRAJECTORY])
        return true;
    if (asked->every == 0)
        return error_refuse(error, "--trajectory: give the steps between rows, 1 or more");
    /* How long the walkers stay in S is found only by running them. */
    const Steps times = asked->until_escape ? 1 : asked->steps / asked->every + 1;
    const double rows =
        (double)times * spec->walkers * (spec->scheme == SCHEME_SWAPPING ? spec->ladder.levels : 1);
    return rows <= MAX_TRAJECTORY_ROWS ||
           error_refuse(error, "--trajectory: that is %.3g rows, and the limit is %d; thin it more",
                        rows, MAX_TRAJECTORY_ROWS);
}

/* Without `lifetimes`, no walker stops. */
static bool walk(Run *run, const RunOptions *asked, Lifetime *lifetimes, json_t *trajectory,
                 Pool *pool, const Cancel *cancel, Error *error)
{
    const Ensemble *ensemble = run->ensemble;
    const double walkers = ensemble->walkers;
    for (Steps batch = 16, review = lifetimes ? 0 : NEVER; !cancelled(cancel);) {
        const Steps step = run->step;
        if (trajectory && step % asked->every == 0 &&
            trajectory_extend(trajectory, run) > MAX_TRAJECTORY_ROWS)
            return error_refuse(error, "--trajectory: the limit of %d rows is passed; thin it more",
                                MAX_TRAJECTORY_ROWS);
        if (lifetimes && (step == review || step == asked->steps))
            review = step + run_drop_escaped(run, lifetimes, step == asked->steps);
        if (step == asked->steps || ensemble->walkers == 0)
            return true;
        Steps steps = steps_min(batch, steps_min(asked->steps, review) - step);
        if (trajectory)
            steps = steps_min(steps, asked->every - step % asked->every);
        const Seconds start = clock_now();
        runs_advance(&run, &steps, 1, pool, cancel);
        if (steps == batch)
            batch = batch_resize(batch, clock_now() - start, BATCH_SECONDS, ensemble->walkers);
        progress_show(
            fmax(1 - ensemble->walkers / walkers, (double)run->step / (double)asked->steps));
    }
    return error_fail(error, "interrupted");
}

static void report(json_t *result, const Run *run, const Lifetime *lifetimes,
                   const Options *options)
{
    const int walkers = run->ensemble->chain.spec.walkers;
    if (!lifetimes) {
        report_run(result, run);
    } else {
        Survival survival;
        survival_summarise(&survival, lifetimes, walkers);
        report_escapes(result, run, &survival);
        if (options->given[OPTION_ESCAPES] && survival.watched > 0)
            json_object_set_new(result, "escapes", escapes_table(lifetimes, walkers));
    }
    if (options->given[OPTION_HISTOGRAM])
        json_object_set_new(result, "histogram", histogram_table(run));
}

static bool run_chain(const Chain *chain, const RunOptions *asked, const Options *options,
                      Pool *pool, const Cancel *cancel, json_t *result, Error *error)
{
    const int walkers = chain->spec.walkers;
    Run run;
    run_init(&run, ensemble_new(chain, walkers, 0), 0, options->given[OPTION_HISTOGRAM]);
    run.planned = asked->steps ? asked->steps : 1;
    Lifetime *lifetimes = NULL;
    if (asked->until_escape) {
        lifetimes = allocate((size_t)walkers, sizeof *lifetimes);
        run.identity = allocate((size_t)walkers, sizeof *run.identity);
        for (int walker = 0; walker < walkers; walker++)
            run.identity[walker] = walker;
    } else {
        ensemble_end_watch(run.ensemble);
    }
    json_t *trajectory = asked->every ? json_object() : NULL;
    const bool finished = walk(&run, asked, lifetimes, trajectory, pool, cancel, error);
    if (finished) {
        result_set_count(result, "walkers", (Count)walkers);
        result_set_count(result, "steps", asked->steps);
        report(result, &run, lifetimes, options);
        if (json_object_size(trajectory) > 0)
            json_object_set(result, "trajectory", trajectory);
    }
    json_decref(trajectory);
    free(lifetimes);
    free(run.identity);
    run_release(&run);
    return finished;
}

bool measure_run(const Spec *spec, const Options *options, const Cancel *cancel, json_t *result,
                 Error *error)
{
    RunOptions asked;
    if (!read_run(&asked, spec, options, error))
        return false;
    if (!result)
        return true;
    Pool *pool = pool_new(options->threads);
    Chain chain;
    const bool finished = chain_build(&chain, spec, &(BuildWatch){.cancel = cancel, .pool = pool})
                              ? run_chain(&chain, &asked, options, pool, cancel, result, error)
                              : error_fail(error, "interrupted");
    pool_free(pool);
    return finished;
}

/* `metastab run`: simulate, and summarise. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/base/text.h"
#include "metastab/run/verdict.h"

#include "progress.h"
#include "report.h"
#include "run_tables.h"

#include <stdlib.h>

enum { MAX_TRAJECTORY_ROWS = 2000000 };
#define BATCH_SECONDS 0.05
#define START_OUTSIDE "the start is outside S, so the quantities of S are undefined"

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
    if (!given[OPTION_TRAJECTORY] + !given[OPTION_HISTOGRAM] + !run->until_escape < 2)
        return error_refuse(error, "choose one of --trajectory, --histogram and --until escape; "
                                   "the same seed gives the same walk each time");
    if (!given[OPTION_TRAJECTORY])
        return true;
    if (run->every == 0)
        return error_refuse(error, "--trajectory: give the steps between rows, 1 or more");
    const Steps times = run->steps / run->every + 1;
    const double rows =
        (double)times * spec->walkers * (spec->scheme == SCHEME_SWAPPING ? spec->ladder.levels : 1);
    return rows <= MAX_TRAJECTORY_ROWS ||
           error_refuse(error, "--trajectory: that is %.3g rows, and the limit is %d; thin it more",
                        rows, MAX_TRAJECTORY_ROWS);
}

static void set_count(json_t *result, const char *field, Count count)
{
    json_object_set_new(result, field, json_integer((json_int_t)count));
}

static void report_levels(json_t *result, const Chain *chain, const Totals *totals)
{
    const Ladder *ladder = &chain->ladder;
    double visits = 0;
    for (int i = 0; i < ladder->count; i++)
        visits += (double)totals->level_visits[i];
    for (int i = 0; i < ladder->count; i++) {
        table_add(result, "level_share", result_number((double)totals->level_visits[i] / visits));
        if (ladder->count > 1)
            table_add(result, "level_t", json_real(ladder->level[i].t));
        if (chain->spec.scheme == SCHEME_TEMPERING)
            table_add(result, "level_log_weight",
                      json_real(ladder->log_weight[i] - ladder->log_weight[0]));
        if (i + 1 < ladder->count)
            table_add(result, "pair_acceptance", result_number(totals_pair_acceptance(totals, i)));
    }
}

static void report_wells(json_t *result, const Experiment *experiment, const Totals *totals)
{
    static const char *const verdicts[] = {"too early", "stuck", "mixing", "mixed"};
    const Ensemble *ensemble = experiment->ensemble;
    const Model *model = &ensemble->chain.model;
    Probability mass[MAX_WELLS];
    well_masses(model, mass);
    for (int well = 0; well < model->well_count; well++) {
        table_add(result, "wells", json_string(model->wells[well].name));
        table_add(result, "well_share",
                  result_number((double)totals->well_visits[well] / (double)totals->cold_visits));
        table_add(result, "well_mass_exact", result_number(mass[well]));
    }
    const char *unseen = "no visit to the cold level was counted";
    result_set(result, "home_share",
               model->starts_home ? (double)totals->home_visits / (double)totals->cold_visits : NAN,
               model->starts_home ? unseen : START_OUTSIDE);
    result_set(result, "well_error", well_error(model, totals, mass),
               totals->cold_visits ? "the masses are out of reach" : unseen);
    const Verdict verdict = verdict_of(model, totals, mass, ensemble->walkers, experiment->step);
    json_object_set_new(result, "verdict", json_string(verdicts[verdict]));
}

static void report_run(json_t *result, const Experiment *experiment)
{
    const Ensemble *ensemble = experiment->ensemble;
    const Model *model = &ensemble->chain.model;
    double at_home = 0;
    for (int walker = 0; walker < ensemble->walkers; walker++) {
        const State state = ensemble_state(ensemble, walker, ensemble->replicas - 1);
        at_home += model->type->is_home(model, &state);
    }
    Totals totals;
    experiment_totals(experiment, &totals);
    result_set(result, "final_home", model->starts_home ? at_home / ensemble->walkers : NAN,
               START_OUTSIDE);
    result_set(result, "acceptance", totals_acceptance(&totals), "no move was tried");
    set_count(result, "switches", totals.switches);
    result_set(result, "steps_per_switch",
               (double)experiment->step * ensemble->walkers / (double)totals.switches,
               "there was no switch");
    set_count(result, "round_trips", totals.round_trips);
    report_levels(result, &ensemble->chain, &totals);
    report_wells(result, experiment, &totals);
}

static bool run_steps(Experiment *experiment, const Run *run, Pool *pool, const Cancel *cancel,
                      json_t *result)
{
    json_t *trajectory = run->every ? json_object() : NULL;
    ensemble_end_watch(experiment->ensemble);
    for (Steps batch = 16; !cancelled(cancel);) {
        if (trajectory && experiment->step % run->every == 0)
            trajectory_extend(trajectory, experiment);
        if (experiment->step == run->steps)
            break;
        Steps steps = steps_min(batch, run->steps - experiment->step);
        if (trajectory)
            steps = steps_min(steps, run->every - experiment->step % run->every);
        const Seconds start = clock_now();
        experiments_advance(&experiment, &steps, 1, pool, cancel);
        if (steps == batch)
            batch = batch_resize(batch, clock_now() - start, BATCH_SECONDS,
                                 experiment->ensemble->walkers);
        progress_show((double)experiment->step / (double)run->steps);
    }
    report_run(result, experiment);
    if (trajectory)
        json_object_set_new(result, "trajectory", trajectory);
    if (experiment->chart.bins)
        json_object_set_new(result, "histogram", histogram_table(experiment));
    return !cancelled(cancel);
}

static void report_escapes(json_t *result, const Experiment *experiment, const Survival *survival)
{
    const Chain *chain = &experiment->ensemble->chain;
    const int censored = survival->watched - survival->escaped;
    const char *reason = !chain->model.starts_home ? START_OUTSIDE
                         : censored
                             ? "some walkers reached the cut-off; see escape_time_lower_bound"
                             : "it needs two walkers";
    Totals totals;
    experiment_totals(experiment, &totals);
    result_set(result, "escape_time", survival->mean, reason);
    result_set(result, "escape_time_stderr", survival->standard_error, reason);
    set_count(result, "censored", (Count)censored);
    result_set(result, "escape_time_lower_bound",
               chain->model.starts_home ? survival->lower_bound : NAN, reason);
    result_set(result, "final_home", (double)censored / survival->watched, reason);
    result_set(result, "acceptance", totals_acceptance(&totals), "no move was tried");
    result_set(result, "switches", NAN, "walkers stop as they leave S");
    result_set(result, "round_trips", NAN, "walkers stop as they leave S");
    report_levels(result, chain, &totals);
}

static bool run_escapes(Experiment *experiment, const Run *run, const Options *options, Pool *pool,
                        const Cancel *cancel, json_t *result)
{
    const int walkers = experiment->ensemble->walkers;
    Lifetime *lifetimes = allocate((size_t)walkers, sizeof *lifetimes);
    const bool finished =
        experiment_run_to_escape(experiment, run->steps, lifetimes, pool, cancel, progress_show);
    Survival survival;
    survival_summarise(&survival, lifetimes, walkers);
    report_escapes(result, experiment, &survival);
    if (options->given[OPTION_ESCAPES] && survival.watched > 0)
        json_object_set_new(result, "escapes", escapes_table(lifetimes, walkers));
    free(lifetimes);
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
    bool finished = chain_build(&chain, spec, &(BuildWatch){.cancel = cancel, .pool = pool});
    if (finished) {
        set_count(result, "walkers", (Count)spec->walkers);
        set_count(result, "steps", run.steps);
        Experiment experiment;
        experiment_init(&experiment, ensemble_new(&chain, spec->walkers, 0), 0,
                        options->given[OPTION_HISTOGRAM]);
        finished = run.until_escape ? run_escapes(&experiment, &run, options, pool, cancel, result)
                                    : run_steps(&experiment, &run, pool, cancel, result);
        experiment_release(&experiment);
    }
    pool_free(pool);
    return finished || error_fail(error, "interrupted");
}

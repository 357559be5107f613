/* From a station to its snapshot. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/run/diagnostics.h"
#include "metastab/run/survival.h"

#include "live_chain.h"

#include <stdlib.h>
#include <string.h>

#define DIAGNOSTICS_SECONDS 0.1

struct SharedTarget {
    int holders;
    Count stamp;
    Target target;
    bool has_order_law;
    OrderLaw order_law;
};

void shared_target_hold(SharedTarget *target)
{
    if (target)
        target->holders++;
}

void shared_target_drop(SharedTarget **target)
{
    if (*target && --(*target)->holders == 0)
        free(*target);
    *target = NULL;
}

static void fill_target(Target *target, const Chain *chain, const Chart *chart)
{
    const Model *model = &chain->model;
    const Ladder *ladder = &chain->ladder;
    model_well_masses(model, COLD_LEVEL, target->well_mass);
    target->home_mass = exp(model->type->log_mass(model, COLD_LEVEL, REGION_HOME) -
                            model->type->log_mass(model, COLD_LEVEL, REGION_ALL));
    target->law_provenance = chart_law(chart, model, COLD_LEVEL, target->law);
    for (int bin = 0; bin < chart->bins; bin++)
        target->coverage[bin] = (float)chart_coverage(chart, model, bin);
    target->hot_count = int_min(ladder->count - 1, SHOWN_HOT_LEVELS);
    for (int i = 0; i < target->hot_count; i++) {
        target->hot_level[i] = i * (ladder->count - 1) / target->hot_count;
        chart_law(chart, model, ladder->level[target->hot_level[i]], target->hot_law[i]);
    }
    if (spec_uses(&chain->spec, SETTING_LEVEL_WEIGHTS) &&
        chain->spec.ladder.weights != WEIGHTS_EXACT)
        for (int i = 0; i < ladder->count; i++)
            target->log_partition[i] = model->type->log_mass(model, ladder->level[i], REGION_ALL);
}

static void publish_target(Station *station, ChainSnapshot *snapshot, Count *stamp)
{
    static atomic_uint_fast64_t stamps;
    if (!station->target) {
        station->target = allocate(1, sizeof *station->target);
        station->target->holders = 1;
        station->target->stamp = ++stamps;
        fill_target(&station->target->target, station_chain(station), &station->experiment.chart);
    }
    if (*stamp != station->target->stamp)
        snapshot->target = station->target->target;
    *stamp = station->target->stamp;
}

/* This reads every walker, so a live lab gives it at most a twentieth of the time. */
static void update_survival(Station *station, bool may_lag)
{
    const Ensemble *ensemble = station->experiment.ensemble;
    const Seconds start = clock_now();
    if (station->survival_step == station->experiment.step ||
        (may_lag && start < station->survival_due))
        return;
    Lifetime *lifetimes = allocate((size_t)ensemble->walkers, sizeof *lifetimes);
    for (int walker = 0; walker < ensemble->walkers; walker++)
        lifetimes[walker] = lifetime_of(ensemble, walker);
    survival_summarise(&station->survival, lifetimes, ensemble->walkers);
    free(lifetimes);
    station->survival_step = station->experiment.step;
    station->survival_due = start + 20 * (clock_now() - start);
}

/* The law of the order parameter takes some thirty sums, so it waits for the second time round: a
 * held key never pays for it. */
static void update_diagnostics(Station *station, bool may_lag)
{
    const Experiment *experiment = &station->experiment;
    SharedTarget *shared = station->target;
    const bool first = station->diagnostics_due == 0;
    const bool lacks_law = !shared->has_order_law && experiment->step > experiment->since;
    if ((station->diagnostics_step == experiment->step && !lacks_law) ||
        (may_lag && clock_now() < station->diagnostics_due))
        return;
    if (lacks_law && !(may_lag && first)) {
        order_law_init(&shared->order_law, &station_chain(station)->model);
        shared->has_order_law = true;
    }
    experiment_diagnose(experiment, shared->target.well_mass,
                        shared->has_order_law ? &shared->order_law : NULL, &station->diagnostics);
    station->diagnostics_step = experiment->step;
    station->diagnostics_due = clock_now() + DIAGNOSTICS_SECONDS;
}

void station_publish(Station *station, ChainSnapshot *snapshot, Count *stamp, bool may_lag)
{
    const Experiment *experiment = &station->experiment;
    const Ensemble *ensemble = experiment->ensemble;
    snapshot->chain = ensemble->chain;
    snapshot->chart = experiment->chart;
    publish_target(station, snapshot, stamp);
    snapshot->piloting = station->unfinished && chain_needs_pilot(&ensemble->chain.spec);
    snapshot->steps = experiment->step;
    snapshot->counted = experiment->step - experiment->since;
    experiment_totals(experiment, &snapshot->totals);
    experiment_histogram(experiment, true, snapshot->cold);
    experiment_histogram(experiment, false, snapshot->hot);
    snapshot->walker_count = int_min(ensemble->walkers, SHOWN_WALKERS);
    for (int walker = 0; walker < snapshot->walker_count; walker++)
        snapshot->walker[walker] = experiment_sight(experiment, walker, ensemble->replicas - 1);
    recorder_publish(&station->recorder, experiment, snapshot);
    update_survival(station, may_lag);
    update_diagnostics(station, may_lag);
    snapshot->survival = station->survival;
    snapshot->diagnostics = station->diagnostics;
    snapshot->loop = station->loop;
    snapshot->loop.active = station->plan.ramp.active;
    snapshot->loop.setting = station->plan.ramp.setting;
    snapshot->loop.range = station->plan.ramp.range;
    snapshot->crossing = station->crossing;
    snapshot->last_step = station->last_step;
}

#include "live_chain.h"

#include "metastab/base/system.h"

#include <stdlib.h>

static void begin_counts(Station *station, Ensemble *ensemble, Steps step, const Chain *before)
{
    experiment_init(&station->experiment, ensemble, step, true);
    station->experiment.follower = recorder_follower(&station->recorder);
    recorder_recount(&station->recorder, &station->experiment, before);
    rewind_forget(&station->rewind);
    station->survival_step = station->diagnostics_step = NEVER;
    station->survival_due = station->diagnostics_due = 0;
    station->crossing.count = 0;
    station->last_step.kind = STEP_NONE;
}

Station *station_new(const ChainPlan *plan)
{
    Station *station = allocate(1, sizeof *station);
    station->plan = *plan;
    station->unfinished = true;
    const Spec spec = ramp_spec(plan, 0);
    Chain chain;
    chain_sketch(&chain, &spec);
    begin_counts(station, ensemble_new(&chain, spec.walkers, 0), 0, NULL);
    return station;
}

Station *station_copy(const Station *station)
{
    Station *copy = allocate(1, sizeof *copy);
    *copy = *station;
    experiment_copy(&copy->experiment, &station->experiment);
    copy->experiment.follower = recorder_follower(&copy->recorder);
    copy->rewind = (Rewind){0};
    shared_target_hold(copy->target);
    return copy;
}

void station_free(Station *station)
{
    if (!station)
        return;
    experiment_release(&station->experiment);
    rewind_forget(&station->rewind);
    shared_target_drop(&station->target);
    free(station);
}

size_t station_bytes(const Station *station)
{
    return sizeof *station + sizeof(Target) + experiment_bytes(&station->experiment);
}

void station_recount(Station *station, const Spec *spec)
{
    recorder_close_column(&station->recorder, &station->experiment);
    Experiment old = station->experiment;
    const Chain before = old.ensemble->chain;
    Chain chain = before;
    if (spec) {
        chain_sketch(&chain, spec);
        station->unfinished = true;
        shared_target_drop(&station->target);
    }
    begin_counts(station, ensemble_adopt(&chain, old.ensemble, old.step), old.step, &before);
    old.ensemble = NULL;
    experiment_release(&old);
}

void station_place(Station *station, const State *state)
{
    Ensemble *ensemble = station->experiment.ensemble;
    const Model *model = &ensemble->chain.model;
    const State allowed = model_adopt(model, model, state);
    for (int walker = 0; walker < ensemble->walkers; walker++)
        ensemble_place(ensemble, walker, &allowed);
}

bool station_finish(Station *station, const BuildWatch *watch)
{
    Ensemble *ensemble = station->experiment.ensemble;
    const Spec spec = ensemble->chain.spec;
    Chain chain;
    if (!chain_build(&chain, &spec, watch))
        return false;
    ensemble_set_ladder(ensemble, &chain);
    station->unfinished = false;
    shared_target_drop(&station->target);
    return true;
}

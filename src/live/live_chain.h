/* One chain of a lab, with all that its panels show. */
#ifndef METASTAB_LIVE_LIVE_CHAIN_H
#define METASTAB_LIVE_LIVE_CHAIN_H

#include "metastab/live/service.h"

#include "recorder.h"
#include "rewind.h"

typedef struct SharedTarget SharedTarget;

typedef struct {
    ChainPlan plan;
    Experiment experiment;
    Recorder recorder;
    Rewind rewind;        /* a copy of the station begins without it */
    SharedTarget *target; /* NULL until it is wanted */
    bool unfinished;      /* its chain is a sketch, and must be built before it steps */
    double credit;        /* work that has not yet paid for a step */
    Steps ramp_work;
    int ramp_stop;
    Loop loop;
    Crossing crossing;
    StepRecord last_step;
    /* Costly summaries, and the steps at which they were made. */
    Survival survival;
    Diagnostics diagnostics;
    Steps survival_step, diagnostics_step;
    Seconds survival_due, diagnostics_due;
} Station;

Station *station_new(const ChainPlan *plan);
Station *station_copy(const Station *station);
void station_free(Station *station);
size_t station_bytes(const Station *station);

static inline const Chain *station_chain(const Station *station)
{
    return &station->experiment.ensemble->chain;
}

/* The walkers go on under `spec`, or under the same chain if it is NULL, and the counts begin. */
void station_recount(Station *station, const Spec *spec);
void station_place(Station *station, const State *state);
/* Runs the pilot and fixes the weights. False when cancelled. */
bool station_finish(Station *station, const BuildWatch *watch);

/* `stamp` says which target `snapshot` already holds. With `may_lag`, a costly summary may be
 * stale. */
void station_publish(Station *station, ChainSnapshot *snapshot, Count *stamp, bool may_lag);
void shared_target_hold(SharedTarget *target);
void shared_target_drop(SharedTarget **target);

/* The spec at a ramp's stop, and the work until the next stop. */
Spec ramp_spec(const ChainPlan *plan, int stop);
Steps ramp_work_left(const Station *station);
/* Notes the work done and, at the next stop, records the order parameter and moves on. */
void ramp_advance(Station *station, Steps work);

#endif

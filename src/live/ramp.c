/* A setting that goes up and down by itself, in even stops. */
#include "metastab/base/numbers.h"

#include "live_chain.h"

enum { STOPS_PER_LEG = 40 };

static double ramp_value(const Ramp *ramp, int stop)
{
    const int height = stop <= STOPS_PER_LEG ? stop : 2 * STOPS_PER_LEG - stop;
    return fmin(ramp->range.low + (ramp->range.high - ramp->range.low) * height / STOPS_PER_LEG,
                ramp->range.high);
}

bool ramp_move(Spec *spec, SettingId setting, double value, Error *error)
{
    double values[MAX_LEVELS];
    const int count = spec_numbers(spec, setting, values);
    for (int i = 1; i < count && spec_row(spec, setting)->handle == HANDLE_LARGEST; i++)
        values[i] = value * (values[i] / values[0]);
    values[0] = value;
    if (spec_set_numbers(spec, setting, values, count, error))
        return true;
    if (!setting_is_blamed(SETTING_START, error))
        return false;
    /* The well that the walkers began in may vanish on the way. */
    spec->model.start = NULL;
    return spec_set_numbers(spec, setting, values, count, error);
}

/* False, and the plan's own Spec, at a stop that is refused. */
static bool spec_at_stop(const LiveChain *live, Spec *spec)
{
    const Ramp *ramp = &live->plan.ramp;
    *spec = live->plan.spec;
    return !ramp->active ||
           ramp_move(spec, ramp->setting, ramp_value(ramp, live->ramp_stop), &(Error){0});
}

Spec ramp_spec(const LiveChain *live)
{
    Spec spec;
    spec_at_stop(live, &spec);
    return spec;
}

Steps ramp_work_left(const LiveChain *live)
{
    const Ramp *ramp = &live->plan.ramp;
    return ramp->active
               ? (ramp->leg > STOPS_PER_LEG ? ramp->leg / STOPS_PER_LEG : 1) - live->ramp_work
               : UINT64_MAX;
}

/* NAN while no walker is on the cold level. */
static double mean_order(const Run *run)
{
    const Ensemble *ensemble = run->ensemble;
    const Model *model = &ensemble->chain.model;
    double sum = 0, count = 0;
    for (int walker = 0; walker < ensemble->walkers; walker++) {
        const Sighting sighting = sighting_of(ensemble, walker, ensemble->replicas - 1);
        if (sighting.level == ensemble->chain.ladder.count - 1) {
            sum += model->type->order(model, &sighting.state);
            count++;
        }
    }
    return count > 0 ? sum / count : NAN;
}

void ramp_advance(LiveChain *live, Steps work)
{
    const Ramp *ramp = &live->plan.ramp;
    live->ramp_work += work;
    if (ramp_work_left(live) > 0)
        return;
    Loop *loop = &live->loop;
    const double order = mean_order(&live->run);
    LoopPoint *point = recent_add(loop->point, &loop->count, LOOP_POINTS, sizeof *point);
    *point = (LoopPoint){ramp_value(ramp, live->ramp_stop), order, live->ramp_stop < STOPS_PER_LEG};
    loop->count -= isnan(order) != 0;

    live->ramp_work = 0;
    /* Both ends have passed, but between them a formula such as (hx)² may have no law. */
    do
        live->ramp_stop = (live->ramp_stop + 1) % (2 * STOPS_PER_LEG);
    while (live->ramp_stop % STOPS_PER_LEG && !spec_at_stop(live, &(Spec){0}));
    live_chain_recount(live, true);
}

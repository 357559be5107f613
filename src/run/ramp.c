/* A setting that goes up and down by itself, in even stops. */
#include "metastab/base/numbers.h"

#include "station.h"

#include <string.h>

enum { STOPS_PER_LEG = 40 };

static double ramp_value(const Ramp *ramp, int stop)
{
    const int height = stop <= STOPS_PER_LEG ? stop : 2 * STOPS_PER_LEG - stop;
    return ramp->range.low + (ramp->range.high - ramp->range.low) * height / STOPS_PER_LEG;
}

Spec ramp_spec(const ChainPlan *plan, int stop)
{
    Spec spec = plan->spec;
    if (!plan->ramp.active)
        return spec;
    const double value = ramp_value(&plan->ramp, stop);
    if (plan->ramp.setting == SETTING_BETA)
        spec.model.beta = value;
    else if (plan->ramp.setting == SETTING_FIELD)
        spec.model.field[0] = value;
    else
        for (int k = 0; k < spec.model.components; k++)
            spec.model.sigma[k] = value * (plan->spec.model.sigma[k] / plan->spec.model.sigma[0]);
    return spec;
}

Steps ramp_work_left(const Station *station)
{
    const Ramp *ramp = &station->plan.ramp;
    return ramp->active
               ? (ramp->leg > STOPS_PER_LEG ? ramp->leg / STOPS_PER_LEG : 1) - station->ramp_work
               : UINT64_MAX;
}

/* NAN while no walker is on the cold level. */
static double mean_order(const Experiment *experiment)
{
    const Ensemble *ensemble = experiment->ensemble;
    const Model *model = &ensemble->chain.model;
    double sum = 0, count = 0;
    for (int walker = 0; walker < ensemble->walkers; walker++) {
        const Sighting sighting = experiment_sight(experiment, walker, ensemble->replicas - 1);
        if (sighting.level == ensemble->chain.ladder.count - 1) {
            sum += model->type->order(model, &sighting.state);
            count++;
        }
    }
    return count > 0 ? sum / count : NAN;
}

void ramp_advance(Station *station, Steps work)
{
    const Ramp *ramp = &station->plan.ramp;
    if (!ramp->active)
        return;
    station->ramp_work += work;
    if (ramp_work_left(station) > 0)
        return;
    Loop *loop = &station->loop;
    const double order = mean_order(&station->experiment);
    if (loop->count == LOOP_POINTS)
        memmove(loop->point, loop->point + 1, (size_t)--loop->count * sizeof *loop->point);
    loop->point[loop->count].value = (float)ramp_value(ramp, station->ramp_stop);
    loop->point[loop->count].order = (float)order;
    loop->point[loop->count].rising = station->ramp_stop < STOPS_PER_LEG;
    loop->count += !isnan(order);

    station->ramp_work = 0;
    station->ramp_stop = (station->ramp_stop + 1) % (2 * STOPS_PER_LEG);
    const Spec spec = ramp_spec(&station->plan, station->ramp_stop);
    station_recount(station, &spec);
}

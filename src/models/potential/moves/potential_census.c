#include "metastab/core/census_lanes.h"

#include "potential_lanes.h"

INLINE IntLanes tick(Form form, const Replica *replica)
{
    const bool upwards = potential_constants(form)->plane.order_axis;
    return line_tick(form, upwards ? replica->real[1] : replica->real[0]);
}

INLINE IntLanes basin(Form form, const Replica *replica)
{
    return cell_at(form, replica->real) & MAP_WELL;
}

void VARIANT(potential_census)(const CensusJob *job)
{
    static const CensusOps ops = {tick, basin, potential_at_home, .has_gaps = false};
    if (job->constants->reals == 1)
        VARIANT(line_census)(job);
    else
        run_census(&ops, job, (Form){.reals = 2, .reads_home = true});
}

#include "metastab/core/census_lanes.h"

#include "line_lanes.h"

INLINE IntLanes tick(Form form, const Replica *replica)
{
    return line_tick(form, replica->real[0]);
}

INLINE IntLanes basin(Form form, const Replica *replica)
{
    IntLanes passed = splat_int(0);
    for (int i = 1; i < form.constants->wells; i++)
        passed -= less(splat(line_constants(form)->basin_low[i]), replica->real[0]);
    return passed;
}

void VARIANT(line_census)(const CensusJob *job)
{
    static const CensusOps ops = {tick, basin, line_at_home, .has_gaps = false};
    if (job->constants->reals == 1)
        run_census(&ops, job, (Form){.reals = 1});
    else
        run_census(&ops, job, (Form){.reals = 2});
}

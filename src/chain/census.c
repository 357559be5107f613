#include "line_lanes.h"
#include "spin_lanes.h"

INLINE void add_to_column(CensusSums sums, int column, int lane, IntLanes value, bool squared)
{
    double *sum = sums.first + column * sums.stride + lane;
#if LANES == 1
    *sum += (double)value * (squared ? value : 1);
#else
    typedef int32_t Half __attribute__((vector_size(2 * LANES)));
    typedef double Sums __attribute__((vector_size(4 * LANES)));
    EACH (i, 2) {
        Half half;
        Sums total;
        memcpy(&half, (const Half *)&value + i, sizeof half);
        memcpy(&total, sum + i * LANES / 2, sizeof total);
        const Sums real = __builtin_convertvector(half, Sums);
        total += squared ? real * real : real;
        memcpy(sum + i * LANES / 2, &total, sizeof total);
    }
#endif
}

INLINE IntLanes tick_of(Form form, const Replica *replica)
{
    const KernelConstants *constants = form.constants;
    if (!form.has_counts) {
        const Lanes tick =
            (replica->x - constants->line.first_tick) * constants->line.ticks_per_unit;
        return to_int(larger(-larger(-tick, splat(-constants->line.last_tick)), splat(0)));
    }
    IntLanes largest = replica->count[1];
    for (int k = 0; k < form.size && form.size > 2; k++)
        largest = pick_int(negative(largest - replica->count[k]), replica->count[k], largest);
    return largest;
}

/* As model_basin. */
INLINE IntLanes basin_of(Form form, const Replica *replica)
{
    const KernelConstants *constants = form.constants;
    IntLanes basin = splat_int(form.has_counts && !constants->spins.disordered_below ? NO_WELL : 0);
    for (int i = 1; i < constants->wells && !form.has_counts; i++)
        basin -= less(splat(constants->line.basin_low[i]), replica->x);
    for (int k = form.size - 1; k >= 0 && form.has_counts; k--)
        basin = pick_int(negative(constants->spins.rim[k] - replica->count[k]),
                         splat_int(constants->spins.core_number[k] - 1), basin);
    return basin;
}

INLINE void count_lanes(Form form, const CensusJob *job, int lane)
{
    static const int32_t places[BLOCK_LANES] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    const KernelConstants *constants = form.constants;
    const int cold = constants->levels - 1, wells = constants->wells;
    int32_t *words = job->words + lane;
    Replica replica;
    if (form.has_counts && (form.size < 2 || constants->coordinates > 1 + form.size))
        __builtin_unreachable();
    replica_load(form, &replica,
                 replica_at(form, words, constants->scheme == SCHEME_SWAPPING ? cold : 0));
    Mask counted = negative(load_int(places + lane) - job->walkers) &
                   negative(cold - 1 - load_int(words + WORD_LEVEL * WORD_STRIDE));
    if (job->only_watched)
        counted &= load_int(words + WORD_WATCHED * WORD_STRIDE);
    job->census->counted |= lane_set(counted) << lane;
    if (LANES == 1 && !anywhere(counted))
        return;
    for (int i = 0; i < constants->coordinates; i++) {
        const IntLanes value =
            form.has_counts && i ? replica.count[i - 1] : tick_of(form, &replica);
        store_int(job->census->coordinate[i] + lane, value);
        if (!job->sums.first)
            continue;
        add_to_column(job->sums, CENSUS_WELLS + wells + 2 * i, lane, value & counted, false);
        add_to_column(job->sums, CENSUS_WELLS + wells + 2 * i + 1, lane, value & counted, true);
    }
    if (!job->sums.first)
        return;
    const Mask home =
        form.has_counts ? spins_at_home(form, &replica) : line_at_home(form, &replica);
    const IntLanes basin = basin_of(form, &replica);
    add_to_column(job->sums, CENSUS_COLD, lane, -counted, false);
    add_to_column(job->sums, CENSUS_HOME, lane, -(counted & home), false);
    for (int well = form.has_counts ? NO_WELL : 0; well < wells; well++)
        add_to_column(job->sums, CENSUS_WELLS + well, lane, -(counted & WHERE(basin == well)),
                      false);
}

void VARIANT(census)(const CensusJob *job)
{
    const KernelConstants *constants = job->constants;
    job->census->counted = 0;
    for (int lane = 0; lane < job->walkers; lane += LANES)
        if (constants->spins.n)
            count_lanes((Form){constants, .size = constants->size, .has_counts = true}, job, lane);
        else
            count_lanes((Form){constants, .size = constants->size}, job, lane);
}

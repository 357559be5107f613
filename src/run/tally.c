#include "tally.h"

#include "metastab/base/numbers.h"

#include <string.h>

Probability totals_pair_acceptance(const Totals *totals, int pair)
{
    const double visits = (double)totals->pair_visits[pair];
    return visits > 0 ? (double)totals->pair_passes[pair] / visits / PASS_UNIT : NAN;
}

Probability totals_acceptance(const Totals *totals)
{
    return totals->moves ? (double)totals->changes / (double)totals->moves : NAN;
}

size_t tally_bytes(const Experiment *experiment)
{
    return sizeof(Tally) + 2 * (size_t)experiment->chart.bins * sizeof(Count);
}

static void add_counts(Count *sum, const Count *part, int count)
{
    for (int i = 0; i < count; i++)
        sum[i] += part[i];
}

static void totals_add(Totals *sum, const Totals *part)
{
    sum->moves += part->moves;
    sum->changes += part->changes;
    sum->switches += part->switches;
    sum->round_trips += part->round_trips;
    sum->cold_visits += part->cold_visits;
    sum->home_visits += part->home_visits;
    add_counts(sum->level_visits, part->level_visits, MAX_LEVELS);
    add_counts(sum->well_visits, part->well_visits, MAX_WELLS);
    add_counts(sum->pair_visits, part->pair_visits, MAX_LEVELS);
    add_counts(sum->pair_passes, part->pair_passes, MAX_LEVELS);
}

void tally_add(const Experiment *experiment, Tally *sum, const Tally *part)
{
    totals_add(&sum->totals, &part->totals);
    add_counts(sum->bin, part->bin, 2 * experiment->chart.bins);
}

void experiment_totals(const Experiment *experiment, Totals *totals)
{
    memset(totals, 0, sizeof *totals);
    for (int thread = 0; thread < MAX_THREADS; thread++)
        if (experiment->tally[thread])
            totals_add(totals, &experiment->tally[thread]->totals);
}

void experiment_histogram(const Experiment *experiment, bool cold, float *share)
{
    const int bins = experiment->chart.bins;
    const Count *parts[MAX_THREADS];
    int part_count = 0;
    Count visits = 0;
    for (int thread = 0; thread < MAX_THREADS; thread++) {
        const Tally *tally = experiment->tally[thread];
        if (!tally)
            continue;
        parts[part_count++] = tally->bin + (cold ? bins : 0);
        const int coldest = experiment->ensemble->chain.ladder.count - 1;
        for (int level = cold ? coldest : 0; level < coldest + cold; level++)
            visits += tally->totals.level_visits[level];
    }
    const double scale = visits ? 1 / (double)visits : 0;
    memset(share, 0, (size_t)bins * sizeof *share);
    for (int bin = 0; bin < bins && visits; bin++) {
        Count sum = parts[0][bin];
        for (int i = 1; i < part_count; i++)
            sum += parts[i][bin];
        if (sum)
            share[bin] = (float)((double)sum * scale);
    }
}

static void count_pair(Totals *totals, int pair, Nats log_ratio, Count weight)
{
    totals->pair_visits[pair] += weight;
    totals->pair_passes[pair] +=
        (Count)(metropolis_chance(log_ratio) * PASS_UNIT * (double)weight + 0.5);
}

static void count_state(Tally *tally, const Experiment *experiment, const State *state, int level,
                        Count weight)
{
    const Chain *chain = &experiment->ensemble->chain;
    const bool cold = level == chain->ladder.count - 1;
    Totals *totals = &tally->totals;
    totals->level_visits[level] += weight;
    const int bin =
        experiment->chart.bins ? chart_bin_of(&experiment->chart, &chain->model, state) : NO_BIN;
    if (bin != NO_BIN)
        tally->bin[(cold ? experiment->chart.bins : 0) + bin] += weight;
    if (!cold)
        return;
    const int well = model_basin(&chain->model, state);
    totals->cold_visits += weight;
    totals->home_visits += chain->model.type->is_home(&chain->model, state) ? weight : 0;
    if (well != NO_WELL)
        totals->well_visits[well] += weight;
}

void tally_visit(Tally *tally, const Experiment *experiment, int walker, Count weight)
{
    const Ensemble *ensemble = experiment->ensemble;
    const Chain *chain = &ensemble->chain;
    State below = {0};
    for (int replica = 0; replica < ensemble->replicas; replica++) {
        const State state = ensemble_state(ensemble, walker, replica);
        const int level = ensemble_level(ensemble, walker, replica);
        count_state(tally, experiment, &state, level, weight);
        if (replica > 0)
            count_pair(&tally->totals, level - 1,
                       chain_swap_ratio(chain, level - 1, &below, &state), weight);
        below = state;
        if (chain->spec.scheme != SCHEME_TEMPERING)
            continue;
        if (level > 0)
            count_pair(&tally->totals, level - 1,
                       chain_level_ratio(chain, &state, level, level - 1), weight);
        if (level + 1 < chain->ladder.count)
            count_pair(&tally->totals, level, chain_level_ratio(chain, &state, level, level + 1),
                       weight);
    }
}

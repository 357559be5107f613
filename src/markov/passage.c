#include "metastab/markov/passage.h"

#include "metastab/markov/vector.h"

#include "birth_death.h"
#include "factor.h"

#include <stdlib.h>

typedef struct {
    double staying, leaving;
} Chances;

/* The largest relative difference between a state's mean wait at its present rate of leaving and
 * the start's. */
static double spread_of_waits(const Chances *chances, int size, int start)
{
    const double wait = chances[start].staying / chances[start].leaving;
    double spread = isfinite(wait) ? 0 : INFINITY;
    for (int i = 0; i < size; i++)
        spread = fmax(spread, fabs(wait * chances[i].leaving - chances[i].staying));
    return spread;
}

/* Steps backwards with the lazy chain Q, keeping v = Q^t 1 and w = Q^t leak, until the tail is
 * geometric. The estimate Σ v + v²/w is then off by at most the spread, as L⁻¹ is positive. */
static Answer iterate_time(const Network *part, const double *leak, double work,
                           const Cancel *cancel)
{
    const double lazy = 0.875, tolerance = fmax(1e-9, 100 * part->slack);
    double *holding = network_holding(part), time = 0, spread = INFINITY;
    Chances *both = (Chances *)vector_new(4 * part->size), *now = both, *next = both + part->size;
    for (int i = 0; i < part->size; i++)
        now[i] = (Chances){1, lazy * leak[i]};
    const int rounds = (int)(work / (double)(network_links(part) + part->size));
    for (int round = 1; round < rounds && spread > tolerance && !cancelled(cancel); round++) {
        time += now[part->start].staying;
        for (int i = 0; i < part->size; i++) {
            const double stay = holding[i] - leak[i] + 1 / lazy - 1;
            Chances sum = {stay * now[i].staying, stay * now[i].leaving};
            for (size_t link = part->first[i]; link < part->first[i + 1]; link++) {
                sum.staying += part->rate[link] * now[part->to[link]].staying;
                sum.leaving += part->rate[link] * now[part->to[link]].leaving;
            }
            next[i] = (Chances){lazy * sum.staying, lazy * sum.leaving};
        }
        next = now;
        now = both + round % 2 * part->size;
        if (round % 16 == 0)
            spread = spread_of_waits(now, part->size, part->start);
    }
    const Chances last = now[part->start];
    free(holding);
    free(both);
    return spread > tolerance
               ? answer_none(TOO_ENTANGLED)
               : answer_in_range(lazy * (time + last.staying * last.staying / last.leaving));
}

static Answer time_to_leak(const Network *part, const double *leak, const Cancel *cancel)
{
    if (part->reversible && birth_death_applies(part) && vector_size(leak, part->size - 1) == 0)
        return answer_of_log(birth_death_log_escape(part, leak[part->size - 1]));
    Dissection *dissection = factor_plan(part);
    Answer answer = iterate_time(part, leak, factor_patience(dissection), cancel);
    if (dissection && answer.progress != PROGRESS_READY) {
        double *time = vector_new(part->size);
        for (int i = 0; i < part->size; i++)
            time[i] = 1;
        const bool solved = factor_gather(dissection, leak, time, cancel);
        answer = answer_in_range(solved ? time[part->start] : NAN);
        free(time);
    }
    dissection_free(dissection);
    return answer;
}

Answer passage_time(const Network *network, const bool *inside, const Cancel *cancel)
{
    double *leak;
    Network *part = network_part(network, inside, &leak);
    const Answer answer =
        part->size == network->size ? answer_none(NEVER_LEAVES) : time_to_leak(part, leak, cancel);
    network_free(part);
    free(leak);
    return answer;
}

bool passage_fill(const Network *network, const bool *unknown, double rate, double *values,
                  const Cancel *cancel)
{
    double *leak;
    Network *part = network_part(network, unknown, &leak);
    double *load = vector_new(part->size);
    for (int i = 0, row = 0; i < network->size; row += unknown[i++]) {
        if (!unknown[i])
            continue;
        leak[row] -= rate;
        for (size_t link = network->first[i]; link < network->first[i + 1]; link++)
            if (!unknown[network->to[link]])
                load[row] += network->rate[link] * values[network->to[link]];
    }
    Dissection *dissection = part->size ? factor_plan(part) : NULL;
    const bool solved =
        !part->size || (dissection && factor_gather(dissection, leak, load, cancel));
    for (int i = 0, row = 0; solved && i < network->size; i++)
        if (unknown[i])
            values[i] = load[row++];
    dissection_free(dissection);
    network_free(part);
    free(leak);
    free(load);
    return solved;
}

bool passage_find_masses(Network *network)
{
    /* Among equal masses, the factor leaks at the first state. */
    memset(network->log_mass, 0, (size_t)network->size * sizeof *network->log_mass);
    Dissection *dissection = factor_plan(network);
    Factor *factor = dissection ? factor_new(dissection, 0, FACTOR_LAWS, NULL) : NULL;
    double *visits = vector_new(network->size);
    visits[0] = 1;
    bool found = factor;
    if (factor)
        factor_solve(factor, visits);
    for (int i = 0; i < network->size && found; i++)
        found = fabs(network->log_mass[i] = log(visits[i])) < WIDEST_LOG;
    network_normalise(network);
    free(visits);
    factor_free(factor);
    dissection_free(dissection);
    return found;
}

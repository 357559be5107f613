#include "birth_death.h"

#include "metastab/base/numbers.h"
#include "metastab/markov/vector.h"

#include <stdlib.h>

#define LOWEST_LOG (-690.0)

bool birth_death_applies(const Network *network)
{
    for (int i = 0; i < network->size; i++)
        for (size_t link = network->first[i]; link < network->first[i + 1]; link++)
            if (abs(network->to[link] - i) != 1)
                return false;
    return true;
}

static double rate_between(const Network *network, int from, int to)
{
    double rate = 0;
    for (size_t link = network->first[from]; link < network->first[from + 1]; link++)
        rate += network->to[link] == to ? network->rate[link] : 0;
    return rate;
}

/* ln π(i) P(i, i + 1), from the direction that cannot underflow. */
static Nats log_flow(const Network *network, int i)
{
    const double up = rate_between(network, i, i + 1), down = rate_between(network, i + 1, i);
    return up > down ? network->log_mass[i] + log(up) : network->log_mass[i + 1] + log(down);
}

/* The negative pivots of L - shift. Each pivot is formed as the rate onward plus what is left
 * over, as in the stationary qd algorithm, and that keeps the small eigenvalues' digits. */
static int count_rates_below(const double *up, const double *down, int size, double shift)
{
    int count = 0;
    double carried = 0;
    for (int i = 0; i < size; i++) {
        const double excess = down[i] * carried - shift, pivot = up[i] + excess;
        count += pivot <= 0;
        carried = excess / (pivot == 0 ? -1e-17 * up[i] : pivot);
    }
    return count;
}

/* ln Σ 1/(1 - λ) = ln Σ π(≤ i) π(> i) / flow(i) */
static Nats log_total_relaxation(const Network *network)
{
    Nats *above = vector_new(network->size), below = -INFINITY, total = -INFINITY;
    above[network->size - 1] = -INFINITY;
    for (int i = network->size - 1; i > 0; i--)
        above[i - 1] = log_add(above[i], network->log_mass[i]);
    for (int i = 0; i + 1 < network->size; i++) {
        below = log_add(below, network->log_mass[i]);
        total = log_add(total, below + above[i] - log_flow(network, i));
    }
    free(above);
    return total;
}

Nats birth_death_log_rate(const Network *network, int rank)
{
    const int size = network->size;
    double *up = vector_new(size), *down = vector_new(size);
    for (int i = 0; i < size; i++) {
        up[i] = rate_between(network, i, i + 1);
        down[i] = rate_between(network, i, i - 1);
    }
    Nats low = LOWEST_LOG, high = 1;
    const int tiny = count_rates_below(up, down, size, exp(low)) - 1;
    for (int round = 0; round < 60 && tiny < rank; round++) {
        const Nats middle = (low + high) / 2;
        if (count_rates_below(up, down, size, exp(middle)) > rank)
            high = middle;
        else
            low = middle;
    }
    free(up);
    free(down);
    /* One tiny rate is the whole of the sum. */
    return tiny < rank ? high : tiny == 1 ? -log_total_relaxation(network) : NAN;
}

Nats birth_death_log_escape(const Network *network, double last_leak)
{
    Nats below = -INFINITY, total = -INFINITY;
    for (int i = 0; i < network->size; i++) {
        below = log_add(below, network->log_mass[i]);
        const Nats flow =
            i + 1 < network->size ? log_flow(network, i) : network->log_mass[i] + log(last_leak);
        if (i >= network->start)
            total = log_add(total, below - flow);
    }
    return total;
}

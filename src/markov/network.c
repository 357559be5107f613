#include "metastab/markov/network.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/markov/vector.h"

#include <stdlib.h>

static void reserve(Network *network, size_t room)
{
    int *to = allocate(room, sizeof *to);
    double *rate = allocate(room, sizeof *rate);
    if (network->room) {
        memcpy(to, network->to, network->room * sizeof *to);
        memcpy(rate, network->rate, network->room * sizeof *rate);
    }
    free(network->to);
    free(network->rate);
    network->to = to;
    network->rate = rate;
    network->room = room;
}

Network *network_new(int size, int axes)
{
    Network *network = allocate(1, sizeof *network);
    *network = (Network){.size = size,
                         .first = allocate((size_t)size + 1, sizeof(size_t)),
                         .log_mass = vector_new(size),
                         .period = 1,
                         .axes = axes,
                         .place = allocate((size_t)size * axes, sizeof(int))};
    reserve(network, 8 * (size_t)size + 8);
    return network;
}

void network_free(Network *network)
{
    if (!network)
        return;
    free(network->first);
    free(network->to);
    free(network->rate);
    free(network->log_mass);
    free(network->place);
    free(network);
}

void network_begin_row(Network *network, int row)
{
    network->first[row + 1] = network->first[row];
}

void network_link(Network *network, int row, int to, double rate)
{
    const size_t link = network->first[row + 1]++;
    if (link == network->room)
        reserve(network, 2 * link);
    network->to[link] = to;
    network->rate[link] = rate;
}

void network_normalise(Network *network)
{
    Nats top = -INFINITY;
    for (int i = 0; i < network->size; i++)
        top = network->log_mass[i] > top ? network->log_mass[i] : top;
    double others = -1;
    for (int i = 0; i < network->size; i++)
        others += network->log_mass[i] > top - 60 ? exp(network->log_mass[i] - top) : 0;
    const Nats rest = log1p(others);
    for (int i = 0; i < network->size; i++)
        network->log_mass[i] = network->log_mass[i] - top - rest;
}

bool network_is_whole(const Network *network)
{
    int *queue = allocate((size_t)network->size, sizeof *queue), count = 1;
    bool *seen = allocate((size_t)network->size, sizeof *seen);
    seen[queue[0] = network->start] = true;
    for (int i = 0; i < count; i++)
        for (size_t link = network->first[queue[i]]; link < network->first[queue[i] + 1]; link++)
            if (!seen[network->to[link]])
                seen[queue[count++] = network->to[link]] = true;
    free(seen);
    free(queue);
    return count == network->size;
}

Network *network_part(const Network *network, const bool *kept, double **lost)
{
    int *index = allocate((size_t)network->size, sizeof *index), size = 0;
    for (int i = 0; i < network->size; i++)
        index[i] = kept[i] ? size++ : -1;
    Network *part = network_new(size, network->axes);
    double *refused = vector_new(size);
    part->reversible = network->reversible;
    part->slack = network->slack;
    part->start = network->start < 0 ? -1 : index[network->start];
    for (int i = 0; i < network->size; i++) {
        const int row = index[i];
        if (row < 0)
            continue;
        part->log_mass[row] = network->log_mass[i];
        memcpy(part->place + row * part->axes, network->place + i * part->axes,
               (size_t)part->axes * sizeof(int));
        network_begin_row(part, row);
        for (size_t link = network->first[i]; link < network->first[i + 1]; link++)
            if (kept[network->to[link]])
                network_link(part, row, index[network->to[link]], network->rate[link]);
            else
                refused[row] += network->rate[link];
    }
    network_normalise(part);
    free(index);
    if (lost)
        *lost = refused;
    else
        free(refused);
    return part;
}

Network *network_reversed(const Network *network)
{
    Network *reversed = network_new(network->size, 0);
    if (network_links(network) > reversed->room)
        reserve(reversed, network_links(network));
    size_t *next = allocate((size_t)network->size, sizeof *next);
    for (size_t link = 0; link < network_links(network); link++)
        reversed->first[network->to[link] + 1]++;
    for (int i = 0; i < network->size; i++) {
        next[i] = reversed->first[i];
        reversed->first[i + 1] += next[i];
    }
    for (int i = 0; i < network->size; i++)
        for (size_t link = network->first[i]; link < network->first[i + 1]; link++) {
            const size_t slot = next[network->to[link]]++;
            reversed->to[slot] = i;
            reversed->rate[slot] = network->rate[link];
        }
    free(next);
    return reversed;
}

double *network_holding(const Network *network)
{
    double *holding = vector_new(network->size);
    for (int i = 0; i < network->size; i++)
        holding[i] = fmax(0, 1 - vector_size(network->rate + network->first[i],
                                             (int)(network->first[i + 1] - network->first[i])));
    return holding;
}

void network_step(const Network *network, const double *holding, const double *law, double *next)
{
    for (int i = 0; i < network->size; i++)
        next[i] = holding[i] * law[i];
    for (int i = 0; i < network->size; i++) {
        const double mass = law[i];
        for (size_t link = network->first[i]; mass != 0 && link < network->first[i + 1]; link++)
            next[network->to[link]] += mass * network->rate[link];
    }
}

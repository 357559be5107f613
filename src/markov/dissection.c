#include "dissection.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <gsl/gsl_sort_int.h>
#include <gsl/gsl_statistics_int.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LEAF = 12, LANDMARKS = 4 };

typedef struct {
    Dissection *dissection;
    int axes;
    const int *place;
    int *reach; /* for each state and axis, the largest coordinate among it and its neighbours */
    int *tally, *scratch, *seen_by;
    double stacked;
} Cutter;

/* The separator is the states at or below `at` whose reach passes it. */
typedef struct {
    int axis, at;
    double cost;
} Separator;

/* Sets place[state · LANDMARKS], which is 0, to 1 + the fewest links from a landmark, taken either
 * way. Pieces that it cannot reach follow on. */
static void measure_from(const Dissection *dissection, int landmark, int *place, int *queue)
{
    const Network *ways[] = {dissection->network, dissection->reversed};
    for (int done = 0, count = 0, depth = 0; done < ways[0]->size; done++) {
        if (done == count) {
            while (place[landmark * LANDMARKS])
                landmark = (landmark + 1) % ways[0]->size;
            place[(queue[count++] = landmark) * LANDMARKS] = depth + 1;
        }
        const int state = queue[done];
        depth = place[state * LANDMARKS];
        for (int way = 0; way < LENGTH(ways); way++)
            for (size_t link = ways[way]->first[state]; link < ways[way]->first[state + 1]; link++)
                if (!place[ways[way]->to[link] * LANDMARKS])
                    place[(queue[count++] = ways[way]->to[link]) * LANDMARKS] = depth + 1;
    }
}

/* A new array of coordinates: distances from landmarks, each as far as can be from those before. */
static int *invent_places(const Dissection *dissection)
{
    const size_t size = (size_t)dissection->network->size;
    int *place = allocate(size * LANDMARKS, sizeof *place), *queue = allocate(size, sizeof *queue);
    for (int axis = 0; axis < LANDMARKS; axis++) {
        for (size_t i = 0; axis > 0 && i < size; i++)
            queue[i] = gsl_stats_int_min(place + i * LANDMARKS, 1, (size_t)axis);
        measure_from(dissection, (int)gsl_stats_int_max_index(queue, 1, size), place + axis, queue);
    }
    free(queue);
    return place;
}

static int *find_reach(const Network *network, const int *place, int axes)
{
    int *reach = allocate_copy(place, (size_t)network->size * axes * sizeof *place);
    for (int i = 0; i < network->size; i++)
        for (size_t link = network->first[i]; link < network->first[i + 1]; link++)
            for (int axis = 0; axis < axes; axis++) {
                const int here = i * axes + axis, there = network->to[link] * axes + axis;
                reach[here] = int_max(reach[here], place[there]);
                reach[there] = int_max(reach[there], place[here]);
            }
    return reach;
}

/* Looks for a small separator between large halves. */
static void try_axis(const Cutter *cutter, const int *states, int count, int axis, Separator *best)
{
    const int *place = cutter->place + axis, *reach = cutter->reach + axis, axes = cutter->axes;
    int low = INT_MAX, high = 0;
    for (int i = 0; i < count; i++) {
        low = int_min(low, place[states[i] * axes]);
        high = int_max(high, place[states[i] * axes]);
    }
    int *placed = cutter->tally, *reached = placed + high - low + 1;
    memset(placed, 0, 2 * (size_t)(high - low + 1) * sizeof *placed);
    for (int i = 0; i < count; i++) {
        placed[place[states[i] * axes] - low]++;
        reached[int_min(reach[states[i] * axes], high) - low]++;
    }
    for (int at = low, not_above = 0, below = 0; at < high; at++) {
        not_above += placed[at - low];
        below += reached[at - low];
        const double cost =
            (not_above - below + 0.5) / ((double)below * (count - not_above) + 1e-9);
        if (below > 0 && cost < best->cost)
            *best = (Separator){axis, at, cost};
    }
}

/* Reorders the states as below, above, separator, and gives the sizes of the first two. */
static void split(const Cutter *cutter, int *states, int count, Separator cut, int sizes[2])
{
    int separated = 0;
    for (int i = 0; i < count; i++) {
        const int state = states[i], index = state * cutter->axes + cut.axis;
        if (cutter->reach[index] <= cut.at)
            states[sizes[0]++] = state;
        else if (cutter->place[index] > cut.at)
            cutter->scratch[sizes[1]++] = state;
        else
            cutter->scratch[count - ++separated] = state;
    }
    memcpy(states + sizes[0], cutter->scratch, (size_t)sizes[1] * sizeof *states);
    memcpy(states + count - separated, cutter->scratch + count - separated,
           (size_t)separated * sizeof *states);
}

static const Front *dissect(const Cutter *cutter, int begin, int count)
{
    Dissection *dissection = cutter->dissection;
    int *states = dissection->state_at + begin;
    Front front = {.begin = begin, .count = count};
    Separator cut = {.cost = INFINITY};
    for (int axis = 0; count > LEAF && axis < cutter->axes; axis++)
        try_axis(cutter, states, count, axis, &cut);
    if (isfinite(cut.cost)) {
        int sizes[2] = {0, 0};
        split(cutter, states, count, cut, sizes);
        front.child[1] = dissect(cutter, begin, sizes[0]);
        front.child[0] = dissect(cutter, begin + sizes[0], sizes[1]);
        front.begin += sizes[0] + sizes[1];
        front.count -= sizes[0] + sizes[1];
    }
    dissection->front[dissection->front_count] = front;
    return &dissection->front[dissection->front_count++];
}

static void see(const Cutter *cutter, Front *front, int position)
{
    const int mark = (int)(front - cutter->dissection->front) + 1;
    if (position >= front->begin + front->count && cutter->seen_by[position] != mark) {
        cutter->seen_by[position] = mark;
        cutter->scratch[front->rim_count++] = position;
    }
}

static void see_neighbours(const Cutter *cutter, Front *front, const Network *network)
{
    const Dissection *dissection = cutter->dissection;
    for (int position = front->begin; position < front->begin + front->count; position++) {
        const int state = dissection->state_at[position];
        for (size_t link = network->first[state]; link < network->first[state + 1]; link++)
            see(cutter, front, dissection->position_of[network->to[link]]);
    }
}

static double stack_room(const Front *front)
{
    return front->rim_count * (front->rim_count + 2.0);
}

static void count_costs(Cutter *cutter, const Front *front)
{
    Dissection *dissection = cutter->dissection;
    const double rim = front->rim_count, width = rim + front->count;
    cutter->stacked += stack_room(front);
    dissection->stack = fmax(dissection->stack, cutter->stacked);
    dissection->widest = int_max(dissection->widest, (int)width);
    dissection->entries += front->count * (width + rim - 1) / 2;
    dissection->work += (width * width * width - rim * rim * rim) / 3;
}

static void find_rim(Cutter *cutter, Front *front)
{
    for (int i = 0; i < LENGTH(front->child) && front->child[i]; i++) {
        cutter->stacked -= stack_room(front->child[i]);
        for (int j = 0; j < front->child[i]->rim_count; j++)
            see(cutter, front, front->child[i]->rim[j]);
    }
    see_neighbours(cutter, front, cutter->dissection->network);
    see_neighbours(cutter, front, cutter->dissection->reversed);
    front->rim = allocate_copy(cutter->scratch, (size_t)front->rim_count * sizeof *front->rim);
    gsl_sort_int(front->rim, 1, (size_t)front->rim_count);
}

Dissection *dissection_new(const Network *network, double most_work)
{
    const size_t size = (size_t)network->size;
    Dissection *dissection = allocate(1, sizeof *dissection);
    *dissection = (Dissection){.network = network,
                               .reversed = network_reversed(network),
                               .state_at = allocate(size, sizeof(int)),
                               .position_of = allocate(size, sizeof(int)),
                               .front = allocate(2 * size, sizeof(Front))};
    int *invented = network->axes ? NULL : invent_places(dissection);
    const int *place = invented ? invented : network->place;
    const int axes = invented ? LANDMARKS : network->axes;
    const int farthest = gsl_stats_int_max(place, 1, size * axes);
    Cutter cutter = {.dissection = dissection,
                     .axes = axes,
                     .place = place,
                     .reach = find_reach(network, place, axes),
                     .tally = allocate(2 * ((size_t)farthest + 1), sizeof(int)),
                     .scratch = allocate(size, sizeof(int)),
                     .seen_by = allocate(size, sizeof(int))};
    for (int i = 0; i < network->size; i++)
        dissection->state_at[i] = i;
    dissect(&cutter, 0, network->size);
    for (int i = 0; i < network->size; i++)
        dissection->position_of[dissection->state_at[i]] = i;
    for (int i = 0; i < dissection->front_count && dissection->work <= most_work; i++) {
        find_rim(&cutter, &dissection->front[i]);
        count_costs(&cutter, &dissection->front[i]);
    }
    free(invented);
    free(cutter.reach);
    free(cutter.tally);
    free(cutter.scratch);
    free(cutter.seen_by);
    return dissection;
}

void dissection_free(Dissection *dissection)
{
    if (!dissection)
        return;
    for (int i = 0; i < dissection->front_count; i++)
        free(dissection->front[i].rim);
    network_free(dissection->reversed);
    free(dissection->front);
    free(dissection->state_at);
    free(dissection->position_of);
    free(dissection);
}

double network_elimination_work(const Network *network)
{
    Dissection *dissection = dissection_new(network, INFINITY);
    const double work = dissection->work;
    dissection_free(dissection);
    return work;
}

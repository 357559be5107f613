/* Where the vertices are drawn. A family has its own way. Otherwise distances on the page follow
 * those in the graph, by stochastic descent of the stress (Zheng, Pawar and Goodman). */
#include "graph_layout.h"

#include "metastab/base/system.h"

#include "graph_wells.h"

#include <complex.h>
#include <gsl/gsl_statistics.h>
#include <stdlib.h>

enum { LEAST_PIVOTS = 12, LEAST_ROUNDS = 30, MOST_ROUNDS = 200 };
#define MOST_PAIRS 2e5  /* of a pivot and a vertex */
#define MOST_SEARCH 2e7 /* links followed, for all pivots */
#define LAST_PULL 0.03

typedef struct {
    const Network *network;
    const GraphWells *wells;
    double parting; /* further hops between wells, so that a weak link is a long one */
    Point *place;
    uint64_t random;
    int pivots, *pivot;
    int *hops; /* by pivot, then vertex */
} StressLayout;

static double uniform(StressLayout *layout)
{
    return (double)(splitmix(&layout->random) >> 11) * 0x1p-53;
}

/* Each is as far as can be from those before. Returns the greatest distance. */
static int choose_pivots(StressLayout *layout)
{
    const int size = layout->network->size;
    int nearest[MAX_VERTICES] = {0}, farthest = 0, next = 0;
    for (int i = 0; i < layout->pivots; i++) {
        int *hops = layout->hops + (size_t)i * size;
        count_hops(layout->network, layout->pivot[i] = next, hops);
        for (int vertex = 0; vertex < size; vertex++) {
            nearest[vertex] = i ? int_min(nearest[vertex], hops[vertex]) : hops[vertex];
            farthest = int_max(farthest, hops[vertex]);
        }
        for (int vertex = 0; vertex < size; vertex++)
            next = nearest[vertex] > nearest[next] ? vertex : next;
    }
    return farthest;
}

static void pull(const StressLayout *layout, int vertex, int anchor, int hops, double strength)
{
    const GraphWells *wells = layout->wells;
    const bool apart = wells->well_of[vertex] != wells->well_of[anchor];
    const double wanted = hops + (apart ? layout->parting : 0);
    Point *place = &layout->place[vertex];
    const Point away = {place->x - layout->place[anchor].x, place->y - layout->place[anchor].y};
    const double share = strength < wanted * wanted ? strength / (wanted * wanted) : 1;
    const double stretch = share * (wanted / sqrt(away.x * away.x + away.y * away.y + 1e-18) - 1);
    *place = (Point){place->x + stretch * away.x, place->y + stretch * away.y};
}

static void relax(StressLayout *layout, double strength)
{
    enum { MOST_NEIGHBOURS = 8 };
    const Network *network = layout->network;
    for (int turn = 0; turn < layout->pivots; turn++) {
        const int i = (int)(uniform(layout) * layout->pivots);
        const int *hops = layout->hops + (size_t)i * network->size;
        for (int vertex = 0; vertex < network->size; vertex++)
            if (hops[vertex] > 0)
                pull(layout, vertex, layout->pivot[i], hops[vertex], strength);
    }
    for (int vertex = 0; layout->pivots < network->size && vertex < network->size; vertex++)
        for (size_t link = network->first[vertex];
             link < network->first[vertex + 1] && link < network->first[vertex] + MOST_NEIGHBOURS;
             link++)
            pull(layout, vertex, network->to[link], 1, fmin(strength, 0.5));
}

static double complex as_complex(Point point)
{
    return point.x + I * point.y;
}

/* A lattice is set square, and anything else lies along its length, with the first vertex at the
 * upper left. */
static void turn_upright(const Network *network, Point *place)
{
    double complex mean = 0, spread = 0, squareness = 0;
    for (int i = 0; i < network->size; i++)
        mean += as_complex(place[i]) / network->size;
    double inertia = 0;
    for (int i = 0; i < network->size; i++) {
        const double complex z = as_complex(place[i]) - mean;
        spread += z * z;
        inertia += creal(z * conj(z));
        const Point other = place[network->to[network->first[i]]];
        squareness += cexp(4 * I * atan2(other.y - place[i].y, other.x - place[i].x));
    }
    const double complex first = as_complex(place[0]) - mean;
    double angle = cabs(spread) > 0.1 * inertia ? carg(spread) / 2 : carg(first) + M_PI / 2;
    if (cabs(squareness) > 0.8 * network->size)
        angle -= remainder(angle - carg(squareness) / 4, M_PI / 2);
    const double complex turn = cexp(-I * angle), corner = first * turn;
    for (int i = 0; i < network->size; i++) {
        const double complex z = (as_complex(place[i]) - mean) * turn;
        place[i] = (Point){creal(corner) > 0 ? -creal(z) : creal(z),
                           cimag(corner) < 0 ? -cimag(z) : cimag(z)};
    }
}

/* False unless the graph is a path, however its vertices are numbered. */
static bool lay_out_in_a_row(const Network *network, Point *place)
{
    int end = 0, hops[MAX_VERTICES];
    while (end + 1 < network->size && network->first[end + 1] - network->first[end] > 1)
        end++;
    count_hops(network, end, hops);
    for (int i = 0; i < network->size; i++)
        place[i] = (Point){hops[i], 0};
    return gsl_stats_int_max(hops, 1, (size_t)network->size) == network->size - 1;
}

static void lay_out_by_stress(const ModelSpec *spec, Point *place)
{
    const Network *network = graph_of(spec)->two_way;
    const int size = network->size;
    const double affordable = fmin(MOST_PAIRS / size, MOST_SEARCH / (double)network_links(network));
    const int pivots = int_min(int_max((int)affordable, LEAST_PIVOTS), size);
    const GraphWells *wells = graph_wells_at(spec, 1);
    StressLayout layout = {network,
                           wells,
                           wells->deep && size >= 2 * wells->well_count ? 2.0 / wells->well_count
                                                                        : 0,
                           place,
                           1,
                           pivots,
                           allocate((size_t)pivots, sizeof(int)),
                           allocate((size_t)pivots * size, sizeof(int))};
    const double reach = choose_pivots(&layout) + layout.parting;
    for (int i = 0; i < size; i++)
        place[i] = (Point){reach * uniform(&layout), reach * uniform(&layout)};
    const int rounds =
        int_clamp((int)(LEAST_ROUNDS * MOST_PAIRS / pivots / size), LEAST_ROUNDS, MOST_ROUNDS);
    for (int round = 0; round < rounds; round++)
        relax(&layout, reach * reach * pow(LAST_PULL / (reach * reach), round / (rounds - 1.0)));
    turn_upright(network, place);
    free(layout.pivot);
    free(layout.hops);
}

static double usual_spacing(const Point *place, int count)
{
    double nearest[MAX_VERTICES];
    for (int i = 0; i < count; i++) {
        nearest[i] = INFINITY;
        for (int j = 0; j < count; j++) {
            const double x = place[i].x - place[j].x, y = place[i].y - place[j].y;
            nearest[i] = j != i && x * x + y * y < nearest[i] ? x * x + y * y : nearest[i];
        }
    }
    return sqrt(gsl_stats_select(nearest, 1, (size_t)count, (size_t)count / 4));
}

static void *build(const void *source)
{
    const Graph *graph = graph_of(source);
    GraphLayout *layout = allocate(1, sizeof *layout);
    const int count = graph->chain->size;
    if (graph->member.family)
        for (int vertex = 0; vertex < count; vertex++)
            layout->place[vertex] = graph->member.family->place(graph->member, vertex);
    else if (!lay_out_in_a_row(graph->two_way, layout->place))
        lay_out_by_stress(source, layout->place);
    layout->spacing = usual_spacing(layout->place, count);
    return layout;
}

const GraphLayout *graph_layout(const ModelSpec *spec)
{
    static const MemoKind kind = {build, free};
    return memo_borrow(&kind, graph_of(spec)->key, spec);
}

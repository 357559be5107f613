/* From a typed table to a chain: whether it is in one piece, its law, and its period. */
#include "graph.h"

#include "metastab/base/file.h"
#include "metastab/base/system.h"
#include "metastab/base/text.h"
#include "metastab/markov/passage.h"
#include "metastab/markov/vector.h"

#include "models/graph/read/scanner.h"

#include <gsl/gsl_statistics.h>
#include <stdlib.h>

#define BALANCED 1e-6 /* nats between the flows either way: the rounding of a printout */
#define ROUNDING 1e-11

Probability link_chance(const Network *network, int from, int to)
{
    for (size_t link = network->first[from]; link < network->first[from + 1]; link++)
        if (network->to[link] == to)
            return network->rate[link];
    return 0;
}

int count_hops(const Network *network, int from, int *hops)
{
    int queue[MAX_VERTICES] = {from}, count = 1;
    for (int i = 0; i < network->size; i++)
        hops[i] = i == from ? 0 : -1;
    for (int done = 0; done < count && count < network->size; done++)
        for (size_t link = network->first[queue[done]]; link < network->first[queue[done] + 1];
             link++)
            if (hops[network->to[link]] < 0)
                hops[queue[count++] = network->to[link]] = hops[queue[done]] + 1;
    return count;
}

static Network *network_of(const TypedChain *typed)
{
    Network *network = network_new(typed->names->count, 0);
    for (int i = 0; i < network->size; i++) {
        const double *row = typed_row(typed, i);
        network_begin_row(network, i);
        for (int j = 0; j < network->size; j++)
            if (row[j] > 0 && j != i)
                network_link(network, i, j, row[j]);
    }
    return network;
}

static int first_unreached(const Network *network)
{
    int hops[MAX_VERTICES], vertex = 0;
    if (count_hops(network, 0, hops) == network->size)
        return NO_VERTEX;
    while (hops[vertex] >= 0)
        vertex++;
    return vertex;
}

static bool check_edges_join(const Network *chain, const VertexNames *names, Error *error)
{
    const int apart = first_unreached(chain);
    return apart == NO_VERTEX ||
           error_refuse(error, "the graph is in pieces: %.60s cannot be reached from %.60s",
                        names->name[apart], names->name[0]);
}

static bool check_states_communicate(const Network *chain, const VertexNames *names, Error *error)
{
    for (int i = 0; i < chain->size; i++)
        if (chain->first[i] == chain->first[i + 1])
            return error_refuse(error,
                                "state %.60s cannot be left, so no other can be reached from it",
                                names->name[i]);
    Network *reversed = network_reversed(chain);
    const int unreached = first_unreached(chain), trapped = first_unreached(reversed);
    network_free(reversed);
    return (unreached == NO_VERTEX && trapped == NO_VERTEX) ||
           error_refuse(error, "state %.60s cannot be reached from state %.60s",
                        names->name[unreached == NO_VERTEX ? 0 : unreached],
                        names->name[unreached == NO_VERTEX ? trapped : 0]);
}

/* ln(π(j) / π(i)), if the two are in balance. */
static Nats log_balance(const TypedChain *typed, int i, int j)
{
    const double there = typed_row(typed, i)[j], back = typed_row(typed, j)[i];
    return there == back ? 0 : log(there / back);
}

/* Takes π from balance along a tree, which keeps its digits at any range, and then tries it on
 * every link. What little is out of balance is shared between the two ways. */
static bool balance(Network *chain, const TypedChain *typed)
{
    int queue[MAX_VERTICES] = {0}, count = 1;
    bool seen[MAX_VERTICES] = {true};
    Nats *mass = chain->log_mass, worst = 0;
    for (int done = 0; done < count; done++)
        for (size_t link = chain->first[queue[done]]; link < chain->first[queue[done] + 1];
             link++) {
            const int i = queue[done], j = chain->to[link];
            const Nats across = mass[i] + log_balance(typed, i, j);
            if (!seen[j])
                mass[queue[count++] = j] = across;
            seen[j] = true;
            if (!(fabs(across - mass[j]) < BALANCED))
                return false;
            worst = fmax(worst, fabs(across - mass[j]));
        }
    for (int i = 0; i < chain->size && worst > ROUNDING; i++)
        for (size_t link = chain->first[i]; link < chain->first[i + 1]; link++) {
            const int j = chain->to[link];
            chain->rate[link] *= exp((mass[j] - mass[i] - log_balance(typed, i, j)) / 2);
        }
    network_normalise(chain);
    return true;
}

static Network *make_two_way(const Network *chain, const TypedChain *typed)
{
    Network *two_way = network_new(chain->size, 0);
    const Nats *mass = chain->log_mass;
    memcpy(two_way->log_mass, mass, (size_t)chain->size * sizeof *mass);
    two_way->reversible = true;
    for (int i = 0; i < chain->size; i++) {
        network_begin_row(two_way, i);
        for (int j = 0; j < chain->size; j++) {
            const double there = typed_row(typed, i)[j], back = typed_row(typed, j)[i];
            if (j != i && there + back > 0)
                network_link(two_way, i, j, (there + exp(log(back) + mass[j] - mass[i])) / 2);
        }
    }
    return two_way;
}

/* The period divides the length of every round trip. */
static bool is_periodic(const Network *chain, const double *stay)
{
    int hops[MAX_VERTICES], period = vector_size(stay, chain->size) > 0;
    count_hops(chain, 0, hops);
    for (int i = 0; i < chain->size && period != 1; i++)
        for (size_t link = chain->first[i]; link < chain->first[i + 1]; link++)
            for (int lag = hops[i] + 1 - hops[chain->to[link]]; lag > 0;) {
                const int rest = period % lag;
                period = lag;
                lag = rest;
            }
    return period > 1;
}

static bool complete(Graph *graph, Network *chain, const TypedChain *typed, bool is_matrix)
{
    Error *error = &graph->fault;
    if (chain->size < 2)
        return error_refuse(error, "a chain needs at least two states");
    if (is_matrix ? !check_states_communicate(chain, &graph->names, error)
                  : !check_edges_join(chain, &graph->names, error))
        return false;
    chain->reversible = balance(chain, typed);
    if (!chain->reversible && !passage_find_masses(chain))
        return error_refuse(error, "its states' masses differ by more than a double can hold");
    graph->two_way = chain->reversible ? chain : make_two_way(chain, typed);
    graph->stay = vector_new(chain->size);
    for (int i = 0; i < chain->size; i++)
        graph->stay[i] = typed_row(typed, i)[i];
    graph->periodic = is_periodic(chain, graph->stay);
    graph->flat = ROUNDING > gsl_stats_max(chain->log_mass, 1, (size_t)chain->size) -
                                 gsl_stats_min(chain->log_mass, 1, (size_t)chain->size);
    graph->member = typed->member;
    graph->amended = typed->amended;
    return true;
}

/* Equal texts are one pointer. */
static Digest key_of(const GraphSpec *spec)
{
    return spec->matrix ? ~(Digest)(uintptr_t)spec->matrix : (uintptr_t)spec->edges;
}

/* Read as edges, my-graph.csv would be one. */
static bool check_is_no_file(const char *text, Error *error)
{
    static const char *const endings[] = {".txt", ".csv", ".tsv", ".dat", ".edges", ".edgelist"};
    for (int i = 0; i < LENGTH(endings) && !strpbrk(text, ",\n"); i++)
        if (path_has_ending(text, endings[i]))
            return error_refuse(error,
                                "'%.100s' is read as a file only if it exists and is given by "
                                "itself on the command line",
                                text);
    return true;
}

static void *build(const void *source)
{
    const GraphSpec *spec = source;
    Graph *graph = allocate(1, sizeof *graph);
    TypedChain typed = {.names = &graph->names};
    graph->key = key_of(spec);
    char *text = with_plain_cells(spec->matrix ? spec->matrix : spec->edges, &graph->fault);
    if (text && check_is_no_file(text, &graph->fault) &&
        (spec->matrix ? read_matrix : read_edges)(&typed, text, &graph->fault)) {
        Network *chain = network_of(&typed);
        if (complete(graph, chain, &typed, spec->matrix))
            graph->chain = chain;
        else
            network_free(chain);
    }
    free(text);
    free(typed.entry);
    return graph;
}

static void graph_free(void *value)
{
    Graph *graph = value;
    for (int i = 0; i < graph->names.count; i++)
        free(graph->names.name[i]);
    if (graph->two_way != graph->chain)
        network_free(graph->two_way);
    network_free(graph->chain);
    free(graph->stay);
    free(graph);
}

const Graph *graph_of(const ModelSpec *spec)
{
    static const MemoKind kind = {build, graph_free};
    return memo_borrow(&kind, key_of(graph_spec(spec)), graph_spec(spec));
}

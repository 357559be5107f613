/* The general solvers on chains with no coordinates, and on chains with no reversal. */
#include "tests/support/check.h"

#include "metastab/base/system.h"
#include "metastab/markov/evolution.h"
#include "metastab/markov/modes.h"
#include "metastab/markov/passage.h"
#include "metastab/markov/vector.h"

#include <complex.h>
#include <gsl/gsl_errno.h>

/* The lazy walk on two cliques of k, with an edge from k - 1 to k. */
static Network *barbell(int k)
{
    Network *network = network_new(2 * k, 0);
    network->reversible = true;
    for (int i = 0; i < 2 * k; i++) {
        const int degree = k - 1 + (i == k - 1 || i == k);
        network->log_mass[i] = log(degree);
        network_begin_row(network, i);
        for (int j = 0; j < 2 * k; j++)
            if (j != i && (j / k == i / k || (i + j == 2 * k - 1 && abs(i - j) == 1)))
                network_link(network, i, j, 0.5 / degree);
    }
    network_normalise(network);
    return network;
}

/* The slowest mode is odd, and takes one value on the bridge and one off it: a 2 × 2 problem. The
 * plain walk reaches the bridge in k - 1 steps, and crosses it in k (k - 1) + 1. */
TEST(a_barbell_has_its_gap_and_its_crossing_time)
{
    enum { K = 40 };
    Network *network = barbell(K);
    const double off = (K - 2.0) / (K - 1), trace = off - 1.0 / K, product = -(off + 1) / K;
    const double root = trace / 2 + sqrt(trace * trace / 4 - product);
    assert_close(modes_gap(network, NULL).value, (1 - root) / 2, 1e-10);
    bool inside[2 * K] = {false};
    memset(inside, true, K);
    assert_close(passage_time(network, inside, NULL).value, 2 * K * K, 1e-12);
    double *slowest = modes_slowest(network, NULL);
    assert_close(slowest[0], -slowest[2 * K - 1], 1e-8);
    assert_close(slowest[K - 1] / slowest[0], (K - 1) * (root - off), 1e-8);
    free(slowest);
    network_free(network);
}

/* A committor needs elimination, and as one dense block this would take 13 GB. */
TEST(a_large_grid_is_eliminated_without_its_coordinates)
{
    enum { SIDE = 200, SIZE = SIDE * SIDE };
    Network *network = network_new(SIZE, 0);
    network->reversible = true;
    double *chance = vector_new(SIZE);
    bool *unknown = allocate(SIZE, sizeof *unknown);
    for (int i = 0; i < SIZE; i++) {
        const int next[] = {i - SIDE, i + SIDE, i % SIDE ? i - 1 : -1, (i + 1) % SIDE ? i + 1 : -1};
        network_begin_row(network, i);
        for (int way = 0; way < LENGTH(next); way++)
            if (next[way] >= 0 && next[way] < SIZE)
                network_link(network, i, next[way], 0.125);
        /* Three known columns leave two pieces that no link joins. */
        unknown[i] = i % SIDE != 0 && i % SIDE != SIDE / 2 && i % SIDE != SIDE - 1;
        chance[i] = unknown[i] ? 0 : i % SIDE / (SIDE - 1.0);
    }
    network_normalise(network);
    assert_close(modes_gap(network, NULL).value, (1 - cos(M_PI / SIDE)) / 4, 1e-10);
    assert_true(passage_fill(network, unknown, 0, chance, NULL));
    for (int i = 0; i < SIZE; i++)
        assert_close(chance[i], i % SIDE / (SIDE - 1.0), 1e-11);
    free(unknown);
    free(chance);
    network_free(network);
}

typedef struct {
    int size;
    Probability on, back;
} Drift;

static Network *cycle(Drift drift)
{
    Network *network = network_new(drift.size, 0);
    for (int i = 0; i < drift.size; i++) {
        network_begin_row(network, i);
        network_link(network, i, (i + 1) % drift.size, drift.on);
        if (drift.back > 0)
            network_link(network, i, (i + drift.size - 1) % drift.size, drift.back);
    }
    network_normalise(network);
    return network;
}

/* The wait for state 0 is the gambler's ruin. */
TEST(a_cycle_with_drift_has_passage_times_but_no_gap)
{
    enum { SIZE = 50, START = 7 };
    static const Drift drifts[] = {{SIZE, 0.3, 0.2}, {SIZE, 0.6, 0}};
    bool inside[SIZE] = {false};
    memset(inside + 1, true, SIZE - 1);
    for (const Drift *drift = drifts; drift < drifts + LENGTH(drifts); drift++) {
        Network *network = cycle(*drift);
        network->start = START;
        const double odds = drift->back / drift->on;
        const double round_the_top = (1 - pow(odds, START)) / (1 - pow(odds, SIZE));
        assert_close(passage_time(network, inside, NULL).value,
                     (SIZE * round_the_top - START) / (drift->on - drift->back), 1e-12);
        assert_contains(modes_gap(network, NULL).reason, "not reversible");
        assert_null(modes_slowest(network, NULL));
        network_free(network);
    }
}

static Probability distance_by_fourier(Drift drift, double steps)
{
    Probability distance = 0;
    for (int i = 0; i < drift.size; i++) {
        double complex excess = 0;
        for (int k = 1; k < drift.size; k++) {
            const double complex turn = cexp(2 * M_PI * I * k / drift.size);
            excess += cpow(1 + drift.on * (turn - 1) + drift.back * (conj(turn) - 1), steps) *
                      cpow(turn, -i);
        }
        distance += cabs(excess) / drift.size / 2;
    }
    return distance;
}

/* The later ones go round many times before they spread, and the last hardly ever stays put. */
TEST(the_law_on_a_cycle_with_drift_is_its_fourier_series)
{
    static const Drift drifts[] = {{60, 0.3, 0.2}, {100, 3e-5, 1e-5}, {200, 0.5, 0},
                                   {40, 0.999, 0}, {3, 0.9999, 0},    {80, 0.9, 0.0999}};
    for (const Drift *drift = drifts; drift < drifts + LENGTH(drifts); drift++) {
        Network *network = cycle(*drift);
        Evolution *evolution = evolution_new(network, modes_gap(network, NULL));
        const double mixing = evolution_time_to(evolution, 0.25, NULL).value;
        assert_close(distance_by_fourier(*drift, ceil(mixing)), 0.25, 1e-2);
        for (int octave = -6; octave <= 2; octave++) {
            const double steps = ceil(ldexp(mixing, octave));
            assert_close(evolution_distance(evolution, steps, NULL).value,
                         distance_by_fourier(*drift, steps), 1e-5);
        }
        evolution_free(evolution);
        network_free(network);
    }
}

int main(void)
{
    gsl_set_error_handler_off();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_barbell_has_its_gap_and_its_crossing_time),
        cmocka_unit_test(a_large_grid_is_eliminated_without_its_coordinates),
        cmocka_unit_test(a_cycle_with_drift_has_passage_times_but_no_gap),
        cmocka_unit_test(the_law_on_a_cycle_with_drift_is_its_fourier_series),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

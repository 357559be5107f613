/* The exact row of Swendsen–Wang on counts, in sums of positive terms.
 *
 * With r the chance that a pair is not joined, m spins of one colour split into (m_1, …, m_q) with
 * probability m! r^(Σ_{j<k} m_j m_k) Π A_k(m_k) / m_k!, where A_k(m) is the chance that every
 * cluster of m spins takes colour k. The row is the convolution of the q splits. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "spin_moves.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SPINS = 400 };

typedef struct {
    struct {
        int n, q;
        double rate, field[MAX_COLOURS];
    } key;
    Nats all_colour[MAX_COLOURS][MOST_SPINS + 1]; /* ln A */
    double below[MAX_COLOURS][MOST_SPINS + 1];    /* [k][s]: k counts with a sum below s */
} Tables;

static Nats log_choose(int n, int k)
{
    const Nats *log_factorial = log_factorials();
    return log_factorial[n] - log_factorial[k] - log_factorial[n - k];
}

/* Removing one fixed spin leaves a second fixed spin in a cluster of j, to which it was joined. */
static void fill_connected(Nats *connected, int n, double rate)
{
    connected[1] = 0;
    for (int m = 2; m <= n; m++) {
        connected[m] = -INFINITY;
        for (int j = 1; j < m; j++)
            connected[m] =
                log_add(connected[m], log_choose(m - 2, j - 1) + log(-expm1(-rate * j)) -
                                          rate * j * (m - j - 1) + connected[j] + connected[m - j]);
    }
}

static void fill_tables(Tables *tables)
{
    const int n = tables->key.n, q = tables->key.q;
    Nats connected[MOST_SPINS + 1] = {0}, all_odds[MOST_SPINS + 1] = {0};
    fill_connected(connected, n, tables->key.rate);
    for (int size = 1; size <= n; size++) {
        all_odds[size] = -INFINITY;
        for (int k = 0; k < q; k++)
            all_odds[size] = log_add(all_odds[size], tables->key.field[k] * size);
    }
    for (int k = 0; k < q; k++) {
        Nats *all = tables->all_colour[k];
        all[0] = 0;
        for (int m = 1; m <= n; m++) {
            all[m] = -INFINITY;
            for (int size = 1; size <= m; size++)
                all[m] = log_add(all[m], log_choose(m - 1, size - 1) + connected[size] -
                                             tables->key.rate * size * (m - size) +
                                             tables->key.field[k] * size - all_odds[size] +
                                             all[m - size]);
            tables->below[k][m] = k ? tables->below[k][m - 1] + tables->below[k - 1][m] : 1;
        }
    }
}

/* Rows are asked for a level at a time, so each thread keeps its last tables. */
static const Tables *tables_for(const Model *model, Level level)
{
    static _Thread_local Tables tables;
    const double coupling = level.t * spins_of(model)->coupling;
    bool same = tables.key.n == model->spec.n && tables.key.q == model->spec.q &&
                tables.key.rate == coupling / model->spec.n;
    tables.key.n = model->spec.n;
    tables.key.q = model->spec.q;
    tables.key.rate = coupling / model->spec.n;
    for (int k = 0; k < model->spec.q; k++) {
        same = same && tables.key.field[k] == coupling * spins_of(model)->field[k];
        tables.key.field[k] = coupling * spins_of(model)->field[k];
    }
    if (!same)
        fill_tables(&tables);
    return &tables;
}

/* The place of a + b among the counts with the same total. */
static size_t rank_of_sum(const Tables *tables, const State *a, const State *b)
{
    double rank = 0;
    for (int k = 1, sum = 0; k < tables->key.q; k++) {
        sum += a->count[k] + b->count[k];
        rank += tables->below[k][sum];
    }
    return (size_t)rank;
}

static Probability split_chance(const Tables *tables, int spins, const State *split)
{
    const Nats *log_factorial = log_factorials();
    Nats chance = log_factorial[spins];
    for (int k = 0; k < tables->key.q; k++) {
        const int m = split->count[k];
        chance +=
            tables->all_colour[k][m] - log_factorial[m] - tables->key.rate * m * (spins - m) / 2;
    }
    return exp(chance);
}

void swendsen_wang_row(const Chain *chain, Level level, const State *from, RowSink sink,
                       void *context)
{
    const Model *model = &chain->model;
    assert(model->spec.n <= MOST_SPINS);
    const Tables *tables = tables_for(model, level);
    const size_t states = (size_t)round(model->states);
    const State none = {0};
    Probability *law = allocate(states, sizeof *law);
    law[0] = 1;
    for (int k = 0, placed = 0; k < model->spec.q; placed += from->count[k++]) {
        Probability *next = allocate(states, sizeof *next);
        State split = {.count = {from->count[k]}};
        do {
            const Probability chance = split_chance(tables, from->count[k], &split);
            State before = {.count = {placed}};
            do
                next[rank_of_sum(tables, &before, &split)] +=
                    chance * law[rank_of_sum(tables, &before, &none)];
            while (spins_next_state(model, &before));
        } while (spins_next_state(model, &split));
        free(law);
        law = next;
    }
    State to = spins_first_state(model);
    do {
        const Probability chance = law[rank_of_sum(tables, &to, &none)];
        if (chance > 0 && memcmp(to.count, from->count, sizeof to.count) != 0 &&
            model_allows(model, &to))
            sink(context, &to, chance);
    } while (spins_next_state(model, &to));
    free(law);
}

double swendsen_wang_row_work(const Model *model)
{
    const int n = model->spec.n, q = model->spec.q;
    if (n > MOST_SPINS)
        return INFINITY;
    /* A typical row, that of equal counts: the last convolution is the largest. */
    double splits = 1, before = 1;
    for (int k = 1; k < q; k++) {
        splits *= ((double)n / q + k) / k;
        before *= ((double)n * (q - 1) / q + k) / k;
    }
    return model->states * (10 * q * splits * before + 20 * model->states);
}

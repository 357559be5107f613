/* The sum over a box is a q-fold convolution, done by halves. Each value of a half is a graded sum,
 * and its logarithm is smooth enough that most values are interpolated. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "graded_sum.h"
#include "spins_sums.h"

#include <stdlib.h>

enum { NODES = 17, CHECKS = 3, SHORTEST_INTERPOLATED = 128 };

/* The log sum of some colours, for each total from low to high. */
typedef struct {
    int low, high;
    Nats *value;
} Table;

typedef struct {
    Table left, right;
    int kink; /* the total at which an upper bound starts to bind */
    GradedRule *rule;
} Halves;

static Nats convolve_range(const Halves *halves, int total, int low, int high)
{
    const GradedNodes *nodes = graded_rule_nodes(halves->rule, low, high);
    for (int i = 0; i < nodes->count; i++)
        nodes->term[i] =
            halves->left.value[nodes->node[i]] + halves->right.value[total - nodes->node[i]];
    return graded_log_sum(nodes);
}

static Nats convolve(const Halves *halves, int total)
{
    int low = int_max(halves->left.low, total - halves->right.high);
    const int high = int_min(halves->left.high, total - halves->right.low);
    const int kink = halves->kink;
    const int ends[] = {int_min(kink, total - kink), int_max(kink, total - kink), high};
    Nats sum = -INFINITY;
    for (int i = 0; i < LENGTH(ends); i++)
        if (ends[i] >= low && ends[i] <= high) {
            sum = log_add(sum, convolve_range(halves, total, low, ends[i]));
            low = ends[i] + 1;
        }
    return sum;
}

typedef struct {
    int node[NODES];
    double weight[NODES];
    Nats value[NODES];
} Interpolant;

static Nats interpolant_at(const Interpolant *fit, int total)
{
    /* Products in place of the formula's quotients, so that there is one division. */
    double above = 0, below = 0, product = 1;
    for (int i = 0; i < NODES; i++) {
        const double distance = total - fit->node[i], weight = fit->weight[i] * product;
        above = above * distance + weight * (fit->value[i] - fit->value[0]);
        below = below * distance + weight;
        product *= distance;
    }
    return fit->value[0] + above / below;
}

/* The barycentric formula, on the integers nearest to Chebyshev's points. Says whether it holds. */
static bool interpolant_fit(Interpolant *fit, const Halves *halves, int low, int high)
{
    for (int i = 0; i < NODES; i++) {
        fit->node[i] = low + (int)lround((high - low) * (1 - cos(M_PI * i / (NODES - 1))) / 2);
        fit->value[i] = convolve(halves, fit->node[i]);
    }
    for (int i = 0; i < NODES; i++) {
        fit->weight[i] = 1;
        for (int j = 0; j < NODES; j++)
            fit->weight[i] /= i == j ? 1 : fit->node[i] - fit->node[j];
    }
    for (int i = 1; i < NODES - 1; i += NODES / CHECKS) {
        const int total = (fit->node[i] + fit->node[i + 1]) / 2;
        const Nats value = convolve(halves, total);
        if (!(fabs(interpolant_at(fit, total) - value) < 1e-10 + 4e-15 * fabs(value)))
            return false;
    }
    return true;
}

static void tabulate(const Halves *halves, Nats *value, int low, int high)
{
    const bool direct = high - low < SHORTEST_INTERPOLATED;
    Interpolant fit;
    /* m ln m is not smooth near 0, so a long stretch that reaches there is not worth trying. */
    if (!direct && (high >= 3 * low || !interpolant_fit(&fit, halves, low, high))) {
        tabulate(halves, value, low, (low + high) / 2);
        tabulate(halves, value, (low + high) / 2 + 1, high);
        return;
    }
    for (int total = low; total <= high; total++)
        value[total] = direct ? convolve(halves, total) : interpolant_at(&fit, total);
}

static bool colours_alike(const SpinBox *box, int a, int b, int count)
{
    for (int i = 0; i < count; i++)
        if (box->factor[a + i].linear != box->factor[b + i].linear ||
            box->low[a + i] != box->low[b + i] || box->high[a + i] != box->high[b + i])
            return false;
    return true;
}

/* The table of `count` colours from `first`, for the totals that the other colours leave open. */
static Table table_of(const SpinBox *box, int first, int count, GradedRule *rule)
{
    int low[2] = {0}, high[2] = {0}, kink = box->n; /* of the others, and of these */
    for (int k = 0; k < box->q; k++) {
        const bool own = k >= first && k < first + count;
        low[own] += box->low[k];
        high[own] += box->high[k];
        kink = int_min(kink, box->high[k]);
    }
    const Table table = {int_max(low[1], box->n - high[0]), int_min(high[1], box->n - low[0]),
                         allocate((size_t)box->n + 1, sizeof(Nats))};
    if (count == 1) {
        for (int c = table.low; c <= table.high; c++)
            table.value[c] = spin_factor_at(&box->factor[first], c);
        return table;
    }
    const int half = count / 2;
    const bool twins = 2 * half == count && colours_alike(box, first, first + half, half);
    Halves halves = {.left = table_of(box, first, half, rule), .kink = kink, .rule = rule};
    halves.right = twins ? halves.left : table_of(box, first + half, count - half, rule);
    tabulate(&halves, table.value, table.low, table.high);
    free(halves.left.value);
    if (!twins)
        free(halves.right.value);
    return table;
}

Nats spin_box_sum(const SpinBox *box)
{
    for (int k = 0; k < box->q; k++)
        if (box->low[k] > box->high[k])
            return -INFINITY;
    GradedRule *rule = graded_rule_new(box->n, box->factor[0].sharpness);
    const Table table = table_of(box, 0, box->q, rule);
    const Nats sum = table.low <= table.high ? table.value[box->n] : -INFINITY;
    free(table.value);
    graded_rule_free(rule);
    return sum;
}

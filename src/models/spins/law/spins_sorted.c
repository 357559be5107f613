/* Sums over descending counts. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "graded_sum.h"
#include "spins_sums.h"

#include <stdlib.h>

/* The last two colours, which share `total`, with the larger from low to high. */
static Nats pair_sum(const SpinBox *box, GradedRule *rule, int total, int low, int high)
{
    const SpinFactor *larger = &box->factor[box->q - 2], *smaller = larger + 1;
    const GradedNodes *nodes =
        graded_rule_nodes(rule, int_max(low, (total + 1) / 2), int_min(high, total));
    for (int i = 0; i < nodes->count; i++)
        nodes->term[i] = spin_factor_at(larger, nodes->node[i]) +
                         spin_factor_at(smaller, total - nodes->node[i]);
    return graded_log_sum(nodes);
}

/* The inner bounds have a kink at n/2 and round by parity, so each of four parts is smooth. */
static Nats triple_sum(const SpinBox *box, GradedRule *inner)
{
    const int n = box->n;
    GradedRule *outer = graded_rule_new(n, 4 * box->factor[0].sharpness);
    Nats sum = -INFINITY;
    for (int part = 0; part < 4; part++) {
        const int parity = part % 2;
        const int low = int_max(box->low[0], part < 2 ? (n + 2) / 3 : n / 2 + 1);
        const int high = int_min(box->high[0], part < 2 ? n / 2 : n);
        if (low > high)
            continue;
        const GradedNodes *nodes =
            graded_rule_nodes(outer, (low - parity + 1) / 2, (high - parity) / 2);
        for (int i = 0; i < nodes->count; i++) {
            const int first = 2 * nodes->node[i] + parity;
            nodes->term[i] =
                spin_factor_at(&box->factor[0], first) + pair_sum(box, inner, n - first, 0, first);
        }
        sum = log_add(sum, graded_log_sum(nodes));
    }
    graded_rule_free(outer);
    return sum;
}

/* sum[j][s]: the j smallest counts add up to s, and none is above the value reached so far. */
static Nats recurrence_sum(const SpinBox *box)
{
    const int n = box->n, q = box->q;
    Nats(*sum)[SORTED_SUM_SPINS + 1] = allocate((size_t)q, sizeof *sum);
    for (int j = 0; j < q; j++)
        for (int s = 0; s <= n; s++)
            sum[j][s] = j == 0 && s == 0 ? 0 : -INFINITY;
    Nats total = -INFINITY;
    for (int value = 0; value <= box->high[0]; value++) {
        for (int j = 1; j < q; j++) {
            const Nats term = spin_factor_at(&box->factor[q - j], value);
            for (int s = value; s <= int_min(j * value, n - (q - j) * value); s++)
                sum[j][s] = log_add(sum[j][s], sum[j - 1][s - value] + term);
        }
        if (value >= box->low[0])
            total = log_add(total, sum[q - 1][n - value] + spin_factor_at(&box->factor[0], value));
    }
    free(sum);
    return total;
}

Nats spin_box_sorted_sum(const SpinBox *box)
{
    if (box->q > 3)
        return recurrence_sum(box);
    GradedRule *rule = graded_rule_new(box->n, box->factor[0].sharpness);
    const Nats sum = box->q == 3 ? triple_sum(box, rule)
                                 : pair_sum(box, rule, box->n, box->low[0], box->high[0]);
    graded_rule_free(rule);
    return sum;
}

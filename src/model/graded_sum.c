#include "metastab/model/graded_sum.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>

/* The window of stride h is an erf of deviation 2h, cut at 6.5 deviations either way. */
enum { MAX_SCALES = 10, WINDOW_STRIDES = 26 };

typedef struct {
    int begin, end; /* distances from the nearer end, over which it rises from 0 to 1 */
    double *rise;
} Window;

struct GradedRule {
    int scales;
    Window window[MAX_SCALES];
    GradedNodes nodes;
};

static double window_at(const Window *window, int distance)
{
    if (distance >= window->end)
        return 1;
    return distance < window->begin ? 0 : window->rise[distance - window->begin];
}

GradedRule *graded_rule_new(int longest, double sharpness)
{
    GradedRule *rule = allocate(1, sizeof *rule);
    for (rule->scales = 1; rule->scales < MAX_SCALES; rule->scales++) {
        const int stride = 1 << rule->scales, width = WINDOW_STRIDES * stride;
        const int smooth_from = (int)(4 * fmax(fabs(sharpness), 0.25) * stride * stride);
        const int begin = int_max(smooth_from, rule->window[rule->scales - 1].end);
        if (2 * (begin + width) > longest)
            break;
        Window *window = &rule->window[rule->scales];
        *window = (Window){begin, begin + width, allocate((size_t)width, sizeof(double))};
        for (int i = 0; i < width; i++)
            window->rise[i] = erfc((width / 2.0 - i) / (2 * stride * M_SQRT2)) / 2;
    }
    const size_t capacity = 2 * (size_t)int_max(longest, 0) + 4;
    rule->nodes.node = allocate(capacity, sizeof(int));
    rule->nodes.weight = allocate(capacity, sizeof(double));
    rule->nodes.term = allocate(capacity, sizeof(Nats));
    return rule;
}

void graded_rule_free(GradedRule *rule)
{
    if (!rule)
        return;
    for (int scale = 1; scale < rule->scales; scale++)
        free(rule->window[scale].rise);
    free(rule->nodes.node);
    free(rule->nodes.weight);
    free(rule->nodes.term);
    free(rule);
}

const GradedNodes *graded_rule_nodes(GradedRule *rule, int low, int high)
{
    GradedNodes *nodes = &rule->nodes;
    const int length = high - low;
    int count = 0;
    for (int scale = 0; scale < rule->scales; scale++) {
        const int stride = 1 << scale;
        const Window *own = &rule->window[scale];
        const bool last = scale + 1 == rule->scales || 2 * own[1].end > length;
        const int reach = last ? length + 1 : own[1].end;
        for (int offset = own->begin / stride * stride; offset <= length - own->begin;
             offset += stride) {
            const int distance = int_min(offset, length - offset);
            if (distance >= reach) {
                offset = int_max(offset, (length - reach) / stride * stride);
                continue;
            }
            nodes->node[count] = low + offset;
            nodes->weight[count++] =
                stride * (window_at(own, distance) - (last ? 0 : window_at(own + 1, distance)));
        }
        if (last)
            break;
    }
    nodes->count = count;
    return nodes;
}

Nats graded_log_sum(const GradedNodes *nodes)
{
    Nats top = -INFINITY;
    for (int i = 0; i < nodes->count; i++)
        top = nodes->term[i] > top ? nodes->term[i] : top;
    double sum = 0;
    for (int i = 0; i < nodes->count; i++)
        if (nodes->term[i] > top - 36)
            sum += nodes->weight[i] * exp(nodes->term[i] - top);
    return top + log(sum);
}

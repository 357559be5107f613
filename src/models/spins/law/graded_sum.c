#include "graded_sum.h"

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
    /* Each scale covers its own stretch at both ends, and at most the middle besides. */
    size_t capacity = (size_t)(int_max(longest, 0) >> (rule->scales - 1)) + 2;
    for (int scale = 1; scale < rule->scales; scale++)
        capacity += 2 * (size_t)((rule->window[scale].end >> (scale - 1)) + 2);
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

/* The offsets from..to at one scale. From `fading` on, the next scale's window takes over. */
static void add_nodes(GradedNodes *nodes, int low, int length, int from, int to, int stride,
                      const Window *own, int fading)
{
    int count = nodes->count;
    for (int offset = (from + stride - 1) & -stride; offset <= to; offset += stride) {
        const int distance = int_min(offset, length - offset);
        nodes->node[count] = low + offset;
        nodes->weight[count++] = stride * (distance < fading ? window_at(own, distance)
                                                             : 1 - window_at(own + 1, distance));
    }
    nodes->count = count;
}

const GradedNodes *graded_rule_nodes(GradedRule *rule, int low, int high)
{
    GradedNodes *nodes = &rule->nodes;
    const int length = high - low;
    const Window *own = rule->window, *last = own + rule->scales - 1;
    int stride = 1;
    nodes->count = 0;
    for (; own < last && 2 * own[1].end <= length; own++, stride *= 2) {
        add_nodes(nodes, low, length, own->begin, own[1].end - 1, stride, own, own[1].begin);
        add_nodes(nodes, low, length, length - own[1].end + 1, length - own->begin, stride, own,
                  own[1].begin);
    }
    add_nodes(nodes, low, length, own->begin, length - own->begin, stride, own, length + 1);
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
    return sum > 0 ? top + log(sum) : -INFINITY;
}

/* Sums over a range of counts in O(√length) terms.
 *
 * The summand must be smooth on the scale √(distance to the nearer end / sharpness), as any product
 * of (c!)^-sharpness and exponentials is. Every term near the ends is taken, and every 2nd, 4th, …
 * further in, blended by erf windows; the relative error is then below 1e-10. */
#ifndef METASTAB_MODELS_SPINS_LAW_GRADED_SUM_H
#define METASTAB_MODELS_SPINS_LAW_GRADED_SUM_H

#include "metastab/base/types.h"

typedef struct GradedRule GradedRule;

typedef struct {
    int count;
    int *node;
    double *weight;
    Nats *term; /* for the caller to fill: the log of the summand at each node */
} GradedNodes;

GradedRule *graded_rule_new(int longest, double sharpness);
void graded_rule_free(GradedRule *rule);
/* The nodes for low..high, both included. They belong to the rule and last until its next call,
 * so nested sums need a rule each. */
const GradedNodes *graded_rule_nodes(GradedRule *rule, int low, int high);
/* ln Σ weight · exp(term); -infinity for an empty range. */
Nats graded_log_sum(const GradedNodes *nodes);

#endif

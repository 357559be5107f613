/* What is known of each operator. */
#ifndef METASTAB_EXPRESSION_OPERATORS_H
#define METASTAB_EXPRESSION_OPERATORS_H

#include "metastab/expression/tree.h"

#include <math.h>

typedef enum { TREND_OTHER, TREND_RISING, TREND_FALLING, TREND_DIPPING } Trend;

typedef struct {
    double (*function)(double);
    /* The derivatives in a and b, as rules in a, b and the value v. NULL stands for 0. */
    const char *slope[2];
    Trend trend;
    Bounds domain; /* where it is not every number */
    double bottom; /* where a valley is lowest */
} OperatorFacts;
extern const OperatorFacts operator_facts[OPERATOR_COUNT];

/* For the operators that quick_value does not work out itself. */
double rarer_value(Operator op, double a, double b, double c);

/* operator_value, with the commonest in line. */
static inline double quick_value(Operator op, double a, double b, double c)
{
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return a / b;
    case OP_NEGATE:
        return -a;
    case OP_SQUARE:
        return a * a;
    case OP_EXP:
        return exp(a);
    default:
        return rarer_value(op, a, b, c);
    }
}

/* The values of the first `roots` roots at a point. */
void tree_evaluate(const Tree *tree, const double *point, int roots, double *values);

#endif

/* Values in doubles. */
#include "operators.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { ON_THE_STACK = 2048, BATCH = 32 };

/* The value of each term: in `few`, or in a new array if that is too short. */
static inline double *evaluate_terms(const Tree *tree, const double *point,
                                     double few[ON_THE_STACK])
{
    double *of = tree->count <= ON_THE_STACK ? few : allocate((size_t)tree->count, sizeof *of);
    of[ZERO_TERM] = 0;
    for (TermId id = 1; id < tree->count; id++) {
        const Term *term = &tree->terms[id];
        of[id] = term->op == OP_CONSTANT ? term->number
                 : term->op == OP_INPUT
                     ? point[(int)term->number]
                     : quick_value(term->op, of[term->a], of[term->b], of[term->c]);
    }
    return of;
}

void tree_evaluate(const Tree *tree, const double *point, int roots, double *values)
{
    double few[ON_THE_STACK], *of = evaluate_terms(tree, point, few);
    for (int i = 0; i < roots; i++)
        values[i] = of[tree->root[i]];
    if (of != few)
        free(of);
}

double expression_value(const Expression *expression, const double *point)
{
    double value;
    tree_evaluate(expression_tree(expression, 0), point, 1, &value);
    return value;
}

static bool is_stepwise(Operator op)
{
    return op == OP_SIGN || op == OP_FLOOR || (op >= OP_NOT && op <= OP_OR);
}

/* A step counts where it enters arithmetic, and not where it only feeds another step. */
uint64_t expression_branch(const Expression *expression, const double *point)
{
    const Tree *tree = expression_tree(expression, 0);
    double few[ON_THE_STACK], *of = evaluate_terms(tree, point, few);
    const TermId root = tree->root[ROOT_VALUE];
    uint64_t digest = is_stepwise(tree->terms[root].op) ? (uint64_t)lround(of[root]) : 0;
    for (const Term *term = tree->terms; term < tree->terms + tree->count; term++) {
        const TermId operands[] = {term->a, term->b, term->c};
        for (int i = 0; !is_stepwise(term->op) && i < operator_arity(term->op); i++)
            if (is_stepwise(tree->terms[operands[i]].op))
                digest = digest * 1000003 + (uint64_t)lround(of[operands[i]]);
    }
    if (of != few)
        free(of);
    return digest;
}

double expression_gradient(const Expression *expression, const double *point, double gradient[2])
{
    double of[ROOT_DY + 1];
    tree_evaluate(expression_tree(expression, 1), point, LENGTH(of), of);
    gradient[0] = of[ROOT_DX];
    gradient[1] = of[ROOT_DY];
    return of[ROOT_VALUE];
}

Jet expression_jet(const Expression *expression, const double *point)
{
    double of[ROOT_COUNT];
    tree_evaluate(expression_tree(expression, 2), point, LENGTH(of), of);
    return (Jet){of[ROOT_VALUE],
                 {of[ROOT_DX], of[ROOT_DY]},
                 {{of[ROOT_DXX], of[ROOT_DXY]}, {of[ROOT_DXY], of[ROOT_DYY]}}};
}

/* Each term passes on its operands' errors, and adds half a unit in its own last place. */
double expression_rounding(const Expression *expression, const double *point)
{
    const double lever = 16; /* an error of half a unit would not move its operand */
    const Tree *tree = expression_tree(expression, 0);
    double *value = allocate(2 * (size_t)tree->count, sizeof *value), *error = value + tree->count;
    for (TermId id = 0; id < tree->count; id++) {
        const Term *term = &tree->terms[id];
        if (term->op <= OP_INPUT) {
            value[id] = term->op == OP_INPUT ? point[(int)term->number] : term->number;
            continue;
        }
        const double a = value[term->a], b = value[term->b], c = value[term->c];
        const double own = value[id] = quick_value(term->op, a, b, c);
        if (term->op == OP_SIGN || term->op == OP_FLOOR ||
            (term->op >= OP_NOT && term->op <= OP_OR))
            continue;
        const double by_a = quick_value(term->op, a + lever * error[term->a], b, c) - own;
        const double by_b = quick_value(term->op, a, b + lever * error[term->b], c) - own;
        const double sum = (fabs(by_a) + fabs(by_b)) / lever + DBL_EPSILON / 2 * fabs(own);
        error[id] = isfinite(sum) ? sum : 0;
    }
    const double rounding = error[tree->root[ROOT_VALUE]];
    free(value);
    return rounding;
}

typedef double BatchRow[BATCH];

static inline void fill_row(Operator op, const Term *term, BatchRow *rows, TermId id, int count)
{
    const double *a = rows[term->a], *b = rows[term->b], *c = rows[term->c];
    for (int i = 0; i < count; i++)
        rows[id][i] = op == OP_CONSTANT ? term->number : quick_value(op, a[i], b[i], c[i]);
}

/* The commonest operators each get a loop of their own. */
static void evaluate_row(const Term *term, BatchRow *rows, TermId id, int count)
{
    if (term->op == OP_CONSTANT)
        fill_row(OP_CONSTANT, term, rows, id, count);
    else if (term->op == OP_ADD)
        fill_row(OP_ADD, term, rows, id, count);
    else if (term->op == OP_SUBTRACT)
        fill_row(OP_SUBTRACT, term, rows, id, count);
    else if (term->op == OP_MULTIPLY)
        fill_row(OP_MULTIPLY, term, rows, id, count);
    else if (term->op == OP_SQUARE)
        fill_row(OP_SQUARE, term, rows, id, count);
    else
        fill_row(term->op, term, rows, id, count);
}

void expression_values(const Expression *expression, const double *const *inputs, int count,
                       double *values)
{
    const Tree *tree = expression_tree(expression, 0);
    BatchRow few[ON_THE_STACK / BATCH];
    BatchRow *rows = tree->count <= LENGTH(few) ? few : allocate((size_t)tree->count, sizeof *rows);
    for (int first = 0; first < count; first += BATCH) {
        const int length = int_min(BATCH, count - first);
        const size_t bytes = (size_t)length * sizeof(double);
        for (TermId id = 0; id < tree->count; id++) {
            const Term *term = &tree->terms[id];
            if (term->op == OP_INPUT)
                memcpy(rows[id], inputs[(int)term->number] + first, bytes);
            else if (term->op != OP_CONSTANT || first == 0)
                evaluate_row(term, rows, id, length);
        }
        memcpy(values + first, rows[tree->root[ROOT_VALUE]], bytes);
    }
    if (rows != few)
        free(rows);
}

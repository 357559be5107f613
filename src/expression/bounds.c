/* Interval arithmetic (Moore), without outward rounding. */
#include "operators.h"

#include "metastab/base/system.h"

#include <stdlib.h>

/* A comparison is false where an operand is undefined, so that has to be known too. */
typedef struct {
    double least, most;
    bool gaps; /* the term may be undefined somewhere in the box */
} Enclosure;

static const Enclosure nothing = {INFINITY, -INFINITY, true};
static const Enclosure anything = {-INFINITY, INFINITY, true};

static bool is_empty(Enclosure a)
{
    return !(a.least <= a.most);
}

static bool holds(Enclosure a, double value)
{
    return a.least <= value && value <= a.most;
}

static bool is_unbounded(Enclosure a)
{
    return isinf(a.least) || isinf(a.most);
}

static Enclosure joined(Enclosure a, Enclosure b)
{
    return (Enclosure){fmin(a.least, b.least), fmax(a.most, b.most), a.gaps || b.gaps};
}

static Enclosure between(double a, double b)
{
    return (Enclosure){fmin(a, b), fmax(a, b), false};
}

static Enclosure truth(bool can_hold, bool can_fail)
{
    return (Enclosure){!can_fail, can_hold, false};
}

static bool can_be_true(Enclosure a)
{
    return a.gaps || a.least != 0 || a.most != 0;
}

/* For an operator that is monotone in each operand. A corner that is undefined is passed over. */
static Enclosure corners(Operator op, Enclosure a, Enclosure b)
{
    Enclosure result = {INFINITY, -INFINITY, false};
    for (int i = 0; i < 4; i++) {
        const double value = quick_value(op, i & 1 ? a.most : a.least, i & 2 ? b.most : b.least, 0);
        result = joined(result, isnan(value) ? nothing : between(value, value));
    }
    return result;
}

static Enclosure product(Enclosure a, Enclosure b)
{
    Enclosure result = corners(OP_PRODUCT_OR_ZERO, a, b);
    result.gaps = (holds(a, 0) && is_unbounded(b)) || (holds(b, 0) && is_unbounded(a));
    return result;
}

static Enclosure quotient(Enclosure a, Enclosure b)
{
    if (holds(b, 0) && (signbit(b.least) || signbit(b.most))) /* 1/−0 is −∞ */
        return anything;
    Enclosure result = corners(OP_DIVIDE, a, b);
    result.gaps |= holds(a, 0) && holds(b, 0);
    return result;
}

static Enclosure power(Enclosure a, Enclosure b)
{
    Enclosure result =
        a.most < 0 ? nothing : corners(OP_POWER, between(fmax(a.least, 0), a.most), b);
    result.gaps |= a.least < 0;
    if (a.least < 0 && (floor(b.most) >= b.least || isinf(a.least))) {
        const double size = corners(OP_POWER, between(fmax(-a.most, 0), -a.least), b).most;
        result = joined(result, between(floor(b.most) >= b.least ? -size : 0, size));
    }
    return result;
}

/* Whether phase + k · period is in it, for some whole k. */
static bool meets(Enclosure a, double phase, double period)
{
    return floor((a.most - phase) / period) >= (a.least - phase) / period;
}

static Enclosure wave(Operator op, Enclosure a)
{
    if (op == OP_TAN)
        return meets(a, M_PI_2, M_PI) ? anything : corners(op, a, a);
    const double crest = op == OP_SIN ? M_PI_2 : 0;
    const Enclosure ends = corners(op, a, a);
    return (Enclosure){meets(a, crest + M_PI, 2 * M_PI) ? -1 : ends.least,
                       meets(a, crest, 2 * M_PI) ? 1 : ends.most, ends.gaps};
}

static Enclosure by_trend(const OperatorFacts *facts, Enclosure a)
{
    const Bounds domain =
        facts->domain.least < facts->domain.most ? facts->domain : (Bounds){-INFINITY, INFINITY};
    const double least = fmax(a.least, domain.least), most = fmin(a.most, domain.most);
    if (least > most)
        return nothing;
    Enclosure result = between(facts->function(least), facts->function(most));
    if (facts->trend == TREND_DIPPING && holds(a, facts->bottom))
        result.least = facts->function(facts->bottom);
    result.gaps = least > a.least || most < a.most;
    return result;
}

/* Where every operand is defined. */
static Enclosure enclose_defined(Operator op, Enclosure a, Enclosure b)
{
    const bool overlap = a.least <= b.most && b.least <= a.most;
    switch (op) {
    case OP_SIN:
    case OP_COS:
    case OP_TAN:
        return wave(op, a);
    case OP_EQUAL:
        return truth(overlap, a.least != b.most || a.most != b.least);
    case OP_MULTIPLY:
    case OP_PRODUCT_OR_ZERO:
        return product(a, b);
    case OP_DIVIDE:
        return quotient(a, b);
    case OP_POWER:
        return power(a, b);
    case OP_ATAN2:
        return holds(a, 0) && b.least <= 0 ? between(-M_PI, M_PI) : corners(op, a, b);
    case OP_LOG_GAP:
        return overlap ? between(-INFINITY, corners(op, a, b).most) : corners(op, a, b);
    default:
        return operator_arity(op) == 1 ? by_trend(&operator_facts[op], a) : corners(op, a, b);
    }
}

static Enclosure enclose(Operator op, Enclosure a, Enclosure b, Enclosure c)
{
    const Enclosure none = {INFINITY, -INFINITY, false};
    if (op == OP_SELECT)
        return joined(can_be_true(c) ? a : none, holds(c, 0) ? b : none);
    if (op == OP_NOT)
        return truth(holds(a, 0), can_be_true(a));
    if (op == OP_AND)
        return truth(can_be_true(a) && can_be_true(b), holds(a, 0) || holds(b, 0));
    if (op == OP_OR)
        return truth(can_be_true(a) || can_be_true(b), holds(a, 0) && holds(b, 0));
    Enclosure result = is_empty(a) || is_empty(b) ? nothing : enclose_defined(op, a, b);
    result.gaps |= a.gaps || b.gaps;
    if (op == OP_POWER && result.gaps && (holds(a, 1) || holds(b, 0)))
        return joined(result, between(1, 1));
    if (result.gaps && !isnan(operator_value(op, NAN, NAN, 0))) {
        result = joined(result, between(0, 0));
        result.gaps = false;
    }
    return result;
}

/* Of each term up to a root. The caller frees them. */
static Enclosure *enclosures(const Tree *tree, int root, const Bounds *box)
{
    Enclosure *of = allocate((size_t)tree->count, sizeof *of);
    for (TermId id = 1; id <= tree->root[root]; id++) {
        const Term *term = &tree->terms[id];
        if (term->op == OP_CONSTANT)
            of[id] = isnan(term->number) ? nothing : between(term->number, term->number);
        else if (term->op == OP_INPUT)
            of[id] = between(box[(int)term->number].least, box[(int)term->number].most);
        else
            of[id] = enclose(term->op, of[term->a], of[term->b], of[term->c]);
    }
    return of;
}

static Bounds root_bounds(const Tree *tree, int root, const Bounds *box)
{
    Enclosure *of = enclosures(tree, root, box);
    const Bounds bounds = {of[tree->root[root]].least, of[tree->root[root]].most};
    free(of);
    return bounds;
}

Bounds expression_bounds(const Expression *expression, const Bounds *box)
{
    return root_bounds(expression_tree(expression, 0), ROOT_VALUE, box);
}

Bounds expression_slope_bounds(const Expression *expression, int input, const Bounds *box)
{
    return root_bounds(expression_tree(expression, 1), ROOT_DX + input, box);
}

static bool switches(Operator op, Enclosure a, Enclosure b, Enclosure value)
{
    if (op == OP_ABS || op == OP_MIN || op == OP_MAX)
        return a.least <= b.most && b.least <= a.most;
    return (op == OP_SIGN || op == OP_FLOOR || op == OP_LESS || op == OP_AT_MOST) &&
           value.least < value.most;
}

bool expression_is_smooth(const Expression *expression, const Bounds *box)
{
    const Tree *tree = expression_tree(expression, 0);
    Enclosure *of = NULL;
    bool is_smooth = true;
    for (TermId id = 1; id <= tree->root[ROOT_VALUE] && is_smooth; id++) {
        const Term *term = &tree->terms[id];
        if (!switches(term->op, anything, anything, anything))
            continue;
        of = of ? of : enclosures(tree, ROOT_VALUE, box);
        is_smooth = !switches(term->op, of[term->a], of[term->b], of[id]);
    }
    free(of);
    return is_smooth;
}

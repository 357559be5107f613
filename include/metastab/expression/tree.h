/* What an expression is made of, for those that translate it. */
#ifndef METASTAB_EXPRESSION_TREE_H
#define METASTAB_EXPRESSION_TREE_H

#include "metastab/expression/expression.h"

// clang-format off
typedef enum {
    OP_CONSTANT, OP_INPUT,
    /* of a */
    OP_NEGATE, OP_SQUARE, OP_ABS, OP_SIGN, OP_FLOOR, OP_SQRT, OP_EXP, OP_EXPM1, OP_LOG, OP_LOG1P,
    OP_LOG10, OP_SIN, OP_COS, OP_TAN, OP_ASIN, OP_ACOS, OP_ATAN, OP_SINH, OP_COSH, OP_TANH,
    OP_ASINH, OP_ACOSH, OP_ATANH, OP_ERF, OP_ERFC, OP_LOG_ERFC,
    OP_LOG_GAMMA, OP_DIGAMMA, OP_TRIGAMMA, OP_NOT,
    /* of a and b */
    OP_LESS, OP_AT_MOST, OP_EQUAL, OP_AND, OP_OR,
    OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_POWER, OP_MIN, OP_MAX, OP_ATAN2,
    OP_PRODUCT_OR_ZERO, /* ab, or 0 where that is undefined */
    OP_LOG_ADD,         /* ln(e^a + e^b) */
    OP_LOG_GAP,         /* ln |e^a − e^b| */
    OP_SELECT,          /* c ? a : b */
    OPERATOR_COUNT
} Operator;
// clang-format on

static inline int operator_arity(Operator op)
{
    return (op > OP_INPUT) + (op > OP_NOT) + (op == OP_SELECT);
}

double operator_value(Operator op, double a, double b, double c);

/* A term's place in its tree. The first is the constant 0, which also fills unused operands. */
typedef int TermId;
enum { ZERO_TERM = 0 };

typedef struct {
    Operator op;
    TermId a, b, c;
    double number; /* a constant's value, or an input's index */
    unsigned traits;
} Term;

enum { ROOT_VALUE, ROOT_DX, ROOT_DY, ROOT_DXX, ROOT_DXY, ROOT_DYY, ROOT_COUNT };

/* Terms come after their operands, and no two are alike. */
typedef struct {
    Term *terms;
    int count;
    TermId root[ROOT_COUNT];
} Tree;

/* The terms that the derivatives up to an order of 0, 1 or 2 need, and no others. */
const Tree *expression_tree(const Expression *expression, int order);

#endif

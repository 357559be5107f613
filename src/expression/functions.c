/* The functions that a formula may call, by their names in C, Python, R and MATLAB. */
#include "reading.h"

#include "metastab/base/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const FormulaFunction functions[] = {
    {"exp", 1, 1, .op = OP_EXP},
    {"ln log", 1, 1, .op = OP_LOG},
    {"sqrt √", 1, 1, .op = OP_SQRT},
    {"abs fabs", 1, 1, .op = OP_ABS},
    {"sin", 1, 1, .op = OP_SIN},
    {"cos", 1, 1, .op = OP_COS},
    {"tan", 1, 1, .op = OP_TAN},
    {"sinh", 1, 1, .op = OP_SINH},
    {"cosh", 1, 1, .op = OP_COSH},
    {"tanh", 1, 1, .op = OP_TANH},
    {"sech", 1, 1, .rule = "1/cosh(a)"},
    {"asin arcsin", 1, 1, .op = OP_ASIN},
    {"acos arccos", 1, 1, .op = OP_ACOS},
    {"atan arctan", 1, 1, .op = OP_ATAN},
    {"atan2 arctan2", 2, 2, .op = OP_ATAN2},
    {"asinh arcsinh", 1, 1, .op = OP_ASINH},
    {"acosh arccosh", 1, 1, .op = OP_ACOSH},
    {"atanh arctanh", 1, 1, .op = OP_ATANH},
    {"log2", 1, 1, .rule = "ln(a)/ln(2)"},
    {"log10", 1, 1, .op = OP_LOG10},
    {"log1p", 1, 1, .op = OP_LOG1P},
    {"expm1", 1, 1, .op = OP_EXPM1},
    {"logaddexp", 2, 2, .op = OP_LOG_ADD},
    {"sigmoid expit plogis", 1, 1, .rule = "1/(1+exp(-a))"},
    {"pow power", 2, 2, .op = OP_POWER},
    {"cbrt", 1, 1, .rule = "sign(a)*abs(a)^(1/3)"},
    {"hypot", 2, 2, .rule = "sqrt(a^2+b^2)"},
    {"frac dfrac tfrac", 2, 2, .op = OP_DIVIDE},
    {"sign sgn", 1, 1, .op = OP_SIGN},
    {"heaviside", 1, 1, .rule = "a>=0"},
    {"floor", 1, 1, .op = OP_FLOOR},
    {"ceil ceiling", 1, 1, .rule = "-floor(-a)"},
    {"round rint", 1, 1, .rule = "floor(a+0.5)"},
    {"mod", 2, 2, .rule = "a-b*floor(a/b)"},
    {"min pmin minimum", 1, ANY_NUMBER, .op = OP_MIN},
    {"max pmax maximum", 1, ANY_NUMBER, .op = OP_MAX},
    {"sum", 1, ANY_NUMBER, .op = OP_ADD},
    {"avg", 1, ANY_NUMBER, .op = OP_ADD, .rule = "a/b"}, /* of the sum and the count */
    {"if ifelse where", 3, 3, .rule = "a ? b : c"},
    {"erf", 1, 1, .op = OP_ERF},
    {"erfc", 1, 1, .op = OP_ERFC},
    {"gamma Γ", 1, 1, .rule = "exp(lgamma(a))", .needs_brackets = true},
    {"lgamma gammaln loggamma", 1, 1, .op = OP_LOG_GAMMA},
    {"factorial", 1, 1, .rule = "gamma(a+1)"},
    {"lbeta betaln", 2, 2, .rule = "lgamma(a)+lgamma(b)-lgamma(a+b)"},
    {"digamma", 1, 1, .op = OP_DIGAMMA, .is_private = true},
    {"trigamma", 1, 1, .op = OP_TRIGAMMA, .is_private = true},
    {"dnorm normpdf", 1, 3, .rule = "exp(-((a-b)/c)^2/2)/(c*sqrt(2*pi))"},
    {"pnorm normcdf", 1, 3, .rule = "erfc((b-a)/(c*sqrt(2)))/2"},
};

bool word_is_among(const char *word, size_t length, const char *list)
{
    for (size_t span; *list; list += span + (list[span] == ' ')) {
        span = strcspn(list, " ");
        if (span == length && !strncasecmp(list, word, length))
            return true;
    }
    return false;
}

const FormulaFunction *function_named(const char *name, size_t length)
{
    for (int i = 0; i < LENGTH(functions); i++)
        if (word_is_among(name, length, functions[i].names))
            return &functions[i];
    return NULL;
}

void function_refuse_unknown(const char *name, Error *error)
{
    char first[LENGTH(functions)][16];
    const char *names[LENGTH(functions)];
    int count = 0;
    for (int i = 0; i < LENGTH(functions); i++) {
        snprintf(first[i], sizeof first[i], "%.*s", (int)strcspn(functions[i].names, " "),
                 functions[i].names);
        if (!functions[i].is_private)
            names[count++] = first[i];
    }
    text_choose(name, names, count, "function", error);
}

static TermId folded(const Reading *reading, Operator op, const TermId *arguments, int count)
{
    TermId result = arguments[0];
    for (int i = 1; i < count; i++)
        result = reading->is_number && op != OP_ADD
                     ? read_rule(reading->builder, op == OP_MIN ? "b<a ? b : a" : "a<b ? b : a",
                                 (TermId[RULE_OPERANDS]){result, arguments[i]})
                     : term_of(reading->builder, op, result, arguments[i]);
    return result;
}

TermId function_call(const Reading *reading, const FormulaFunction *function,
                     const TermId *arguments, int count)
{
    Builder *builder = reading->builder;
    /* A mean that is left out is 0, and a deviation 1. */
    TermId operands[RULE_OPERANDS] = {[2] = term_constant(builder, 1)};
    if (function->most == ANY_NUMBER) {
        operands[0] = folded(reading, function->op, arguments, count);
        operands[1] = term_constant(builder, count);
        if (!function->rule)
            return operands[0];
    } else {
        memcpy(operands, arguments, (size_t)count * sizeof *arguments);
    }
    return function->rule ? read_rule(builder, function->rule, operands)
                          : term_of(builder, function->op, operands[0], operands[1]);
}

/* Takes any switch off a factor, and joins it to the others. */
static TermId unswitched(Builder *builder, TermId factor, TermId *condition)
{
    const Term term = term_at(builder, factor);
    const bool selects = term.op == OP_SELECT && term.b == ZERO_TERM;
    if (!selects && !(term.traits & TRAIT_CONDITION))
        return factor;
    const TermId own = selects ? term.c : factor;
    *condition = *condition < 0 ? own : term_of(builder, OP_AND, *condition, own);
    return selects ? term.a : term_constant(builder, 1);
}

TermId term_switched(Builder *builder, Operator op, TermId a, TermId b)
{
    const bool of_conditions =
        term_has(builder, a, TRAIT_CONDITION) && term_has(builder, b, TRAIT_CONDITION);
    if (op == OP_MULTIPLY && of_conditions)
        return term_of(builder, OP_AND, a, b);
    TermId condition = -1;
    a = unswitched(builder, a, &condition);
    if (op == OP_MULTIPLY)
        b = unswitched(builder, b, &condition);
    const TermId result = term_of(builder, op, a, b);
    return condition < 0 ? result : term_select(builder, condition, result, ZERO_TERM);
}

/* Formulas in x and y, typed and random. */
#ifndef METASTAB_TESTS_EXPRESSION_FORMULAS_H
#define METASTAB_TESTS_EXPRESSION_FORMULAS_H

#include "tests/support/check.h"

#include "metastab/base/numbers.h"
#include "metastab/base/text.h"
#include "metastab/expression/expression.h"

#define MULLER_BROWN                                                                               \
    "-200*exp(-(x-1)^2-10*y^2)-100*exp(-x^2-10*(y-0.5)^2)"                                         \
    "-170*exp(-6.5*(x+0.5)^2+11*(x+0.5)*(y-1.5)-6.5*(y-1.5)^2)"                                    \
    "+15*exp(0.7*(x+1)^2+0.6*(x+1)*(y-1)+0.7*(y-1)^2)"

static inline Expression *try_formula(const char *text, Error *error)
{
    static const char *const inputs[] = {"x", "y"};
    static const Variable constants[] = {{"h", 0.25}, {"sigma", 2}};
    return expression_parse(text, (Vocabulary){inputs, 2, {constants, 2}}, error);
}

static inline Expression *formula(const char *text)
{
    Error error;
    Expression *expression = try_formula(text, &error);
    if (!expression)
        fail_msg("%s: %s", text, error.message);
    return expression;
}

static inline double between(uint64_t *random, double low, double high)
{
    return low + (high - low) * (double)(splitmix(random) >> 11) * 0x1p-53;
}

/* Each @ is a smaller formula. The smooth ones come first, and keep their values moderate. */
enum { SMOOTH_PATTERNS = 22 };
// clang-format off
static const char *const patterns[] = {
    "(@+@)", "(@-@)", "(@*@)", "(2.5*@-1)", "(-@)", "(@/(2+(@)^2))", "(@/3)^2", "(@/3)^3", "sin(@)",
    "cos(@)", "tanh(@)", "exp(-(@)^2)", "ln(1+(@)^2)", "sqrt(1+(@)^2)", "atan(@)", "erf(@)", "asinh(@)",
    "ln(exp(@)+2*exp(@))", "(1+(@)^2)^0.3", "(2+sin(@))^cos(@)", "ln(cosh(@))", "sinh(sin(@))",
    "(@/@)", "abs(@)", "sqrt(@)", "ln(@)", "(@^@)", "(@^-3)", "(@^1.5)", "min(@,@)", "max(@,@)",
    "floor(@)", "sign(@)", "tan(@)", "asin(@)", "acosh(@)", "atanh(@)", "atan2(@,@)", "exp(@)",
    "(@<@ ? @ : @)", "(@<=@ or not @>@)", "(@>0 and @!=@)", "((@>1)*@)", "if(@>1,inf,@)",
    "ln(exp(@)-exp(@))", "ln(@^7*exp(@))", "ln(max(@*exp(@),@))", "ln(pnorm(@))",
    "lgamma(@)",
};
// clang-format on

static inline void append_random_formula(char *out, size_t size, uint64_t *random, int depth,
                                         int pattern_count)
{
    static const char *const leaves[] = {"x", "y", "x", "(x-0.7)", "(2*y)", "1.3", "h"};
    const char *pattern = depth ? patterns[splitmix(random) % (uint64_t)pattern_count]
                                : leaves[splitmix(random) % LENGTH(leaves)];
    for (; *pattern; pattern++)
        if (*pattern == '@')
            append_random_formula(out, size, random, depth - 1, pattern_count);
        else
            text_append(out, size, "%c", *pattern);
}

#endif

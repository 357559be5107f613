/* The algebra that is done as each term is made. None of it makes an undefined value defined, but
 * that 0 · ∞ is 0 where the ∞ was typed. */
#include "builder.h"

#include <math.h>

enum { NO_SIMPLER = -1 };

static bool is_number(const Builder *builder, TermId id, double number)
{
    return term_is_constant(builder, id) && term_at(builder, id).number == number;
}

static TermId whole_power(Builder *builder, TermId base, long exponent)
{
    TermId power = term_constant(builder, 1);
    for (; exponent; exponent /= 2, base = term_unary(builder, OP_SQUARE, base))
        if (exponent % 2)
            power = term_of(builder, OP_MULTIPLY, power, base);
    return power;
}

static TermId simpler_power(Builder *builder, TermId a, TermId b)
{
    const double base = term_at(builder, a).number, exponent = term_at(builder, b).number;
    if (term_is_constant(builder, a) && base > 0 && isfinite(base))
        return term_unary(builder, OP_EXP,
                          term_of(builder, OP_MULTIPLY, term_constant(builder, log(base)), b));
    if (!term_is_constant(builder, b))
        return NO_SIMPLER;
    const double size = fabs(exponent);
    if (size != 0.5 && (size != floor(size) || size > 1e9))
        return NO_SIMPLER;
    const TermId power =
        size == 0.5 ? term_unary(builder, OP_SQRT, a) : whole_power(builder, a, (long)size);
    return exponent < 0 ? term_of(builder, OP_DIVIDE, term_constant(builder, 1), power) : power;
}

/* Any constant is a. */
static TermId simpler_product(Builder *builder, TermId a, TermId b)
{
    if (a == b)
        return term_unary(builder, OP_SQUARE, a);
    if (is_number(builder, a, 1))
        return b;
    if (is_number(builder, a, -1))
        return term_unary(builder, OP_NEGATE, b);
    if (a == ZERO_TERM && term_has(builder, b, TRAIT_TAME))
        return ZERO_TERM;
    if (is_number(builder, a, INFINITY) || is_number(builder, a, -INFINITY))
        return term_of(builder, OP_PRODUCT_OR_ZERO, a, b);
    return NO_SIMPLER;
}

static TermId simpler(Builder *builder, Operator op, TermId a, TermId b)
{
    const Term first = term_at(builder, a);
    switch (op) {
    case OP_NEGATE:
        return first.op == OP_NEGATE ? first.a : NO_SIMPLER;
    case OP_SQUARE:
        return first.op == OP_NEGATE || first.op == OP_ABS ? term_unary(builder, op, first.a)
                                                           : NO_SIMPLER;
    case OP_ABS:
        return first.traits & TRAIT_NEVER_NEGATIVE ? a : NO_SIMPLER;
    case OP_ADD:
        return a == ZERO_TERM ? b : NO_SIMPLER;
    case OP_SUBTRACT:
        return b == ZERO_TERM ? a : a == ZERO_TERM ? term_unary(builder, OP_NEGATE, b) : NO_SIMPLER;
    case OP_MULTIPLY:
        return simpler_product(builder, a, b);
    case OP_DIVIDE:
        return is_number(builder, b, 1) ? a : NO_SIMPLER;
    case OP_POWER:
        return simpler_power(builder, a, b);
    default:
        return NO_SIMPLER;
    }
}

TermId term_of(Builder *builder, Operator op, TermId a, TermId b)
{
    if (!builder->simplifies)
        return term_add(builder, (Term){.op = op, .a = a, .b = b});
    const Term first = term_at(builder, a), second = term_at(builder, b);
    if (first.op == OP_CONSTANT && second.op == OP_CONSTANT)
        return term_constant(builder, operator_value(op, first.number, second.number, 0));
    const bool swapped = (op == OP_ADD || op == OP_MULTIPLY) && first.op != OP_CONSTANT &&
                         (second.op == OP_CONSTANT || b < a);
    const Term term = {.op = op, .a = swapped ? b : a, .b = swapped ? a : b};
    const TermId found = simpler(builder, op, term.a, term.b);
    return found == NO_SIMPLER ? term_add(builder, term) : found;
}

TermId term_select(Builder *builder, TermId condition, TermId yes, TermId no)
{
    if (builder->simplifies && (term_is_constant(builder, condition) || yes == no))
        return condition == ZERO_TERM ? no : yes;
    return term_add(builder, (Term){.op = OP_SELECT, .a = yes, .b = no, .c = condition});
}

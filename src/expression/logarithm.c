/* Takes logarithms through products, powers and sums. A steep term, which is one that may leave the
 * range of floats, is also written as a sign and the logarithm of its size. */
#include "builder.h"

#include "metastab/base/system.h"

#include <math.h>
#include <stdlib.h>

#define STEEP_POWER 4
#define STEEP_CONSTANT 1e9

typedef struct {
    TermId plain;
    bool steep;
    TermId sign, log_size;
} Rewritten;

static Rewritten gentle(Builder *builder, TermId plain)
{
    const TermId sign = term_has(builder, plain, TRAIT_NEVER_NEGATIVE)
                            ? term_constant(builder, 1)
                            : term_unary(builder, OP_SIGN, plain);
    return (Rewritten){plain, false, sign,
                       term_unary(builder, OP_LOG, term_unary(builder, OP_ABS, plain))};
}

static Rewritten steep(TermId sign, TermId log_size)
{
    return (Rewritten){.steep = true, .sign = sign, .log_size = log_size};
}

static Rewritten positive(Builder *builder, TermId log_size)
{
    return steep(term_constant(builder, 1), log_size);
}

static TermId log_of(Builder *builder, Rewritten a)
{
    if (!a.steep)
        return term_unary(builder, OP_LOG, a.plain);
    return term_select(builder, term_of(builder, OP_LESS, a.sign, ZERO_TERM),
                       term_constant(builder, NAN), a.log_size);
}

static Rewritten negated(Builder *builder, Rewritten a)
{
    return steep(term_unary(builder, OP_NEGATE, a.sign), a.log_size);
}

static Rewritten chosen(Builder *builder, TermId condition, Rewritten a, Rewritten b)
{
    return steep(term_select(builder, condition, a.sign, b.sign),
                 term_select(builder, condition, a.log_size, b.log_size));
}

static Rewritten sum(Builder *builder, Rewritten a, Rewritten b)
{
    const TermId opposed =
        term_of(builder, OP_LESS, term_of(builder, OP_MULTIPLY, a.sign, b.sign), ZERO_TERM);
    return steep(
        term_select(builder, term_of(builder, OP_LESS, a.log_size, b.log_size), b.sign, a.sign),
        term_select(builder, opposed, term_of(builder, OP_LOG_GAP, a.log_size, b.log_size),
                    term_of(builder, OP_LOG_ADD, a.log_size, b.log_size)));
}

static Rewritten extreme(Builder *builder, Operator op, Rewritten a, Rewritten b)
{
    const TermId one = term_constant(builder, 1);
    if (a.sign == one && b.sign == one)
        return steep(one, term_of(builder, op, a.log_size, b.log_size));
    const TermId a_is_less =
        term_of(builder, OP_LESS, sum(builder, a, negated(builder, b)).sign, ZERO_TERM);
    const Rewritten found =
        op == OP_MIN ? chosen(builder, a_is_less, a, b) : chosen(builder, a_is_less, b, a);
    const TermId sizes = term_of(builder, OP_MAX, a.log_size, b.log_size);
    return steep(found.sign, term_select(builder, term_of(builder, OP_EQUAL, sizes, sizes),
                                         found.log_size, term_constant(builder, NAN)));
}

static Rewritten power(Builder *builder, Rewritten base, TermId exponent)
{
    const double number =
        term_is_constant(builder, exponent) ? term_at(builder, exponent).number : NAN;
    if (number == 0 || (!base.steep && fabs(number) <= STEEP_POWER))
        return (Rewritten){0};
    const TermId log_base = number == floor(number) ? base.log_size : log_of(builder, base);
    const TermId log_size = term_of(builder, OP_MULTIPLY, exponent, log_base);
    return fabs(fmod(number, 2)) == 1 ? steep(base.sign, log_size) : positive(builder, log_size);
}

/* Steep whatever their operands are. */
static Rewritten source_of_steepness(Builder *builder, Operator op, Rewritten a, Rewritten b)
{
    switch (op) {
    case OP_EXP:
        return positive(builder, a.plain);
    case OP_COSH:
        return positive(builder, term_of(builder, OP_SUBTRACT,
                                         term_of(builder, OP_LOG_ADD, a.plain,
                                                 term_unary(builder, OP_NEGATE, a.plain)),
                                         term_constant(builder, M_LN2)));
    case OP_ERFC:
        return positive(builder, term_unary(builder, OP_LOG_ERFC, a.plain));
    case OP_POWER:
        return power(builder, a, b.plain);
    default:
        return (Rewritten){0};
    }
}

static Rewritten with_steep_operand(Builder *builder, Operator op, Rewritten a, Rewritten b,
                                    TermId condition)
{
    switch (op) {
    case OP_NEGATE:
        return negated(builder, a);
    case OP_ABS:
        return positive(builder, a.log_size);
    case OP_SQRT:
        return power(builder, a, term_constant(builder, 0.5));
    case OP_ADD:
        return sum(builder, a, b);
    case OP_SUBTRACT:
        return sum(builder, a, negated(builder, b));
    case OP_MULTIPLY:
    case OP_DIVIDE:
        return steep(
            term_of(builder, OP_MULTIPLY, a.sign, b.sign),
            term_of(builder, op == OP_DIVIDE ? OP_SUBTRACT : OP_ADD, a.log_size, b.log_size));
    case OP_MIN:
    case OP_MAX:
        return extreme(builder, op, a, b);
    case OP_SELECT:
        return chosen(builder, condition, a, b);
    default:
        return (Rewritten){0};
    }
}

static TermId plain_form(Builder *builder, const Term *term, const Rewritten *done)
{
    const Rewritten a = done[term->a], b = done[term->b];
    if (operator_arity(term->op) == 0)
        return term_add(builder, *term);
    if (term->op == OP_SELECT)
        return term_select(builder, done[term->c].plain, a.plain, b.plain);
    if (term->op == OP_LOG)
        return log_of(builder, a);
    if (term->op == OP_LOG10 && a.steep)
        return term_of(builder, OP_DIVIDE, log_of(builder, a), term_constant(builder, M_LN10));
    if (term->op == OP_LOG1P && a.steep)
        return log_of(builder, sum(builder, positive(builder, ZERO_TERM), a));
    return term_of(builder, term->op, a.plain, b.plain);
}

static bool is_steep_constant(Term term)
{
    return term.op == OP_CONSTANT && isnormal(term.number) &&
           fabs(log(fabs(term.number))) > log(STEEP_CONSTANT);
}

static Rewritten rewrite(Builder *builder, const Term *term, const Rewritten *done)
{
    const TermId plain = plain_form(builder, term, done);
    const Term folded = term_at(builder, plain);
    const Rewritten a = done[term->a], b = done[term->b];
    Rewritten result = {0};
    if (folded.op != OP_CONSTANT || !isnormal(folded.number)) {
        result = source_of_steepness(builder, term->op, a, b);
        if (!result.steep && (a.steep || b.steep))
            result = with_steep_operand(builder, term->op, a, b, done[term->c].plain);
    }
    if (!result.steep) {
        result = gentle(builder, plain);
        result.steep = is_steep_constant(folded);
    }
    result.plain = plain;
    return result;
}

TermId term_rewritten(Builder *builder, const Tree *typed)
{
    Rewritten *done = allocate((size_t)typed->count, sizeof *done);
    for (TermId id = 0; id < typed->count; id++)
        done[id] = rewrite(builder, &typed->terms[id], done);
    const TermId value = done[typed->root[ROOT_VALUE]].plain;
    free(done);
    return value;
}

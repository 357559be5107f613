/* Derivatives, term by term from the inputs up. A branch that is not taken is never multiplied in,
 * so its infinities do no harm. */
#include "operators.h"
#include "reading.h"

#include "metastab/base/system.h"

#include <stdlib.h>

/* Whether the operator's derivative is finite wherever its value is. */
static bool is_smooth(Operator op)
{
    return op == OP_EXP || op == OP_SQUARE || op == OP_MULTIPLY;
}

/* At a cusp, and where a term has flattened out to 0 or ∞, the chain rule gives 0 · ∞. */
static TermId chain_rule(Builder *builder, Operator op, TermId outer, TermId inner)
{
    const bool tame_outer = term_has(builder, outer, TRAIT_TAME);
    const bool tame_inner = term_has(builder, inner, TRAIT_TAME);
    if (outer == ZERO_TERM)
        return ZERO_TERM;
    const bool safe = (tame_outer && term_is_constant(builder, outer)) ||
                      (tame_inner && (tame_outer || is_smooth(op)));
    return term_of(builder, safe ? OP_MULTIPLY : OP_PRODUCT_OR_ZERO, outer, inner);
}

static TermId derive(Builder *builder, TermId id, const TermId *slopes, int input)
{
    const Term term = term_at(builder, id);
    const TermId inner[] = {slopes[term.a], slopes[term.b]};
    if (term.op == OP_INPUT)
        return term_constant(builder, term.number == input);
    if (term.op == OP_SELECT)
        return term_select(builder, term.c, inner[0], inner[1]);
    if (term.op == OP_MIN || term.op == OP_MAX)
        return term_select(builder, term_of(builder, OP_LESS, term.a, term.b),
                           inner[term.op == OP_MAX], inner[term.op == OP_MIN]);
    TermId total = ZERO_TERM;
    for (int i = 0; i < 2; i++) {
        const char *rule = operator_facts[term.op].slope[i];
        if (!rule || inner[i] == ZERO_TERM)
            continue;
        const TermId outer = read_rule(builder, rule, (TermId[]){term.a, term.b, term.c, id});
        total = term_of(builder, OP_ADD, total, chain_rule(builder, term.op, outer, inner[i]));
    }
    return total;
}

TermId term_derivative(Builder *builder, TermId of, int input)
{
    bool *needed = allocate((size_t)of + 1, sizeof *needed);
    needed[of] = true;
    for (TermId id = of; id > 0; id--)
        if (needed[id])
            needed[term_at(builder, id).a] = needed[term_at(builder, id).b] = true;
    TermId *slopes = allocate((size_t)of + 1, sizeof *slopes);
    for (TermId id = 1; id <= of; id++)
        if (needed[id])
            slopes[id] = derive(builder, id, slopes, input);
    const TermId slope = slopes[of];
    free(slopes);
    free(needed);
    return slope;
}

#include "builder.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

static uint64_t number_bits(const Term *term)
{
    uint64_t bits;
    memcpy(&bits, &term->number, sizeof bits);
    return bits;
}

/* The slot that holds the term's twin, or else an empty one. Slots count terms from 1. */
static TermId *slot_of(const Builder *builder, const Term *term)
{
    uint64_t key = number_bits(term) ^ term->op ^ (uint64_t)term->a << 6 ^ (uint64_t)term->b << 25 ^
                   (uint64_t)term->c << 44;
    for (uint64_t at = splitmix(&key);; at++) {
        TermId *slot = &builder->slots[at & (2 * (uint64_t)builder->capacity - 1)];
        if (!*slot)
            return slot;
        const Term *held = &builder->tree.terms[*slot - 1];
        if (held->op == term->op && held->a == term->a && held->b == term->b &&
            held->c == term->c && number_bits(held) == number_bits(term))
            return slot;
    }
}

static void make_room(Builder *builder, int capacity)
{
    Term *terms = allocate((size_t)capacity, sizeof *terms);
    for (TermId id = 0; id < builder->tree.count; id++)
        terms[id] = builder->tree.terms[id];
    builder_free(builder);
    builder->tree.terms = terms;
    builder->capacity = capacity;
    builder->slots = allocate(2 * (size_t)capacity, sizeof *builder->slots);
    for (TermId id = 0; id < builder->tree.count; id++)
        *slot_of(builder, &terms[id]) = id + 1;
}

Builder builder_start(bool simplifies)
{
    Builder builder = {.simplifies = simplifies};
    make_room(&builder, 32);
    term_constant(&builder, 0);
    return builder;
}

void builder_free(Builder *builder)
{
    free(builder->tree.terms);
    free(builder->slots);
}

static unsigned traits_of(const Term *terms, const Term *term)
{
    const unsigned a = terms[term->a].traits, b = terms[term->b].traits;
    switch (term->op) {
    case OP_CONSTANT:
        return (term->number >= 0 ? TRAIT_NEVER_NEGATIVE : 0) |
               (isfinite(term->number) ? TRAIT_TAME : 0);
    case OP_INPUT:
    case OP_SIGN:
        return TRAIT_TAME;
    case OP_NOT:
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL:
    case OP_AND:
    case OP_OR:
        return TRAIT_CONDITION | TRAIT_NEVER_NEGATIVE | TRAIT_TAME;
    case OP_SELECT:
        return term->b == ZERO_TERM ? a : a & b;
    case OP_ADD:
    case OP_MULTIPLY:
    case OP_MIN:
        return a & b & ~(unsigned)TRAIT_CONDITION;
    case OP_MAX:
        return (a & b & TRAIT_TAME) | ((a | b) & TRAIT_NEVER_NEGATIVE);
    case OP_DIVIDE:
        return a & b &
               (TRAIT_NEVER_NEGATIVE |
                (terms[term->b].op == OP_CONSTANT && term->b ? TRAIT_TAME : 0));
    case OP_SUBTRACT:
    case OP_NEGATE:
    case OP_SIN:
    case OP_COS:
    case OP_TANH:
        return a & b & TRAIT_TAME;
    case OP_SQUARE:
    case OP_ABS:
        return TRAIT_NEVER_NEGATIVE | (a & TRAIT_TAME);
    case OP_SQRT:
    case OP_EXP:
    case OP_COSH:
        return TRAIT_NEVER_NEGATIVE;
    default:
        return 0;
    }
}

TermId term_add(Builder *builder, Term term)
{
    if (builder->tree.count == builder->capacity)
        make_room(builder, 2 * builder->capacity);
    TermId *slot = slot_of(builder, &term);
    if (!*slot) {
        term.traits = traits_of(builder->tree.terms, &term);
        builder->tree.terms[builder->tree.count] = term;
        *slot = ++builder->tree.count;
    }
    return *slot - 1;
}

TermId term_constant(Builder *builder, double value)
{
    return term_add(builder, (Term){.op = OP_CONSTANT, .number = value + 0.0}); /* -0 becomes 0 */
}

Tree tree_pruned(const Tree *tree, int roots)
{
    TermId *place = allocate((size_t)tree->count, sizeof *place); /* first, whether it is needed */
    place[ZERO_TERM] = true;
    for (int i = 0; i < roots; i++)
        place[tree->root[i]] = true;
    size_t needed = 0;
    for (TermId id = tree->count - 1; id >= 0; id--) {
        const Term *term = &tree->terms[id];
        if (place[id]) {
            place[term->a] = place[term->b] = place[term->c] = true;
            needed++;
        }
    }
    Tree pruned = {.terms = allocate(needed, sizeof(Term))};
    for (TermId id = 0; id < tree->count; id++)
        if (place[id]) {
            const Term *term = &tree->terms[id];
            place[id] = pruned.count++;
            pruned.terms[place[id]] = (Term){term->op,       place[term->a], place[term->b],
                                             place[term->c], term->number,   term->traits};
        }
    for (int i = 0; i < roots; i++)
        pruned.root[i] = place[tree->root[i]];
    free(place);
    return pruned;
}

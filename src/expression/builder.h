/* A tree as it grows. Nothing here recurses over the terms, so any depth is safe. */
#ifndef METASTAB_EXPRESSION_BUILDER_H
#define METASTAB_EXPRESSION_BUILDER_H

#include "metastab/expression/tree.h"

enum {
    TRAIT_CONDITION = 1,
    TRAIT_NEVER_NEGATIVE = 2,
    TRAIT_TAME = 4, /* defined everywhere, and no larger than some polynomial */
};

typedef struct {
    Tree tree;
    bool simplifies; /* or else it keeps the terms as they were typed */
    int capacity;
    TermId *slots; /* a hash table of twice that size */
} Builder;

Builder builder_start(bool simplifies);
void builder_free(Builder *builder);
/* The terms that the first `roots` roots need. The caller frees `terms`. */
Tree tree_pruned(const Tree *tree, int roots);

/* The term as it is, or its twin if there is one. */
TermId term_add(Builder *builder, Term term);
TermId term_constant(Builder *builder, double value);
/* These simplify, if the builder does. */
TermId term_of(Builder *builder, Operator op, TermId a, TermId b);
TermId term_select(Builder *builder, TermId condition, TermId yes, TermId no);

static inline TermId term_unary(Builder *builder, Operator op, TermId a)
{
    return term_of(builder, op, a, ZERO_TERM);
}

/* A copy, since the terms move as the tree grows. */
static inline Term term_at(const Builder *builder, TermId id)
{
    return builder->tree.terms[id];
}

static inline bool term_has(const Builder *builder, TermId id, unsigned trait)
{
    return term_at(builder, id).traits & trait;
}

static inline bool term_is_constant(const Builder *builder, TermId id)
{
    return term_at(builder, id).op == OP_CONSTANT;
}

/* Adds a typed tree's value, with its logarithms taken through whatever might leave the range of
 * floats. */
TermId term_rewritten(Builder *builder, const Tree *typed);
TermId term_derivative(Builder *builder, TermId of, int input);

#endif

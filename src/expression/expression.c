#include "reading.h"

#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include <stdlib.h>
#include <string.h>

struct Expression {
    Tree typed, to_order[3];
    char mentions[MENTIONS_BYTES];
};

/* It takes over the typed tree's terms. */
static Expression *expression_of(Tree typed, const char mentions[MENTIONS_BYTES])
{
    Expression *expression = allocate(1, sizeof *expression);
    expression->typed = typed;
    memcpy(expression->mentions, mentions, MENTIONS_BYTES);
    Builder builder = builder_start(true);
    TermId *root = builder.tree.root;
    root[ROOT_VALUE] = term_rewritten(&builder, &typed);
    root[ROOT_DX] = term_derivative(&builder, root[ROOT_VALUE], 0);
    root[ROOT_DY] = term_derivative(&builder, root[ROOT_VALUE], 1);
    root[ROOT_DXX] = term_derivative(&builder, root[ROOT_DX], 0);
    root[ROOT_DXY] = term_derivative(&builder, root[ROOT_DX], 1);
    root[ROOT_DYY] = term_derivative(&builder, root[ROOT_DY], 1);
    expression->to_order[0] = tree_pruned(&builder.tree, ROOT_DX);
    expression->to_order[1] = tree_pruned(&builder.tree, ROOT_DXX);
    expression->to_order[2] = tree_pruned(&builder.tree, ROOT_COUNT);
    builder_free(&builder);
    return expression;
}

Expression *expression_parse(const char *text, Vocabulary vocabulary, Error *error)
{
    return expression_parse_defining(text, vocabulary, NULL, error);
}

Expression *expression_parse_defining(const char *text, Vocabulary vocabulary,
                                      const Definition *definitions, Error *error)
{
    Builder builder = builder_start(false);
    Reading reading = {&builder, text, vocabulary, .definitions = definitions, .error = error};
    Expression *expression = read_formula(&reading)
                                 ? expression_of(tree_pruned(&builder.tree, 1), reading.mentions)
                                 : NULL;
    builder_free(&builder);
    return expression;
}

/* With room for more terms. */
static Tree tree_copy(const Tree *tree, int room)
{
    Tree copy = *tree;
    copy.terms = allocate((size_t)tree->count + (size_t)room, sizeof *copy.terms);
    memcpy(copy.terms, tree->terms, (size_t)tree->count * sizeof *copy.terms);
    return copy;
}

Expression *expression_minus_log(const Expression *density)
{
    static const Operator steps[] = {OP_LOG, OP_NEGATE};
    Tree typed = tree_copy(&density->typed, LENGTH(steps));
    for (int i = 0; i < LENGTH(steps); i++) {
        typed.terms[typed.count] = (Term){.op = steps[i], .a = typed.root[ROOT_VALUE]};
        typed.root[ROOT_VALUE] = typed.count++;
    }
    return expression_of(typed, density->mentions);
}

Expression *expression_copy(const Expression *expression)
{
    return expression_of(tree_copy(&expression->typed, 0), expression->mentions);
}

void expression_free(Expression *expression)
{
    if (!expression)
        return;
    free(expression->typed.terms);
    for (int order = 0; order < LENGTH(expression->to_order); order++)
        free(expression->to_order[order].terms);
    free(expression);
}

bool expression_mentions(const Expression *expression, const char *name)
{
    return word_is_among(name, strlen(name), expression->mentions);
}

bool expression_is_condition(const Expression *expression)
{
    return expression->typed.terms[expression->typed.root[ROOT_VALUE]].traits & TRAIT_CONDITION;
}

const Tree *expression_tree(const Expression *expression, int order)
{
    return &expression->to_order[order];
}

/* From text to terms: tokens, the functions that they name, and the parser. */
#ifndef METASTAB_EXPRESSION_READING_H
#define METASTAB_EXPRESSION_READING_H

#include "builder.h"

#include "metastab/base/text.h"

/* An operator, or else a rule in a, b and c. One of any number of arguments folds them in pairs. */
enum { ANY_NUMBER = MAX_FORMULA_CHARACTERS };
typedef struct {
    const char *names; /* between spaces */
    int fewest, most;
    Operator op;
    bool needs_brackets; /* its name may be meant as a coefficient */
    bool is_private;     /* for rules alone, as its second derivative is not known */
    const char *rule;
} FormulaFunction;

const FormulaFunction *function_named(const char *name, size_t length);
void function_refuse_unknown(const char *name, Error *error);

// clang-format off
typedef enum {
    TOKEN_END, TOKEN_NUMBER, TOKEN_NAME, TOKEN_FUNCTION, TOKEN_OPEN, TOKEN_CLOSE, TOKEN_BAR,
    TOKEN_COMMA, TOKEN_THEN, TOKEN_IF, TOKEN_ELSE, TOKEN_OR, TOKEN_AND, TOKEN_NOT, TOKEN_LESS,
    TOKEN_AT_MOST, TOKEN_MORE, TOKEN_AT_LEAST, TOKEN_EQUAL, TOKEN_UNEQUAL, TOKEN_PLUS, TOKEN_MINUS,
    TOKEN_TIMES, TOKEN_OVER, TOKEN_MODULO, TOKEN_POWER,
} TokenKind;
// clang-format on

typedef struct {
    TokenKind kind;
    const char *text;
    int length;
    TermId term; /* of a number or a name */
    const FormulaFunction *function;
} Token;

enum { RULE_OPERANDS = 4, MENTIONS_BYTES = 400 };

typedef struct {
    Builder *builder;
    const char *text; /* read_formula makes it plain */
    Vocabulary vocabulary;
    const TermId *bound;           /* what the inputs stand for, in a rule */
    const Definition *definitions; /* may be NULL */
    /* A number is read as in C: a < b < c compares a truth with c, any number is a truth, and min
     * and max pass over a later argument that is undefined. */
    bool is_number;
    const char *typed;             /* what it was, for columns */
    char mentions[MENTIONS_BYTES]; /* each between spaces */
    Error *error;
} Reading;

/* Refuses with the column and an excerpt. */
bool reading_refuse(const Reading *reading, const char *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* There must be room for a token for each byte, and for the end. */
bool read_tokens(Reading *reading, Token *tokens);
/* Sets the root of the builder's tree. */
bool read_formula(Reading *reading);
TermId read_definition(const Reading *reading, const Definition *definition);
/* A formula of our own, in a, b, c and v. */
TermId read_rule(Builder *builder, const char *rule, const TermId operands[RULE_OPERANDS]);

TermId function_call(const Reading *reading, const FormulaFunction *function,
                     const TermId *arguments, int count);
/* A product, quotient or negation, in which a condition is a switch: (x > 0) · ln x is 0 at −1. */
TermId term_switched(Builder *builder, Operator op, TermId a, TermId b);

/* Whether a word is among those between the spaces of a list, in any letter case. */
bool word_is_among(const char *word, size_t length, const char *list);

#endif

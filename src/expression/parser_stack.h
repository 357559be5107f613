/* The two stacks of Dijkstra's shunting yard, and what it does with them. */
#ifndef METASTAB_EXPRESSION_PARSER_STACK_H
#define METASTAB_EXPRESSION_PARSER_STACK_H

#include "reading.h"

/* From the loosest to the tightest. */
typedef enum {
    BINDS_BRACKET,
    BINDS_QUESTION, /* "c ?" or "a if", which waits for its "else" */
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_RUN_OF_COMPARISONS, /* the "and" in a < b < c */
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_FUNCTION, /* without brackets, as in sin 2x */
    BINDS_ARGUMENT, /* the product in that */
    BINDS_SIGN,
    BINDS_POWER,
} Tightness;

/* An operator or a bracket that waits for what follows it. */
typedef struct {
    Tightness binds;
    TokenKind kind;
    const Token *token;
    const Token *call, *exponent; /* a function, and the 2 of sin^2 */
    int first;                    /* a bracket's first operand */
} Waiting;

typedef struct {
    Reading *reading;
    const Token *first, *token; /* the next is `token` */
    bool wants_operand;
    TermId *operands;
    int operand_count;
    Waiting *top; /* the lowest is a bracket around the whole */
} Parser;

void parser_push(Parser *parser, TermId operand);
void parser_wait(Parser *parser, Tightness binds, TokenKind kind, const Token *token);
bool parser_apply_top(Parser *parser);
/* Applies the operators that bind at least so tightly. */
bool parser_reduce(Parser *parser, Tightness binds);
/* Applies a function to the operands from `first` on. */
bool parser_call(Parser *parser, Waiting call);
/* Refuses a comma that has no place, and says so if it may be a decimal one. */
bool parser_refuse_comma(const Parser *parser, const Token *comma);

#endif

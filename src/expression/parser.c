/* The grammar. What a reader of the blackboard could take in two ways is refused. */
#include "parser_stack.h"

#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

static bool refuse_here(const Parser *parser, const char *cause)
{
    return reading_refuse(parser->reading, parser->token->text, "%s", cause);
}

static bool follows_space(const Token *token)
{
    return token->text != token[-1].text + token[-1].length;
}

static bool is_root_sign(const Waiting *function)
{
    return !strncmp(function->token->text, "√", strlen("√"));
}

/* The function without brackets whose argument is being read, or NULL. */
static const Waiting *bare_function(const Parser *parser)
{
    const Waiting *waiting = parser->top;
    while (waiting->binds == BINDS_SIGN || waiting->binds == BINDS_ARGUMENT)
        waiting--;
    return waiting->binds == BINDS_FUNCTION ? waiting : NULL;
}

static bool refuse_bare(const Parser *parser, const Waiting *function)
{
    const Token *name = function->token;
    return reading_refuse(parser->reading, name->text,
                          "it is unclear where the argument of %.*s ends; write it as %.*s(…)",
                          name->length, name->text, name->length, name->text);
}

static bool take_function(Parser *parser)
{
    const Token *name = parser->token++, *exponent = NULL;
    if (name[1].kind == TOKEN_POWER && name[2].kind == TOKEN_NUMBER) {
        exponent = &name[2];
        parser->token += 2;
    }
    const Token *next = parser->token;
    if (name->text > parser->reading->text && !strncmp(name->text - 1, "\\sqrt[", 6))
        return reading_refuse(parser->reading, name->text, "write a cube root as x^(1/3)");
    if (next->kind == TOKEN_OPEN)
        parser_wait(parser, BINDS_BRACKET, TOKEN_OPEN, parser->token++);
    else if (name->kind == TOKEN_IF) /* if c then a else b */
        return true;
    else if (next->kind == TOKEN_END || name->function->most == ANY_NUMBER ||
             name->function->needs_brackets ||
             (next->kind > TOKEN_FUNCTION && next->kind != TOKEN_BAR && next->kind != TOKEN_MINUS))
        return reading_refuse(parser->reading, name->text, "%.*s needs an argument in brackets",
                              name->length, name->text);
    else
        parser_wait(parser, BINDS_FUNCTION, TOKEN_FUNCTION, name);
    parser->top->call = name;
    parser->top->exponent = exponent;
    return true;
}

static bool take_operand(Parser *parser)
{
    const Token *token = parser->token;
    if (token->kind == TOKEN_FUNCTION || token->kind == TOKEN_IF)
        return take_function(parser);
    if (token->kind == TOKEN_NUMBER || token->kind == TOKEN_NAME)
        parser_push(parser, token->term);
    else if (token->kind == TOKEN_OPEN || token->kind == TOKEN_BAR)
        parser_wait(parser, BINDS_BRACKET, token->kind, token);
    else if (token->kind == TOKEN_MINUS || token->kind == TOKEN_NOT)
        parser_wait(parser, token->kind == TOKEN_NOT ? BINDS_NOT : BINDS_SIGN, token->kind, token);
    else if (token->kind != TOKEN_PLUS)
        return refuse_here(parser, "a number or a name is missing");
    parser->token++;
    return true;
}

/* x^2y is x²y, but e^2x may be e^(2x). */
static bool exponent_may_run_on(const Parser *parser)
{
    const Token *last = parser->token - 1, *base = parser->top->token - 1;
    if (follows_space(parser->token) || last->kind == TOKEN_CLOSE)
        return false;
    return last->kind != TOKEN_NUMBER || base->kind == TOKEN_NUMBER ||
           word_is_among(base->text, (size_t)base->length, "e");
}

/* A space ends the divisor in 1/2 x^2 and 1/sqrt(2pi) exp(x), but not in x^2/2 sigma^2. */
static bool divisor_may_run_on(const Parser *parser)
{
    const Token *next = parser->token, *over = parser->top->token;
    const bool fraction = next == over + 2 && over[1].kind == TOKEN_NUMBER &&
                          over[-1].kind == TOKEN_NUMBER &&
                          (over - 1 == parser->first || over[-2].kind != TOKEN_POWER);
    return !follows_space(next) ||
           !(fraction || (next[-1].kind == TOKEN_CLOSE && next->kind != TOKEN_OPEN));
}

/* Python's x[0], MATLAB's x(1) or Mathematica's x[[1]], which must not pass for a product. */
static bool is_subscript(const Parser *parser)
{
    const Token *open = parser->token, *name = open - 1;
    const char *index = open->text + strspn(open->text, "([ ");
    const size_t digits = strspn(index, "0123456789");
    const char next = index[digits + strspn(index + digits, " ")];
    return name->kind == TOKEN_NAME && open->kind == TOKEN_OPEN && !follows_space(open) &&
           term_at(parser->reading->builder, name->term).op == OP_INPUT && digits > 0 &&
           (next == ']' || next == ')');
}

/* A product with no sign, as in 2x. */
static bool take_neighbour(Parser *parser)
{
    const Token *next = parser->token;
    if (next->kind == TOKEN_NUMBER)
        return refuse_here(parser, "a sign such as * or ^ is missing before the number");
    if (is_subscript(parser))
        return reading_refuse(parser->reading, next[-1].text,
                              "a coordinate has no index; write x and y, and a product with *");
    while (parser->top->binds >= BINDS_SIGN) {
        if (parser->top->binds == BINDS_POWER && exponent_may_run_on(parser))
            return reading_refuse(parser->reading, parser->top->token[-1].text,
                                  "it is unclear where the exponent ends; write e^(2x) or e^2*x");
        if (!parser_apply_top(parser))
            return false;
    }
    const Waiting *function = bare_function(parser);
    const bool ends_argument = function && (next->kind == TOKEN_FUNCTION ||
                                            (is_root_sign(function) && follows_space(next)));
    if (function && !ends_argument) {
        if (is_root_sign(function) || follows_space(next) || next->kind != TOKEN_NAME)
            return refuse_bare(parser, function);
        parser_wait(parser, BINDS_ARGUMENT, TOKEN_TIMES, next);
        return true;
    }
    if (!parser_reduce(parser, BINDS_FUNCTION))
        return false;
    if (parser->top->kind == TOKEN_OVER && divisor_may_run_on(parser))
        return reading_refuse(parser->reading, parser->top->token[-1].text,
                              "it is unclear where the divisor ends; write 1/(2x) or (1/2)x");
    if (!parser_reduce(parser, BINDS_PRODUCT))
        return false;
    parser_wait(parser, BINDS_PRODUCT, TOKEN_TIMES, next);
    return true;
}

static Tightness tightness_of(TokenKind kind)
{
    return kind == TOKEN_POWER   ? BINDS_POWER
           : kind >= TOKEN_TIMES ? BINDS_PRODUCT
           : kind >= TOKEN_PLUS  ? BINDS_SUM
           : kind >= TOKEN_LESS  ? BINDS_COMPARISON
           : kind == TOKEN_AND   ? BINDS_AND
           : kind == TOKEN_OR    ? BINDS_OR
                                 : BINDS_QUESTION;
}

static bool take_infix(Parser *parser, TokenKind kind)
{
    const Tightness binds = tightness_of(kind);
    const Waiting *function = bare_function(parser);
    if (function && (kind == TOKEN_POWER || (kind == TOKEN_OVER && !is_root_sign(function))))
        return refuse_bare(parser, function);
    if (!parser_reduce(parser, binds == BINDS_QUESTION ? BINDS_OR : binds + 1))
        return false;
    if (binds == BINDS_COMPARISON && parser->top->binds == binds && !parser->reading->is_number) {
        const TermId middle = parser->operands[parser->operand_count - 1]; /* of a < b < c */
        parser_apply_top(parser);
        parser_wait(parser, BINDS_RUN_OF_COMPARISONS, TOKEN_AND, parser->token);
        parser_push(parser, middle);
    } else if (binds != BINDS_POWER && binds != BINDS_QUESTION && !parser_reduce(parser, binds)) {
        return false;
    }
    parser_wait(parser, binds, kind, parser->token++);
    return true;
}

static bool take_else(Parser *parser)
{
    if (!parser_reduce(parser, BINDS_CHOICE))
        return false;
    if (parser->top->binds != BINDS_QUESTION)
        return refuse_here(parser, "a choice is written as x < 0 ? a : b");
    parser->top->binds = BINDS_CHOICE;
    parser->wants_operand = true;
    parser->token++;
    return true;
}

static bool take_comma(Parser *parser)
{
    if (!parser_reduce(parser, BINDS_QUESTION))
        return false;
    if (!parser->top->call)
        return parser_refuse_comma(parser, parser->token);
    parser->wants_operand = true;
    parser->token++;
    return true;
}

static bool take_close(Parser *parser)
{
    if (!parser_reduce(parser, BINDS_QUESTION))
        return false;
    const Waiting open = *parser->top;
    if (!open.token)
        return refuse_here(parser, "this bracket was never opened");
    if (strchr("()[]{}||", *open.token->text)[1] != *parser->token->text)
        return reading_refuse(parser->reading, open.token->text, "this '%c' is closed by '%c'",
                              *open.token->text, *parser->token->text);
    const Token *next = ++parser->token;
    const bool lone = parser->operand_count == open.first + 1;
    if (lone && open.call && *open.token->text == '{' && *next->text == '{' &&
        open.call->function && open.call->function->fewest == 2) { /* \frac{a}{b} */
        parser->wants_operand = true;
        parser->token++;
        return true;
    }
    parser->top--;
    if (lone && open.call && open.call->kind == TOKEN_IF) { /* if (c) a else b */
        parser_wait(parser, BINDS_QUESTION, TOKEN_THEN, open.call);
        parser->token += next->kind == TOKEN_THEN;
        return true;
    }
    TermId *last = &parser->operands[parser->operand_count - 1];
    if (open.kind == TOKEN_BAR)
        *last = term_unary(parser->reading->builder, OP_ABS, *last);
    return !open.call || parser_call(parser, open);
}

/* After an operand a bar closes |x|, opens the one in 2|x|, or means "or". */
static bool take_bar(Parser *parser)
{
    const Token *bar = parser->token, *next = bar + 1;
    const Waiting *bracket = parser->top;
    while (bracket->binds != BINDS_BRACKET)
        bracket--;
    const bool coefficient = bar[-1].kind == TOKEN_NUMBER && bracket->token &&
                             bracket->token + 2 == bar && next->kind == TOKEN_NAME; /* |2|x| - 1| */
    if (bracket->kind == TOKEN_BAR && !coefficient)
        return take_close(parser);
    while (next->kind != TOKEN_END && next->kind != TOKEN_BAR &&
           tightness_of(next->kind) != BINDS_COMPARISON)
        next++;
    if (next->kind == TOKEN_BAR && next > bar + 1)
        return take_neighbour(parser);
    parser->token += next->kind == TOKEN_BAR && !follows_space(next);
    return take_infix(parser, TOKEN_OR);
}

static bool take_operator(Parser *parser)
{
    switch (parser->token->kind) {
    case TOKEN_NUMBER:
    case TOKEN_NAME:
    case TOKEN_FUNCTION:
    case TOKEN_OPEN:
        return take_neighbour(parser);
    case TOKEN_CLOSE:
        return take_close(parser);
    case TOKEN_BAR:
        return take_bar(parser);
    case TOKEN_COMMA:
        return take_comma(parser);
    case TOKEN_ELSE:
        return take_else(parser);
    case TOKEN_NOT:
        return refuse_here(parser, "'not' goes before a condition; for x! write factorial(x)");
    default:
        return take_infix(parser, parser->token->kind);
    }
}

static bool parse(Parser *parser)
{
    while (parser->wants_operand || parser->token->kind != TOKEN_END)
        if (!(parser->wants_operand ? take_operand(parser) : take_operator(parser)))
            return false;
    if (!parser_reduce(parser, BINDS_QUESTION))
        return false;
    const Token *open = parser->top->token;
    return !open ||
           reading_refuse(parser->reading, open->text, "this '%c' is never closed", *open->text);
}

static bool read_term(Reading *reading, TermId *term)
{
    const size_t room = strlen(reading->text) + 1;
    Token *tokens = allocate(room, sizeof *tokens);
    Waiting *waiting = allocate(2 * room, sizeof *waiting);
    TermId *operands = allocate(2 * room, sizeof *operands);
    Parser parser = {reading, tokens, tokens, true, operands, 0, waiting};
    const bool read = read_tokens(reading, tokens) && parse(&parser);
    *term = operands[0];
    free(operands);
    free(waiting);
    free(tokens);
    return read;
}

bool read_formula(Reading *reading)
{
    int characters = 0;
    for (const char *at = reading->text; *at; at++)
        characters += !continues_character(*at);
    if (characters > MAX_FORMULA_CHARACTERS)
        return error_refuse(reading->error, "a formula is limited to 2,000 characters");
    reading->typed = reading->text;
    char *plain = text_respelled(reading->typed, true, reading->error);
    reading->text = plain;
    const bool read =
        plain && (*plain ? read_term(reading, &reading->builder->tree.root[ROOT_VALUE])
                         : error_refuse(reading->error, "the formula is empty"));
    free(plain);
    return read;
}

static TermId read_own(Reading reading)
{
    Error error;
    TermId term;
    reading.error = &error;
    if (!read_term(&reading, &term))
        fatal("%s: %s", reading.text, error.message);
    return term;
}

TermId read_definition(const Reading *reading, const Definition *definition)
{
    return read_own(
        (Reading){reading->builder, definition->text, .vocabulary = reading->vocabulary});
}

TermId read_rule(Builder *builder, const char *rule, const TermId operands[RULE_OPERANDS])
{
    static const char *const names[RULE_OPERANDS] = {"a", "b", "c", "v"};
    return read_own((Reading){builder, rule, {names, RULE_OPERANDS, NO_SCOPE}, .bound = operands});
}

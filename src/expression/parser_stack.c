#include "parser_stack.h"

#include <ctype.h>

void parser_push(Parser *parser, TermId operand)
{
    parser->operands[parser->operand_count++] = operand;
    parser->wants_operand = false;
}

static TermId pop(Parser *parser)
{
    return parser->operands[--parser->operand_count];
}

void parser_wait(Parser *parser, Tightness binds, TokenKind kind, const Token *token)
{
    *++parser->top = (Waiting){binds, kind, token, .first = parser->operand_count};
    parser->wants_operand = true;
}

static bool between_digits(const Token *comma)
{
    return comma->kind == TOKEN_COMMA && comma[-1].kind == TOKEN_NUMBER &&
           isdigit((unsigned char)comma->text[-1]) && isdigit((unsigned char)comma->text[1]);
}

bool parser_refuse_comma(const Parser *parser, const Token *comma)
{
    if (!between_digits(comma) && !parser->reading->is_number)
        return reading_refuse(parser->reading, comma->text,
                              "a comma belongs only between a function's arguments");
    const char *cause =
        "looks like a decimal comma or a thousands separator; write numbers as 2.75 or 1000";
    return parser->reading->is_number
               ? error_refuse(parser->reading->error, "'%.60s' %s", parser->reading->text, cause)
               : reading_refuse(parser->reading, comma[-1].text, "this %s", cause);
}

static const FormulaFunction *function_of(const Token *token)
{
    return token->function ? token->function : function_named(token->text, (size_t)token->length);
}

bool parser_call(Parser *parser, Waiting call)
{
    const FormulaFunction *function = function_of(call.call);
    const int count = parser->operand_count - call.first;
    for (const Token *at = call.call; count > function->most && at < parser->token; at++)
        if (between_digits(at))
            return parser_refuse_comma(parser, at);
    if (count < function->fewest || count > function->most)
        return reading_refuse(parser->reading, call.call->text,
                              "%.*s takes %s%d argument%s, not %d", call.call->length,
                              call.call->text, function->fewest < function->most ? "up to " : "",
                              function->most, function->most > 1 ? "s" : "", count);
    TermId value = function_call(parser->reading, function, parser->operands + call.first, count);
    if (call.exponent)
        value = term_of(parser->reading->builder, OP_POWER, value, call.exponent->term);
    parser->operand_count = call.first;
    parser_push(parser, value);
    return true;
}

static TermId combined(const Reading *reading, TokenKind kind, TermId a, TermId b)
{
    static const Operator operators[] = {
        [TOKEN_OR] = OP_OR,       [TOKEN_AND] = OP_AND,         [TOKEN_LESS] = OP_LESS,
        [TOKEN_MORE] = OP_LESS,   [TOKEN_AT_MOST] = OP_AT_MOST, [TOKEN_AT_LEAST] = OP_AT_MOST,
        [TOKEN_EQUAL] = OP_EQUAL, [TOKEN_PLUS] = OP_ADD,        [TOKEN_MINUS] = OP_SUBTRACT,
        [TOKEN_OVER] = OP_DIVIDE, [TOKEN_TIMES] = OP_MULTIPLY,  [TOKEN_POWER] = OP_POWER};
    Builder *builder = reading->builder;
    switch (kind) {
    case TOKEN_MORE:
    case TOKEN_AT_LEAST:
        return term_of(builder, operators[kind], b, a);
    case TOKEN_UNEQUAL:
        return term_unary(builder, OP_NOT, term_of(builder, OP_EQUAL, a, b));
    case TOKEN_TIMES:
    case TOKEN_OVER:
        return term_switched(builder, operators[kind], a, b);
    case TOKEN_MODULO:
        return function_call(reading, function_named("mod", 3), (TermId[]){a, b}, 2);
    default:
        return term_of(builder, operators[kind], a, b);
    }
}

static bool check_condition(const Parser *parser, Waiting logic, TermId operand)
{
    const Reading *reading = parser->reading;
    return reading->is_number || term_has(reading->builder, operand, TRAIT_CONDITION) ||
           reading_refuse(reading, logic.token->text, "'%s' is for conditions, such as x < 0",
                          logic.kind == TOKEN_OR    ? "or"
                          : logic.kind == TOKEN_AND ? "and"
                                                    : "not");
}

bool parser_apply_top(Parser *parser)
{
    const Waiting waiting = *parser->top--;
    Builder *builder = parser->reading->builder;
    if (waiting.binds == BINDS_QUESTION)
        return reading_refuse(parser->reading, waiting.token->text, "the choice lacks its %s",
                              *waiting.token->text == '?' ? "':'" : "'else'");
    if (waiting.binds == BINDS_FUNCTION)
        return parser_call(parser, waiting);
    const TermId b = pop(parser);
    if (waiting.binds == BINDS_SIGN) {
        parser_push(parser, term_switched(builder, OP_NEGATE, b, ZERO_TERM));
        return true;
    }
    if (waiting.binds == BINDS_NOT) {
        parser_push(parser, term_unary(builder, OP_NOT, b));
        return check_condition(parser, waiting, b);
    }
    const TermId a = pop(parser);
    if (waiting.binds == BINDS_CHOICE) {
        const TermId first = pop(parser);
        parser_push(parser, waiting.kind == TOKEN_IF ? term_select(builder, a, first, b)
                                                     : term_select(builder, first, a, b));
        return true;
    }
    parser_push(parser, combined(parser->reading, waiting.kind, a, b));
    return waiting.binds > BINDS_AND ||
           (check_condition(parser, waiting, a) && check_condition(parser, waiting, b));
}

bool parser_reduce(Parser *parser, Tightness binds)
{
    while (parser->top->binds >= binds)
        if (!parser_apply_top(parser))
            return false;
    return true;
}

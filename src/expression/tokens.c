/* Cuts a formula into numbers, names and signs. */
#include "reading.h"

#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS
#define TEX_LAYOUT "left right big bigl bigr bigg biggl biggr mathrm displaystyle quad"
#define LIBRARIES "np numpy math jnp torch scipy special"

static const char *const spellings[] = {
    [TOKEN_OPEN] = "( [ {",
    [TOKEN_CLOSE] = ") ] }",
    [TOKEN_BAR] = "|",
    [TOKEN_COMMA] = ",",
    [TOKEN_THEN] = "? then",
    [TOKEN_IF] = "if",
    [TOKEN_ELSE] = ": else",
    [TOKEN_OR] = "or ∨",
    [TOKEN_AND] = "& && and ∧",
    [TOKEN_NOT] = "! ~ not ¬",
    [TOKEN_LESS] = "<",
    [TOKEN_AT_MOST] = "<= ≤ ⩽ le leq",
    [TOKEN_MORE] = ">",
    [TOKEN_AT_LEAST] = ">= ≥ ⩾ ge geq",
    [TOKEN_EQUAL] = "==",
    [TOKEN_UNEQUAL] = "!= ~= ≠",
    [TOKEN_PLUS] = "+",
    [TOKEN_MINUS] = "-",
    [TOKEN_TIMES] = "* .* ⋅ ∗ ∙ cdot times",
    [TOKEN_OVER] = "/ ./ ÷ ⁄ ∕",
    [TOKEN_MODULO] = "% %%",
    [TOKEN_POWER] = "^ .^",
};

static const Variable numbers[] = {
    {"pi _pi", M_PI}, {"e _e", M_E},  {"inf infinity infty ∞", INFINITY}, {"¼", 0.25}, {"¾", 0.75},
    {"⅓", 1.0 / 3},   {"⅔", 2.0 / 3},
};

/* The typed character that became this byte of the plain text, from 1. */
static int column_of(const Reading *reading, const char *at)
{
    char *typed = text_copy(reading->typed ? reading->typed : reading->text);
    size_t low = 0, high = strlen(typed);
    while (low < high) { /* the longest beginning whose plain spelling stops short of it */
        const size_t middle = (low + high + 1) / 2;
        size_t end = middle;
        while (continues_character(typed[end]))
            end++;
        const char kept = typed[end];
        typed[end] = '\0';
        char *plain = text_respelled(typed, true, &(Error){0});
        const bool short_of_it = reading->text + strlen(plain) <= at;
        free(plain);
        typed[end] = kept;
        low = short_of_it ? middle : low;
        high = short_of_it ? high : middle - 1;
    }
    int column = 1;
    for (size_t i = 0; i < low; i++)
        column += !continues_character(typed[i]);
    free(typed);
    return column;
}

bool reading_refuse(const Reading *reading, const char *at, const char *format, ...)
{
    enum { EXCERPT_BYTES = 12 };
    char cause[sizeof reading->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const int column = column_of(reading, at);
    if (reading->is_number)
        return error_refuse(reading->error, "'%.60s' is not a number or a formula (column %d: %s)",
                            reading->text, column, cause);
    const char *from = at, *to = at + strnlen(at, EXCERPT_BYTES);
    while (!*at && from > reading->text &&
           (at - from < EXCERPT_BYTES || continues_character(*from)))
        from--;
    while (continues_character(*to))
        to++;
    return error_refuse(reading->error, "column %d, %s '%.*s%s': %s", column, *at ? "at" : "after",
                        (int)(to - from), from, *to ? "…" : "", cause);
}

static char next_sign(const char *text)
{
    return text[strspn(text, " ")];
}

static const char *name_at(const Vocabulary *vocabulary, int index)
{
    return index < vocabulary->input_count
               ? vocabulary->inputs[index]
               : vocabulary->constants.variables[index - vocabulary->input_count].name;
}

static const Definition *definition_of(const Reading *reading, const char *word, size_t length)
{
    for (const Definition *each = reading->definitions; each && each->name; each++)
        if (word_is_among(word, length, each->name))
            return each;
    return NULL;
}

static bool take_name(Reading *reading, Token *token)
{
    const Vocabulary *vocabulary = &reading->vocabulary;
    const int inputs = vocabulary->input_count;
    token->kind = TOKEN_NAME;
    const Definition *definition = definition_of(reading, token->text, (size_t)token->length);
    if (definition) {
        token->term = read_definition(reading, definition);
        return true;
    }
    for (int i = 0; i < inputs + vocabulary->constants.count; i++) {
        if (!word_is_among(token->text, (size_t)token->length, name_at(vocabulary, i)))
            continue;
        const Term input = {.op = OP_INPUT, .number = i};
        token->term = i >= inputs      ? term_constant(reading->builder,
                                                       vocabulary->constants.variables[i - inputs].value)
                      : reading->bound ? reading->bound[i]
                                       : term_add(reading->builder, input);
        if (!reading->bound &&
            !word_is_among(token->text, (size_t)token->length, reading->mentions))
            text_append(reading->mentions, MENTIONS_BYTES, "%s ", name_at(vocabulary, i));
        return true;
    }
    for (int i = 0; i < LENGTH(numbers); i++)
        if (word_is_among(token->text, (size_t)token->length, numbers[i].name)) {
            token->term = term_constant(reading->builder, numbers[i].value);
            token->kind = isdigit((unsigned char)token->text[-(token->text > reading->text)]) &&
                                  numbers[i].value < 1
                              ? TOKEN_NUMBER /* so that 1¼ is no product */
                              : TOKEN_NAME;
            return true;
        }
    return false;
}

/* The token that is so many bytes at `text`, if there is one. */
static bool take_known(Reading *reading, const char *text, size_t length, Token *token)
{
    *token = (Token){.text = text, .length = (int)length};
    if (take_name(reading, token))
        return true;
    for (token->kind = TOKEN_OPEN; (int)token->kind < LENGTH(spellings); token->kind++)
        if (word_is_among(text, length, spellings[token->kind]))
            return true;
    token->kind = TOKEN_FUNCTION;
    token->function = function_named(text, length);
    return token->function && (!token->function->is_private || reading->bound);
}

/* Names that are run together, as in 2pix or xexp(x). Returns their number, or 0. A slip such as
 * ex(2) must not pass for a product, so an e needs its ^, and a bracket its function. */
static int take_run(Reading *reading, const char *word, size_t length, Token *tokens)
{
    enum { LONGEST_NAME = 16 };
    int count = 0;
    for (const char *at = word, *end = word + length; at < end; at += tokens[count++].length) {
        size_t piece = end - at < LONGEST_NAME ? (size_t)(end - at) : LONGEST_NAME;
        while (piece > 0 && !(take_known(reading, at, piece, &tokens[count]) &&
                              tokens[count].kind <= TOKEN_FUNCTION))
            piece--;
        if (piece == 0 || (word_is_among(at, piece, "e") && at[1] != '^'))
            return 0;
    }
    return word[length] == '(' && tokens[count - 1].kind != TOKEN_FUNCTION &&
                   (length > 2 || reading->is_number)
               ? 0
               : count;
}

static void refuse_word(const Reading *reading, const char *at, size_t length)
{
    const Vocabulary *vocabulary = &reading->vocabulary;
    char word[64];
    snprintf(word, sizeof word, "%.*s", (int)length, at);
    int defined = 0;
    while (reading->definitions && reading->definitions[defined].name)
        defined++;
    const int count = defined + vocabulary->input_count + vocabulary->constants.count;
    const char **names = allocate((size_t)count + 1, sizeof *names);
    for (int i = 0; i <= count; i++)
        names[i] = i < defined ? reading->definitions[i].name
                   : i < count ? name_at(vocabulary, i - defined)
                               : "pi";
    Error unknown;
    if (next_sign(at + length) == '(' && length > 1)
        function_refuse_unknown(word, &unknown);
    else
        text_choose(word, names, count + 1, "name", &unknown);
    free((void *)names);
    reading_refuse(reading, at, "%s", unknown.message);
}

static int take_word(Reading *reading, const char *at, Token *tokens)
{
    const size_t length = strspn(at, WORD_LETTERS);
    const int count =
        take_known(reading, at, length, tokens) ? 1 : take_run(reading, at, length, tokens);
    if (count == 0)
        refuse_word(reading, at, length);
    return count;
}

static int take_number(const Reading *reading, const char *at, Token *token)
{
    char *end = NULL;
    const bool hexadecimal = !strncasecmp(at, "0x", 2); /* to strtod; here it is 0 · x */
    const double value = hexadecimal ? 0 : strtod(at, &end);
    *token = (Token){TOKEN_NUMBER, at, hexadecimal ? 1 : (int)(end - at),
                     .term = term_constant(reading->builder, value)};
    const char *next = at + token->length + strspn(at + token->length, " ");
    if (word_is_among(next, strspn(next, WORD_LETTERS), "e") && next_sign(next + 1) != '^')
        return reading_refuse(reading, at, "write a power of ten as 2e-3, and a product as 2*e");
    if (isinf(value))
        return reading_refuse(reading, at, "the number is too large to have a finite value");
    if (!strncmp(at + token->length, "(1/2)", 5))
        return reading_refuse(reading, at, "write one and a half as 1.5, and a product with *");
    return 1;
}

static int take_sign(Reading *reading, const char *at, Token *token)
{
    size_t length = 1;
    while (continues_character(at[length]))
        length++;
    if ((length == 1 && at[1] && take_known(reading, at, 2, token)) ||
        take_known(reading, at, length, token))
        return 1;
    if (*at == '=')
        return reading_refuse(reading, at, "it has an = in it; a comparison is written %s",
                              at[1] == '<'   ? "<="
                              : at[1] == '>' ? ">="
                                             : "==");
    return reading_refuse(reading, at, "'%.*s' has no meaning in a formula", (int)length, at);
}

/* Past spaces, TeX's marks, and the library in np.exp. */
static const char *past_padding(const char *at)
{
    for (;;) {
        at += strspn(at, " $");
        const bool command = *at == '\\';
        at += command;
        const size_t length = strspn(at, WORD_LETTERS);
        if (command && word_is_among(at, length, TEX_LAYOUT))
            at += length;
        else if (command && *at && strchr(",;! ", *at))
            at++;
        else if (at[length] == '.' && word_is_among(at, length, LIBRARIES))
            at += length + 1;
        else
            return at;
    }
}

/* Past "V(x, y) =", "f <- function(x)", "lambda x:", "def f(x): return" or "@(x)". */
static const char *past_heading(const Reading *reading, const char *text)
{
    static const char *const signs[] = {"=", ":=", "<-", "∝", "≡"};
    const char *name = past_padding(text);
    const size_t length = strspn(name, WORD_LETTERS);
    const char *at = name + length + strspn(name + length, " ");
    if (*at == '(' && at[1 + strspn(at + 1, WORD_LETTERS " ,;")] == ')')
        at = past_padding(strchr(at, ')') + 1);
    bool names_it = length > 0 && !isdigit((unsigned char)*name) && !function_named(name, length) &&
                    !definition_of(reading, name, length);
    for (int i = 0; i < reading->vocabulary.input_count; i++)
        names_it &= !word_is_among(name, length, reading->vocabulary.inputs[i]);
    for (int i = 0; names_it && i < LENGTH(signs); i++) {
        const size_t size = strlen(signs[i]);
        if (!strncmp(at, signs[i], size) && at[size] != '=' && (*at != '<' || at[size] == ' '))
            text = at + size;
    }
    text += strspn(text, " ");
    int definition = 0;
    if (sscanf(text, "def %*[^:]: return%n", &definition) != EOF && definition)
        return text + definition;
    const char *end = !strncmp(text, "lambda ", 7)                               ? strchr(text, ':')
                      : !strncmp(text, "function", 8) || !strncmp(text, "@(", 2) ? strchr(text, ')')
                                                                                 : NULL;
    return end ? end + 1 : text;
}

bool read_tokens(Reading *reading, Token *tokens)
{
    const char *at = reading->text;
    if (!reading->is_number && !reading->bound)
        at = past_heading(reading, at);
    for (at = past_padding(at); *at && strcmp(at, ";") != 0;) {
        const int count = isdigit((unsigned char)at[*at == '.']) ? take_number(reading, at, tokens)
                          : strchr(WORD_LETTERS, *at)            ? take_word(reading, at, tokens)
                                                                 : take_sign(reading, at, tokens);
        if (count == 0)
            return false;
        tokens += count;
        at = past_padding(tokens[-1].text + tokens[-1].length);
    }
    *tokens = (Token){.kind = TOKEN_END, .text = at};
    return true;
}

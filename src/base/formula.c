#include "metastab/base/formula.h"

#include "metastab/base/numbers.h"
#include "metastab/base/text.h"

#include <ctype.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wstrict-prototypes"
#include <muParserDLL.h>
#pragma GCC diagnostic pop

enum { FORMULA_BYTES = 200, SIGNATURE_BYTES = 2048 };

/* muparser's C API keeps its messages in one static buffer. */
static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;
static muParserHandle_t parser;
static char loaded[SIGNATURE_BYTES]; /* the formula that it holds, and its variables' names */

/* A formula that comes again, as dampening does for each level, is parsed only once. */
static void load_formula(const char *text, Scope scope)
{
    static double values[FORMULA_BYTES];
    char signature[SIGNATURE_BYTES] = "";
    const int count = int_min(scope.count, LENGTH(values));
    text_append(signature, sizeof signature, "%s", text);
    for (int i = 0; i < count; i++) {
        values[i] = scope.variables[i].value;
        text_append(signature, sizeof signature, "\n%s", scope.variables[i].name);
    }
    if (!parser) {
        parser = mupCreate(muBASETYPE_FLOAT);
        mupDefineConst(parser, "pi", M_PI);
        mupDefineConst(parser, "e", M_E);
    }
    if (!strcmp(signature, loaded))
        return;
    memcpy(loaded, signature, sizeof loaded);
    mupClearVar(parser);
    for (int i = 0; i < count; i++)
        mupDefineVar(parser, scope.variables[i].name, &values[i]);
    mupSetExpr(parser, text);
}

/* The same in every version of muparser, and none of them random. */
static bool knows_functions(const char *text, Error *error)
{
    static const char *const functions[] = {
        "abs",  "acos", "acosh", "asin", "asinh", "atan",  "atan2", "atanh", "avg",
        "cos",  "cosh", "exp",   "ln",   "log",   "log10", "log2",  "max",   "min",
        "rint", "sign", "sin",   "sinh", "sqrt",  "sum",   "tan",   "tanh"};
    while (*text) {
        const size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
        char name[FORMULA_BYTES];
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        text += length ? length : 1;
        if (*name >= '_' && text[strspn(text, " ")] == '(' && length > 1 &&
            text_choose(name, functions, LENGTH(functions), "function", error) < 0)
            return false;
    }
    return true;
}

static bool evaluate(const char *text, Scope scope, double *value, Error *error)
{
    for (const char *sign = strchr(text, '='); sign; sign = strchr(sign + 1, '='))
        if (sign[1] != '=' && (sign == text || !strchr("<>!=", sign[-1])))
            return error_refuse(error, "'%.60s' has an = in it; a comparison is written ==", text);
    if (!knows_functions(text, error))
        return false;
    load_formula(text, scope);
    int count = 0;
    const double *values = mupEvalMulti(parser, &count);
    if (mupError(parser) || !values) {
        loaded[0] = '\0'; /* muparser would go on from the middle of the failed parse */
        return error_refuse(error, "'%.60s' is not a number or a formula (%s)", text,
                            mupGetErrorMsg(parser));
    }
    if (count != 1)
        return error_refuse(error,
                            "'%.60s' looks like a decimal comma or a thousands separator; "
                            "write numbers as 2.75 or 1000",
                            text);
    *value = values[0];
    return true;
}

bool formula_value(const char *text, Scope scope, double *value, Error *error)
{
    if (!*text)
        return error_refuse(error, "a number is missing");
    if (strlen(text) >= FORMULA_BYTES)
        return error_refuse(error, "a formula is limited to %d characters", FORMULA_BYTES - 1);
    char *end;
    *value = strtod(text, &end);
    if (*end) {
        char lower[FORMULA_BYTES] = "";
        for (size_t i = 0; text[i]; i++)
            lower[i] = (char)tolower((unsigned char)text[i]);
        pthread_mutex_lock(&parser_lock);
        const bool evaluated = evaluate(lower, scope, value, error);
        pthread_mutex_unlock(&parser_lock);
        if (!evaluated)
            return false;
    }
    *value += 0.0; /* -0 becomes 0 */
    return isfinite(*value) || error_refuse(error, "'%.60s' has no finite value", text);
}

static char *trim(char *text)
{
    text += strspn(text, " ");
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' ';)
        text[--end] = '\0';
    return text;
}

static char *unwrap(char *text)
{
    const size_t length = strlen(text);
    const bool square = text[0] == '[' && strchr(text, ']') == text + length - 1;
    const bool call =
        tolower((unsigned char)text[0]) == 'c' && text[1] == '(' && text[length - 1] == ')';
    if (!square && !call)
        return text;
    text[length - 1] = '\0';
    return trim(text + (square ? 1 : 2));
}

/* "0 -1" is two numbers, but "1 / 3" and "1 - 0.2" are one each. */
static bool space_separates(const char *item, const char *space)
{
    const char *next = space + strspn(space, " ");
    if (space == item || strchr("+-*/^ ", space[-1]) || strchr("*/^", *next))
        return false;
    return !strchr("+-", *next) || next[1] != ' ';
}

/* The first separator outside brackets, or NULL. */
static char *find_separator(char *item, char separator)
{
    int depth = 0;
    for (char *at = item; *at; at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (depth == 0 && *at == separator && (separator != ' ' || space_separates(item, at)))
            return at;
    }
    return NULL;
}

/* Cutting "0,05" or "0,25 0,5" at its commas leaves "05" or "25 0". */
static bool cut_at_decimal_comma(char *item)
{
    return (item[0] == '0' && isdigit((unsigned char)item[1])) || find_separator(item, ' ') ||
           strchr(item, ';');
}

int formula_split(char *text, char **items, int capacity, Error *error)
{
    char *item = unwrap(trim(text));
    const char separator = find_separator(item, ',') ? ',' : ' ';
    for (int count = 0; count < capacity;) {
        char *end = find_separator(item, separator);
        if (end)
            *end = '\0';
        items[count++] = trim(item);
        if (!*items[count - 1]) {
            error_refuse(error, "item %d of the list is empty", count);
            return -1;
        }
        if (cut_at_decimal_comma(items[count - 1])) {
            error_refuse(error,
                         "the item '%.60s' points to a decimal comma or mixed separators; write a "
                         "list as 0,0.5,1",
                         items[count - 1]);
            return -1;
        }
        if (!end)
            return count;
        item = end + 1 + strspn(end + 1, " ");
    }
    error_refuse(error, "the list is longer than the limit of %d items", capacity);
    return -1;
}

int formula_list(const char *text, Scope scope, double *values, int capacity, Error *error)
{
    char copy[LINE_BYTES], *items[MAX_LEVELS];
    snprintf(copy, sizeof copy, "%s", text);
    const int count = formula_split(copy, items, int_min(capacity, MAX_LEVELS), error);
    for (int i = 0; i < count; i++)
        if (!formula_value(items[i], scope, &values[i], error))
            return -1;
    return count;
}

#include "metastab/expression/formula.h"

#include "operators.h"
#include "reading.h"

#include "metastab/base/numbers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool evaluate(const char *text, Scope scope, double *value, Error *error)
{
    Builder builder = builder_start(false);
    Reading reading = {&builder, text, {.constants = scope}, .is_number = true, .error = error};
    const bool read = read_formula(&reading);
    if (read)
        tree_evaluate(&builder.tree, NULL, 1, value);
    builder_free(&builder);
    return read;
}

bool formula_value(const char *text, Scope scope, double *value, Error *error)
{
    if (!*text)
        return error_refuse(error, "a number is missing");
    char *end;
    *value = strtod(text, &end);
    if (*end && !evaluate(text, scope, value, error))
        return false;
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

static char *unwrap(char *text)
{
    const size_t length = strlen(text);
    const bool square = text[0] == '[' && strchr(text, ']') == text + length - 1;
    const bool call =
        tolower((unsigned char)text[0]) == 'c' && text[1] == '(' && text[length - 1] == ')';
    const bool tuple = text[0] == '(' && find_separator(text, ')') == text + length - 1 &&
                       find_separator(text + 1, ',');
    if (!square && !call && !tuple)
        return text;
    text[length - 1] = '\0';
    return trim(text + (call ? 2 : 1));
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

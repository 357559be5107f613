#include "scanner.h"

#include "metastab/base/text.h"
#include "metastab/expression/formula.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_BYTES = 200 };

static bool is_one_of(char character, const char *characters)
{
    return character && strchr(characters, character);
}

bool scan_sees(const Scanner *scanner, const char *characters)
{
    return is_one_of(*scanner->at, characters);
}

void scan_skip(Scanner *scanner, const char *characters)
{
    while (scan_sees(scanner, characters))
        scanner->at++;
}

bool scan_take(Scanner *scanner, const char *text)
{
    const char *at = scanner->at;
    while (*at == ' ')
        at++;
    const bool there = !strncmp(at, text, strlen(text));
    scanner->at = there ? at + strlen(text) : scanner->at;
    return there;
}

bool scan_bracket(Scanner *scanner)
{
    const char bracket = *scanner->at++;
    if (is_one_of(bracket, OPENING)) {
        if (scanner->depth == DEEPEST_BRACKET)
            return error_refuse(scanner->error, "brackets go at most %d deep", DEEPEST_BRACKET);
        scanner->open[scanner->depth++] = bracket;
        return true;
    }
    if (scanner->depth == 0)
        return error_refuse(scanner->error, "%c closes nothing", bracket);
    const char open = scanner->open[--scanner->depth];
    return strchr("()[]{}", open)[1] == bracket ||
           error_refuse(scanner->error, "%c is closed by %c", open, bracket);
}

bool scan_end(const Scanner *scanner)
{
    return scanner->depth == 0 ||
           error_refuse(scanner->error, "a %c is never closed", scanner->open[scanner->depth - 1]);
}

static const char *between_digits(const char *text, char sign)
{
    const char *at = strchr(text + !!*text, sign);
    while (at && !(isdigit((unsigned char)at[-1]) && isdigit((unsigned char)at[1])))
        at = strchr(at + 1, sign);
    return at;
}

char *with_plain_cells(const char *text, Error *error)
{
    /* Its first cell is one name or one number: "a,b;" is an edge, and "0.5,0.5;" a row. */
    const char *end = text + strcspn(text, " ,;\n-");
    if (*end == ',' && end == text + 1 && *text == '0')
        end += 1 + strspn(end + 1, "0123456789");
    const bool is_sheet =
        *end == ';' && end[1] != '\n' && strchr(text, '\n') && !strpbrk(text, OPENING);
    const char *point = is_sheet && between_digits(text, ',') ? between_digits(text, '.') : NULL;
    if (point) {
        error_refuse(error,
                     "it has decimal commas, and a point at character %d; use one or the other",
                     (int)(point - text) + 1);
        return NULL;
    }
    char *copy = text_copy(text);
    for (char *at = copy; is_sheet && *at; at++)
        *at = (char)(*at == ';' ? ',' : *at == ',' ? '.' : *at);
    return copy;
}

/* As in MATLAB, "1 - 2" is one number and "1 -2" is two. */
static bool space_joins(const char *space)
{
    const char *next = space;
    while (*next == ' ')
        next++;
    return is_one_of(space[-1], "+-*/^") || is_one_of(*next, "*/^") ||
           (is_one_of(*next, "+-") && next[1] == ' ');
}

size_t number_length(const char *text)
{
    const char *at = text;
    for (int depth = 0, tex = false; *at && at - text < NUMBER_BYTES; at++) {
        tex |= *at == '\\' || (*at == '^' && at[1] == '{');
        if (is_one_of(*at, tex ? ",;&$\n[]'\"" : ",;&\n[]{}'\"") || (*at == ')' && depth == 0) ||
            !strncmp(at, "\\\\", 2) || !strncmp(at, "\\end", 4) ||
            (*at == ' ' && (at == text || !(space_joins(at) || at[-1] == ' '))))
            break;
        depth += (*at == '(') - (*at == ')');
    }
    return (size_t)(at - text);
}

/* What rounding leaves of a difference such as 1 - 0.9 - 0.1 is 0. */
static bool work_out(const char *formula, double minuend, double *value, Error *error)
{
    if (!formula_value(formula, NO_SCOPE, value, error))
        return *formula && !strpbrk(formula, "+-*/^(") &&
               error_refuse(error, "'%.60s' is not a number", formula);
    *value = fabs(*value) < 2 * DBL_EPSILON * fabs(minuend) ? 0 : *value;
    return true;
}

bool number_value(const char *text, size_t length, double *value, Error *error)
{
    char number[NUMBER_BYTES + 1] = "", *end;
    memcpy(number, text, length);
    char *power = strstr(number, "*^"); /* Mathematica's e */
    if (power) {
        memmove(power, power + 1, strlen(power));
        *power = 'e';
    }
    if (!strncmp(number, "\\frac", 5) && strspn(number + 5, "0123456789") == 2 && !number[7])
        memcpy(number, (char[]){number[5], '/', number[6], '\0'}, 4);
    errno = 0;
    *value = strtod(number, &end);
    if (errno == ERANGE)
        return error_refuse(error, "%.60s is past the range of a double", number);
    /* A large matrix has too many fractions to give each to the parser of formulas. */
    if (end > number && *end == '/')
        *value /= strtod(end + 1, &end);
    if (end > number && !strcmp(end, "%"))
        *value /= 100;
    else if (end == number || *end || !isfinite(*value))
        return work_out(number, end[strspn(end, " ")] == '-' ? *value : 0, value, error);
    return isfinite(*value) || error_refuse(error, "'%.60s' has no finite value", number);
}

bool scan_number(Scanner *scanner, double *value)
{
    scan_skip(scanner, " ");
    const char *text = scanner->at;
    scanner->at += number_length(text);
    return number_value(text, (size_t)(scanner->at - text), value, scanner->error);
}

static bool ends_name(const char *at)
{
    static const char *const signs[] = {"..", "…", "—", "→", "←", "↔"};
    for (int i = 0; i < LENGTH(signs); i++)
        if (*at == *signs[i] && !strncmp(at, signs[i], strlen(signs[i])))
            return true;
    return !*at || is_one_of(*at, " \n,;:=-<>\"" OPENING CLOSING);
}

static bool take_name(Scanner *scanner, const char *bare_end, char name[VERTEX_NAME_BYTES])
{
    const bool quoted = scan_sees(scanner, "'\"");
    const char *begin = scanner->at + quoted, *end = quoted ? begin : bare_end;
    while (quoted && *end && *end != begin[-1] && *end != '\n')
        end++;
    if (quoted && *end != begin[-1])
        return error_refuse(scanner->error, "a quote is never closed");
    scanner->at = end + quoted;
    while (begin < end && (*begin == ' ' || end[-1] == ' '))
        *begin == ' ' ? begin++ : end--;
    if (end == begin)
        return error_refuse(scanner->error, "a vertex's name is missing");
    if (end - begin >= VERTEX_NAME_BYTES)
        return error_refuse(scanner->error, "a name is limited to %d bytes", VERTEX_NAME_BYTES - 1);
    snprintf(name, VERTEX_NAME_BYTES, "%.*s", (int)(end - begin), begin);
    char visible[VERTEX_NAME_BYTES];
    text_visible(visible, sizeof visible, name);
    /* A name must pass whole through a command, such as `place`. */
    return (!strpbrk(name, ";#") && !strcmp(visible, name)) ||
           error_refuse(scanner->error, "a name cannot hold ; or # or a control character");
}

bool scan_name(Scanner *scanner, char name[VERTEX_NAME_BYTES])
{
    const char *end = scanner->at;
    while (!ends_name(end))
        end++;
    return take_name(scanner, end, name);
}

bool scan_cell(Scanner *scanner, const char *ends, char name[VERTEX_NAME_BYTES])
{
    const bool named = take_name(scanner, scanner->at + strcspn(scanner->at, ends), name);
    scan_take(scanner, ",");
    scan_skip(scanner, " ");
    return named;
}

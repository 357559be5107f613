#include "metastab/base/text.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

typedef struct {
    const char *typed, *plain;
} Spelling;

/* What keyboards and word processors put in place of the character that is meant. */
static const Spelling typography[] = {
    {"−", "-"},     {"–", "-"},     {"‑", "-"},   {"“", "\""}, {"”", "\""},
    {"„", "\""},    {"‘", "'"},     {"’", "'"},   {"\t", " "}, {"\uFEFF", ""},
    {"\u200B", ""}, {"\r\n", "\n"}, {"\r", "\n"}, {0},
};

static const Spelling symbols[] = {
    {"β", "beta"},  {"σ", "sigma"}, {"π", "pi"}, {"×", "*"},  {"·", "*"},  {"**", "^"},
    {"½", "(1/2)"}, {"⁰", "^0"},    {"¹", "^1"}, {"²", "^2"}, {"³", "^3"}, {"⁴", "^4"},
    {"⁵", "^5"},    {"⁶", "^6"},    {"⁷", "^7"}, {"⁸", "^8"}, {"⁹", "^9"}, {"⁻", "^-"},
    {"\r", " "},    {"\n", " "},    {0},
};

/* The length of the character at the front, or a negative number for broken UTF-8. */
static int next_character(const char *text, utf8proc_category_t *category)
{
    utf8proc_int32_t code;
    const int length = (int)utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
    *category = length > 0 ? utf8proc_category(code) : UTF8PROC_CATEGORY_CC;
    return length;
}

/* Gives the length of what it replaces, if there is a spelling for the front of the text. */
static const char *spelling_of(const Spelling *spelling, const char *text, int *length)
{
    for (; spelling && spelling->typed; spelling++)
        if (*text == *spelling->typed && !strncmp(text, spelling->typed, strlen(spelling->typed))) {
            *length = (int)strlen(spelling->typed);
            return spelling->plain;
        }
    return NULL;
}

static bool respell(char *out, size_t size, const char *typed, const Spelling *further,
                    Error *error)
{
    size_t used = 0;
    for (bool raised = false; *typed;) {
        utf8proc_category_t category;
        int length = next_character(typed, &category);
        if (length < 0)
            return error_refuse(error, "the text is not UTF-8; save it as UTF-8");
        const bool ordinary = length == 1 && *typed > ' ' && *typed != '*';
        const char *plain = category == UTF8PROC_CATEGORY_ZS ? " "
                            : ordinary                       ? NULL
                                                             : spelling_of(further, typed, &length);
        plain = plain || ordinary ? plain : spelling_of(typography, typed, &length);
        const bool power = plain && *plain == '^' && plain[1];
        if (power && raised) /* x¹² has one ^ */
            plain++;
        raised = power;
        const char *piece = plain ? plain : typed;
        const size_t bytes = plain ? strlen(plain) : (size_t)length;
        typed += length;
        if (used == 0 && *piece == ' ')
            continue;
        if (used + bytes >= size)
            return error_refuse(error, "the text is longer than the limit of %zu bytes", size - 1);
        memcpy(out + used, piece, bytes);
        used += bytes;
    }
    while (used > 0 && out[used - 1] == ' ')
        used--;
    out[used] = '\0';
    return true;
}

bool text_plain(char *out, size_t size, const char *typed, Error *error)
{
    return respell(out, size, typed, symbols, error);
}

char *text_respelled(const char *typed, bool plain, Error *error)
{
    const size_t size = 3 * strlen(typed) + 1; /* σ and ½ grow the most */
    char *out = allocate(size, 1);
    if (respell(out, size, typed, plain ? symbols : NULL, error))
        return out;
    free(out);
    return NULL;
}

void text_visible(char *out, size_t size, const char *text)
{
    size_t used = 0;
    while (*text) {
        utf8proc_category_t category;
        const int length = next_character(text, &category);
        const bool spelled = category == UTF8PROC_CATEGORY_CC;
        const size_t bytes = spelled ? 4 : (size_t)length;
        if (used + bytes >= size)
            break;
        if (spelled)
            snprintf(out + used, size - used, "\\x%02x", (unsigned char)*text);
        else
            memcpy(out + used, text, bytes);
        used += bytes;
        text += spelled ? 1 : length;
    }
    out[used] = '\0';
}

static int fold(char letter)
{
    return letter == '_' || letter == ' ' ? '-' : tolower((unsigned char)letter);
}

int text_find(const char *word, const char *const *names, int count)
{
    for (int i = 0; i < count; i++) {
        size_t at = 0;
        while (word[at] && fold(word[at]) == fold(names[i][at]))
            at++;
        if (!word[at] && !names[i][at])
            return i;
    }
    return -1;
}

/* Insertions, deletions, changes and swaps of neighbours, over the first few letters. */
static int edit_distance(const char *a, const char *b)
{
    enum { LETTERS = 40 };
    const int rows = (int)strnlen(a, LETTERS), columns = (int)strnlen(b, LETTERS);
    int cost[LETTERS + 1][LETTERS + 1] = {0};
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            int least = i + j;
            if (i > 0 && j > 0)
                least = int_min(cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1])),
                                1 + int_min(cost[i - 1][j], cost[i][j - 1]));
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                least = int_min(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = least;
        }
    return cost[rows][columns];
}

/* A slip of the fingers, or a name cut short or run on; INT_MAX for another word altogether. */
static int slip_between(const char *word, const char *name)
{
    enum { SHORTEST_STEM = 3 };
    const int length = (int)strlen(word), distance = edit_distance(word, name);
    const int shorter = int_min(length, (int)strlen(name));
    const bool stem = shorter >= SHORTEST_STEM && !strncasecmp(word, name, (size_t)shorter);
    return stem || (distance <= int_max(length / 3, 1) && distance < length) ? distance : INT_MAX;
}

int text_choose(const char *word, const char *const *names, int count, const char *kind,
                Error *error)
{
    enum { MOST_LISTED = 8 };
    const int found = text_find(word, names, count);
    if (found >= 0)
        return found;
    int nearest = -1;
    for (int i = 0, least = INT_MAX; i < count; i++)
        if (slip_between(word, names[i]) < least)
            least = slip_between(word, names[nearest = i]);
    error_refuse(error, "unknown %s '%.60s'", kind, word);
    if (nearest >= 0)
        text_append(error->message, sizeof error->message, "; did you mean '%s'?", names[nearest]);
    for (int i = 0; nearest < 0 && i < count && count <= MOST_LISTED; i++)
        text_append(error->message, sizeof error->message, "%s%s",
                    i == 0          ? "; use "
                    : i + 1 < count ? ", "
                                    : " or ",
                    names[i]);
    return -1;
}

NumberText text_number(double value)
{
    NumberText number;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

void text_append(char *out, size_t size, const char *format, ...)
{
    const size_t used = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out + used, size - used, format, arguments);
    va_end(arguments);
}

/* So many characters on, or the end. */
static const char *skip_characters(const char *text, int count)
{
    while (*text && (continues_character(*text) || count-- > 0))
        text++;
    return text;
}

void text_excerpt(char *out, size_t size, const char *text, int width, const char *other)
{
    const char *start = text, *parting = text;
    while (*parting && *parting == other[parting - text])
        parting++;
    const bool differs = *parting || other[parting - text];
    if (differs && *skip_characters(text, width) &&
        parting >= skip_characters(text, 2 * width / 3)) {
        /* A little of what they share leads up to the difference, and more where little follows. */
        start = parting;
        for (int lead = 0; start > text && (continues_character(*start) || lead < width / 4 ||
                                            !*skip_characters(start, width - 2));)
            lead += !continues_character(*--start);
    }
    const int room = width - (start > text);
    const char *end = skip_characters(start, *skip_characters(start, room) ? room - 1 : room);
    while (end > start &&
           (continues_character(*end) || (size_t)(end - start) + 2 * sizeof "…" > size))
        end--;
    snprintf(out, size, "%s%.*s%s", start > text ? "…" : "", (int)(end - start), start,
             *end ? "…" : "");
    for (char *at = out; (at = strchr(at, '\n'));)
        *at = ' ';
}

FILE *text_open(TextBuffer *buffer)
{
    buffer->stream = open_memstream(&buffer->bytes, &buffer->size);
    if (!buffer->stream)
        fatal("%s", strerror(errno));
    return buffer->stream;
}

char *text_close(TextBuffer *buffer)
{
    fclose(buffer->stream);
    return buffer->bytes;
}

char *text_copy(const char *text)
{
    return allocate_copy(text, strlen(text) + 1);
}

char *next_line(const char *line)
{
    char *newline = strchr(line, '\n');
    return newline ? newline + 1 : strchr(line, '\0');
}

char *text_with_plain_spaces(char *text)
{
    char *kept = text;
    for (const char *at = text; *at;) {
        utf8proc_category_t category;
        const int length = next_character(at, &category);
        const bool space = category == UTF8PROC_CATEGORY_ZS;
        *kept++ = (char)(space ? ' ' : *at);
        at += space ? length : 1;
    }
    *kept = '\0';
    return text;
}

#include "metastab/base/script.h"

#include "metastab/base/system.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool begins_colour(const char *hash)
{
    const size_t digits = strspn(hash + 1, "0123456789abcdefABCDEF");
    return digits >= 3 && !isalpha((unsigned char)hash[1 + digits]);
}

/* A comment fills a line, or follows a space and is no colour such as #0072B2. */
static const char *cut_comment(char *text)
{
    const char *first = text + strspn(text, " \t");
    for (char *hash = strchr(text, '#'); hash; hash = strchr(hash + 1, '#'))
        if (hash == first || (isblank((unsigned char)hash[-1]) && !begins_colour(hash))) {
            *hash = '\0';
            return hash + 1 + strspn(hash + 1, " ");
        }
    return "";
}

bool script_take_line(Script *script, Error *error)
{
    char *text = script->storage;
    const size_t length = strcspn(script->rest, "\n");
    script->number++;
    if (length >= LINE_BYTES)
        return error_refuse(error, "the line is longer than the limit of %d bytes", LINE_BYTES - 1);
    snprintf(text, LINE_BYTES, "%.*s", (int)length, script->rest);
    script->rest = next_line(script->rest);
    script->comment = cut_comment(text_with_plain_spaces(text));
    script->line = text + strspn(text, " \t");
    return true;
}

char *script_line_copy(const char *text)
{
    const size_t length = strcspn(text, "\n");
    char *copy = memcpy(allocate(length + 1, 1), text, length);
    cut_comment(text_with_plain_spaces(copy));
    const char *line = copy + strspn(copy, " \t");
    return memmove(copy, line, strlen(line) + 1);
}

size_t value_line_length(const char *line, bool in_brackets)
{
    size_t length = 0;
    for (const char *at = line; *at && *at != '\n'; at++) {
        const bool apart = at == line || strchr(" \t;", at[-1]);
        if (apart && (*at == '#' || (*at == '%' && in_brackets)))
            break;
        length = isblank((unsigned char)*at) ? length : (size_t)(at + 1 - line);
    }
    return length;
}

char *word_take(char **text)
{
    char *word = *text + strspn(*text, " "), *end = word + strcspn(word, " ");
    *text = end + strspn(end, " ");
    *end = '\0';
    return word;
}

char *word_take_name(char **text, bool *assigned)
{
    char *name = *text, *end = name + strcspn(name, " =:"), *next = end + strspn(end, " ");
    *assigned = *next == '=' || *next == ':';
    next += *assigned;
    *text = next + strspn(next, " ");
    *end = '\0';
    return name;
}

bool words_end(const char *rest, Error *error)
{
    return !*rest || error_refuse(error, "'%.60s' is one thing too many; remove it", rest);
}

int word_index(const char *word, int count, const char *kind, Error *error)
{
    char *end;
    const long number = strtol(word, &end, 10);
    if (*word && !*end && number >= 1 && number <= count)
        return (int)number - 1;
    error_refuse(error, "there is no %s '%.30s'; give a number from 1 to %d", kind, word, count);
    return -1;
}

bool word_switch(const char *word, bool *flag, Error *error)
{
    static const char *const words[] = {"off", "on", "toggle"};
    const int choice = *word ? text_choose(word, words, LENGTH(words), "choice", error) : 1;
    if (choice >= 0)
        *flag = choice == 2 ? !*flag : choice == 1;
    return choice >= 0;
}

int word_direction(const char *word)
{
    return !strcasecmp(word, "next") - !strcasecmp(word, "previous");
}

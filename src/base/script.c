#include "metastab/base/script.h"

#include "metastab/base/file.h"
#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

enum { BYTE_ORDER_MARK = 0xFEFF };

/* In place, since nothing grows. */
static bool normalise(char *text, size_t size, const char *path, Error *error)
{
    size_t used = 0;
    int line = 1;
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t code;
        const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text + at,
                                                         (utf8proc_ssize_t)(size - at), &code);
        if (length < 0 || code == 0)
            return error_refuse(error, "%.200s:%d: the file %s; save it as UTF-8", path, line,
                                length < 0 ? "is not UTF-8"
                                           : "has a NUL byte, and so is not UTF-8 text");
        at += (size_t)length;
        if (code == BYTE_ORDER_MARK || (code == '\r' && text[at] == '\n'))
            continue;
        if (code == '\r')
            code = '\n';
        line += code == '\n';
        used += (size_t)utf8proc_encode_char(code, (utf8proc_uint8_t *)text + used);
    }
    text[used] = '\0';
    return true;
}

char *text_with_plain_spaces(char *text)
{
    char *kept = text;
    for (const char *at = text; *at;) {
        utf8proc_int32_t code;
        const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &code);
        const bool space = length > 1 && utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
        *kept++ = (char)(space ? ' ' : *at);
        at += space ? length : 1;
    }
    *kept = '\0';
    return text;
}

char *source_read(const char *path, const char *role, Error *error)
{
    char *text = allocate(MAX_FILE_BYTES + 2, 1);
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(text, 1, MAX_FILE_BYTES + 1, file) : 0;
    bool good = false;
    if (!file || ferror(file))
        error_refuse(error, "cannot read '%.200s': %s", path, strerror(errno));
    else if (size > MAX_FILE_BYTES)
        error_refuse(error, "%.200s: the file is larger than the limit of 1 MB", path);
    else
        good = normalise(text, size, path, error);
    if (file)
        fclose(file);
    if (good && role)
        file_protect(path, role);
    if (good)
        return text;
    free(text);
    return NULL;
}

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    return home ? home : "";
}

static Path path_in(const char *variable, const char *usual, const char *name)
{
    Path path;
    const char *folder = getenv(variable);
    if (folder && *folder == '/') /* the specification has a relative path ignored */
        snprintf(path.text, sizeof path.text, "%s/metastab/%s", folder, name);
    else
        snprintf(path.text, sizeof path.text, "%s/%s/metastab/%s", home_folder(), usual, name);
    return path;
}

Path path_in_config(const char *name)
{
    return path_in("XDG_CONFIG_HOME", ".config", name);
}

Path path_in_state(const char *name)
{
    return path_in("XDG_STATE_HOME", ".local/state", name);
}

Path path_typed(const char *typed)
{
    int length = (int)strlen(typed);
    if (length >= 2 && strchr("'\"", typed[0]) && typed[length - 1] == typed[0]) {
        typed++;
        length -= 2;
    }
    const int tilde = length >= 2 && !strncmp(typed, "~/", 2);
    Path path;
    snprintf(path.text, sizeof path.text, "%s%.*s", tilde ? home_folder() : "", length - tilde,
             typed + tilde);
    return path;
}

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

static bool read_line(const char *start, size_t length, int number, LineReader reader,
                      void *context, Error *error)
{
    char text[LINE_BYTES];
    if (length >= sizeof text)
        return error_refuse(error, "the line is longer than the limit of %d bytes", LINE_BYTES - 1);
    memcpy(text, start, length);
    text[length] = '\0';
    const char *comment = cut_comment(text_with_plain_spaces(text));
    return reader(context, &(Line){number, text + strspn(text, " \t"), comment}, error);
}

bool script_read(const Script *script, LineReader reader, void *context, const int *blamed,
                 Error *error)
{
    int number = script->first_line;
    for (const char *start = script->text; *start; number++) {
        const size_t length = strcspn(start, "\n");
        if (!read_line(start, length, number, reader, context, error))
            return error_prefix(error, "%.200s:%d: ", script->file,
                                blamed && *blamed ? *blamed : number);
        start += length + (start[length] == '\n');
    }
    return true;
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

char *text_copy(const char *text)
{
    const size_t size = strlen(text) + 1;
    return memcpy(allocate(size, 1), text, size);
}

char *next_line(const char *line)
{
    char *newline = strchr(line, '\n');
    return newline ? newline + 1 : strchr(line, '\0');
}

/* Where a text setting's value ends. It may hold semicolons and run over many lines. */
#include "metastab/scene/command.h"

#include "metastab/base/system.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define SIGNS "+-*/^,"

typedef struct {
    char text[32];
    const char *rest;
} FirstWord;

static FirstWord first_word(const char *text)
{
    text += strspn(text, BLANKS);
    const size_t length = strcspn(text, BLANKS "=:;\n");
    FirstWord word = {.rest = text + length + strspn(text + length, BLANKS)};
    char typed[sizeof word.text] = "";
    if (length < sizeof typed)
        memcpy(typed, text, length);
    if (!text_plain(word.text, sizeof word.text, typed, &(Error){0}))
        *word.text = '\0';
    return word;
}

static SettingId setting_named(const char *word)
{
    EACH_SETTING (id)
        if (text_find(word, &setting_row(id)->name, 1) == 0)
            return id;
    return NO_SETTING;
}

SettingId statement_text_setting(const char *line, const char **value)
{
    FirstWord word = first_word(line + strspn(line, BLANKS ":"));
    if (text_find(word.text, (const char *[]){"set"}, 1) == 0)
        word = first_word(word.rest);
    const SettingId id = setting_named(word.text);
    *value = word.rest + (*word.rest == '=' || *word.rest == ':');
    *value += strspn(*value, BLANKS);
    return id != NO_SETTING && setting_row(id)->kind == KIND_TEXT ? id : NO_SETTING;
}

/* As after the first word of "home - work" or "sigma * x", but not of "range -inf,0". */
static bool joins_on(const char *text)
{
    static const char *const links[] = {"--", "<-", ",", "–", "—", "↔"};
    for (int i = 0; i < LENGTH(links); i++)
        if (!strncmp(text, links[i], strlen(links[i])))
            return true;
    if (*text == '+' || *text == '-')
        return !text[1] || strchr(BLANKS ">\n", text[1]);
    return *text && strchr(SIGNS, *text) && (*text != '/' || text[1] == ' ');
}

/* Within brackets only "setting =" counts, so that one left open does not swallow the file. */
static bool begins_command(const char *text, Language language, int depth)
{
    const FirstWord word = first_word(text);
    const bool assigns = *word.rest == '=' && word.rest[1] != '=';
    if (*word.text == '`' || (assigns && depth == 0 && isalpha((unsigned char)*word.text)))
        return true;
    if (depth > 0 ? !assigns : joins_on(word.rest))
        return false;
    return setting_named(word.text) != NO_SETTING || command_named(language, word.text);
}

static const char *value_end(const char *at, Language language, int *depth)
{
    for (; *at; at++) {
        *depth += (strchr("([{", *at) != NULL) - (*depth > 0 && strchr(")]}", *at));
        if (*at != ';')
            continue;
        const char *next = at + 1 + strspn(at + 1, BLANKS);
        if (*next ? begins_command(next, language, *depth) : *depth == 0)
            break;
    }
    return at;
}

/* A start is a word or a point, so it ends as any other statement does. */
static bool begins_long_value(const char *line, const char **value)
{
    const SettingId id = statement_text_setting(line, value);
    return id != NO_SETTING && id != SETTING_START;
}

size_t statement_length(const char *line, Language language)
{
    const char *value;
    if (begins_long_value(line, &value))
        return (size_t)(value_end(value, language, &(int){0}) - line);
    /* A semicolon before a number is a slip in a list, which the list's reader explains. */
    for (const char *at = strchr(line, ';'); at; at = strchr(at + 1, ';')) {
        const char next = at[1 + strspn(at + 1, " ")];
        if (!next || !strchr("0123456789+-.", next))
            return (size_t)(at - line);
    }
    return strlen(line);
}

/* The text value that a line ends in. */
typedef struct {
    bool open;
    bool is_block; /* it began on a line of its own */
    bool in_brackets;
    int depth;
    char last;
} OpenValue;

/* Cuts off the value's comment and its closing backslash. */
static void follow_line(OpenValue *value, char *line, Language language)
{
    for (char *at = line; *at; at += *at == ';') {
        const char *begin;
        if (!value->open && !begins_long_value(at, &begin)) {
            at += statement_length(at, language);
            continue;
        }
        if (!value->open) {
            at += begin - at;
            *value = (OpenValue){
                .open = true, .is_block = !at[strspn(at, BLANKS "\\")], .in_brackets = *at == '['};
        }
        at += value_end(at, language, &value->depth) - at;
        value->open = !*at || !at[1 + strspn(at + 1, BLANKS)];
    }
    if (!value->open)
        return;
    size_t length = value_line_length(line, value->in_brackets);
    if (length > 0)
        value->last = line[length - 1];
    line[length - (length > 0 && value->last == '\\')] = '\0';
}

static bool goes_on(const OpenValue *value, const char *next, Language language)
{
    const bool unfinished = value->depth > 0 || value->is_block || strchr(SIGNS "?&", value->last);
    const bool is_no_name = isdigit((unsigned char)*next) || strchr(SIGNS ".([{\\", *next);
    return value->last == '\\' ||
           ((unfinished || is_no_name) && !begins_command(next, language, value->depth));
}

char *commands_take_line(const char **text, int *lines, Language language)
{
    TextBuffer buffer;
    FILE *out = text_open(&buffer);
    OpenValue value = {0};
    int blank_lines = 0;
    for (const char *at = *text; *at; at = next_line(at)) {
        char *line = script_line_copy(at);
        const bool first = !value.open, taken = first || (*line && goes_on(&value, line, language));
        value.open &= taken || !*line;
        blank_lines += !taken;
        if (taken) {
            for (*lines += blank_lines + 1, blank_lines += !first; blank_lines > 0; blank_lines--)
                fputc('\n', out);
            follow_line(&value, line, language);
            fputs(line, out);
            *text = next_line(at);
        }
        free(line);
        if (!value.open)
            break;
    }
    return text_close(&buffer);
}

/* Whether it might begin a command, whatever the language. */
static bool may_be_command(const char *text)
{
    const FirstWord word = first_word(text);
    const size_t letters =
        strspn(word.text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_");
    const bool is_name = letters > 0 && !word.text[letters] && word.text[1] != '-';
    return *word.text == '`' || (*word.text && *word.rest == '=') ||
           (is_name && !joins_on(word.rest));
}

static void write_line_end(FILE *out, const char *next)
{
    fputs(may_be_command(next) ? " \\\n    " : "\n", out); /* indented, it closes no fence */
}

void commands_write_setting(FILE *out, const char *name, const char *value)
{
    fprintf(out, "%s =", name);
    if (strchr(value, '\n'))
        write_line_end(out, value);
    else
        fputc(' ', out);
    for (const char *at = value; *at; at++) {
        if (*at == '\n')
            write_line_end(out, at + 1);
        else
            fputc(*at, out);
        if (*at == ';' && (at[1] == '\\' || may_be_command(at + 1)))
            fputc('\\', out);
    }
    fputc('\n', out);
}

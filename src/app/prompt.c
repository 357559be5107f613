#include "prompt.h"

#include "metastab/base/file.h"
#include "metastab/base/numbers.h"

#include "keymap.h"

#include <stdlib.h>
#include <string.h>

/* Puts text in place of the bytes from `begin` to the cursor, if it fits. */
static bool replace(LineEditor *prompt, size_t begin, const char *text)
{
    char line[LINE_BYTES];
    const int length = snprintf(line, sizeof line, "%.*s%s%s", (int)begin, prompt->text, text,
                                prompt->text + prompt->cursor);
    if (length >= (int)sizeof line)
        return false;
    memcpy(prompt->text, line, (size_t)length + 1);
    prompt->cursor = begin + strlen(text);
    return true;
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static size_t character_before(const LineEditor *prompt)
{
    size_t at = prompt->cursor - (prompt->cursor > 0);
    while (at > 0 && is_continuation(prompt->text[at]))
        at--;
    return at;
}

static size_t character_after(const LineEditor *prompt)
{
    size_t at = prompt->cursor + (prompt->text[prompt->cursor] != '\0');
    while (is_continuation(prompt->text[at]))
        at++;
    return at;
}

static size_t word_before(const LineEditor *prompt)
{
    size_t at = prompt->cursor;
    while (at > 0 && prompt->text[at - 1] == ' ')
        at--;
    while (at > 0 && prompt->text[at - 1] != ' ')
        at--;
    return at;
}

static size_t word_after(const LineEditor *prompt)
{
    const size_t start = prompt->cursor + strspn(prompt->text + prompt->cursor, " ");
    return start + strcspn(prompt->text + start, " ");
}

static void move(LineEditor *prompt, const char *key)
{
    const struct {
        size_t to;
        const char *moves[3], *deletes[3]; /* the keys that go there, and that delete up to there */
    } motions[] = {
        {character_before(prompt), {"Left", "C-b"}, {"Backspace"}},
        {character_after(prompt), {"Right", "C-f"}, {"Delete", "C-d"}},
        {word_before(prompt), {ALT_PREFIX "b"}, {ALT_PREFIX "Backspace", "C-w"}},
        {word_after(prompt), {ALT_PREFIX "f"}, {ALT_PREFIX "d"}},
        {0, {"Home", "C-a"}, {"C-u"}},
        {strlen(prompt->text), {"End", "C-e"}, {"C-k"}},
    };
    for (int i = 0; i < LENGTH(motions); i++) {
        const size_t from = prompt->cursor, to = motions[i].to;
        if (key_is_among(key, motions[i].moves))
            prompt->cursor = to;
        if (key_is_among(key, motions[i].deletes)) {
            prompt->cursor = to < from ? from : to;
            replace(prompt, to < from ? to : from, "");
        }
    }
}

static void set_line(LineEditor *prompt, const char *text)
{
    snprintf(prompt->text, sizeof prompt->text, "%s", text);
    prompt->cursor = strlen(prompt->text);
}

static void recall(LineEditor *prompt, int direction)
{
    if (prompt->recalled == prompt->memory_count)
        memcpy(prompt->draft, prompt->text, sizeof prompt->draft);
    prompt->recalled = int_clamp(prompt->recalled + direction, 0, prompt->memory_count);
    const bool past = prompt->recalled < prompt->memory_count;
    set_line(prompt, past ? prompt->memory[prompt->recalled] : prompt->draft);
}

static void memorise(LineEditor *prompt)
{
    if (prompt->memory_count && !strcmp(prompt->memory[prompt->memory_count - 1], prompt->text))
        return;
    if (prompt->memory_count == PROMPT_MEMORY) {
        free(prompt->memory[0]);
        memmove(prompt->memory, prompt->memory + 1,
                (size_t)--prompt->memory_count * sizeof(char *));
    }
    prompt->memory[prompt->memory_count++] = text_copy(prompt->text);
}

static void offer_again(LineEditor *prompt)
{
    prompt->picked = -1;
    offers_find(&prompt->offers, prompt->text, prompt->cursor, prompt->session);
}

/* One offer is taken and the next word begun; several are tried in turn. */
static void complete(LineEditor *prompt, int direction)
{
    const Offers *offers = &prompt->offers;
    if (offers->count == 0)
        return;
    const int from = prompt->picked < 0 && direction < 0 ? 0 : prompt->picked;
    prompt->picked = (from + direction + offers->count) % offers->count;
    const char *word = offers->word[prompt->picked];
    replace(prompt, offers->begin, word);
    if (offers->count == 1) {
        replace(prompt, prompt->cursor, path_has_ending(word, "/") ? "" : " ");
        offer_again(prompt);
    }
}

void prompt_open(LineEditor *prompt, const char *text)
{
    prompt->open = true;
    prompt->recalled = prompt->memory_count;
    set_line(prompt, text);
    offer_again(prompt);
}

bool prompt_key(LineEditor *prompt, const char *key)
{
    const bool entered = !strcmp(key, "Enter") && *prompt->text;
    const int tab = !strcmp(key, "Tab") - !strcmp(key, "BackTab");
    const int onwards = KEY_IS(key, "Down", "C-n") - KEY_IS(key, "Up", "C-p");
    if (entered)
        memorise(prompt);
    if (KEY_IS(key, "Enter", "Esc") || (!strcmp(key, "Backspace") && !*prompt->text))
        prompt->open = false;
    else if (tab)
        complete(prompt, tab);
    else if (onwards)
        recall(prompt, onwards);
    else if (!strcmp(key, "Space") || key_is_character(key))
        replace(prompt, prompt->cursor, key_is_character(key) ? key : " ");
    else
        move(prompt, key);
    if (prompt->open && !tab)
        offer_again(prompt);
    return entered;
}

/* False if they do not fit. */
static bool join_lines(char joined[LINE_BYTES], const char *lines)
{
    for (Script script = {.rest = lines}; *script.rest;) {
        const char *separator = *joined ? "; " : "";
        if (!script_take_line(&script, &(Error){0}))
            return false;
        if (!*script.line || !strncmp(script.line, "```", 3))
            continue;
        if (strlen(joined) + strlen(separator) + strlen(script.line) >= LINE_BYTES)
            return false;
        text_append(joined, LINE_BYTES, "%s%s", separator, script.line);
    }
    return true;
}

bool prompt_paste(LineEditor *prompt, const char *text)
{
    char joined[LINE_BYTES] = "", *lines = text_copy(text);
    for (char *at = strchr(lines, '\r'); at; at = strchr(at, '\r'))
        *at = '\n';
    const bool fits = join_lines(joined, lines);
    free(lines);
    if (!fits || !replace(prompt, prompt->cursor, strpbrk(text, "\r\n") ? joined : text))
        return false;
    offer_again(prompt);
    return true;
}

void prompt_free(LineEditor *prompt)
{
    while (prompt->memory_count > 0)
        free(prompt->memory[--prompt->memory_count]);
}

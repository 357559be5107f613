#include "prompt.h"

#include "metastab/base/file.h"
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "keymap.h"

#include <stdlib.h>
#include <string.h>

/* Puts text in place of the bytes from `begin` to the cursor, if it fits. */
static bool replace(LineEditor *prompt, size_t begin, const char *text)
{
    const char *rest = prompt->text + prompt->cursor;
    const size_t length = begin + strlen(text) + strlen(rest);
    if (length > MAX_FILE_BYTES)
        return false;
    char *line = memcpy(allocate(length + 1, 1), prompt->text, begin);
    snprintf(line + begin, length + 1 - begin, "%s%s", text, rest);
    free(prompt->text);
    prompt->text = line;
    prompt->cursor = begin + strlen(text);
    return true;
}

static size_t character_before(const LineEditor *prompt)
{
    size_t at = prompt->cursor - (prompt->cursor > 0);
    while (at > 0 && continues_character(prompt->text[at]))
        at--;
    return at;
}

static size_t character_after(const LineEditor *prompt)
{
    size_t at = prompt->cursor + (prompt->text[prompt->cursor] != '\0');
    while (continues_character(prompt->text[at]))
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
    free(prompt->text);
    prompt->text = text_copy(text);
    prompt->cursor = strlen(prompt->text);
}

static void recall(LineEditor *prompt, int direction)
{
    if (prompt->recalled == prompt->memory_count) {
        free(prompt->draft);
        prompt->draft = text_copy(prompt->text);
    }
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
    prompt->cursor += prompt->picked == 0 ? strlen(offers->sequel) : 0;
    prompt->picked = (from + direction + offers->count) % offers->count;
    const char *word =
        prompt->picked == 0 && offers->whole ? offers->whole : offers->word[prompt->picked];
    replace(prompt, offers->begin, word);
    if (prompt->picked == 0 && replace(prompt, prompt->cursor, offers->sequel))
        prompt->cursor -= strlen(offers->sequel);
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

static char *join_lines(const char *lines, Language language)
{
    TextBuffer buffer;
    FILE *out = text_open(&buffer);
    for (bool any = false; *lines;) {
        char *line = commands_take_line(&lines, &(int){0}, language);
        if (*line && strncmp(line, "```", 3) != 0) {
            fprintf(out, "%s%s", any ? "; " : "", line);
            any = true;
        }
        free(line);
    }
    return text_close(&buffer);
}

bool prompt_paste(LineEditor *prompt, const char *text)
{
    if (strlen(text) > MAX_FILE_BYTES)
        return false;
    char *lines = text_copy(text), *kept = lines;
    for (const char *at = text; *at; at++)
        if (*at != '\r' || at[1] != '\n')
            *kept++ = (char)(*at == '\r' ? '\n' : *at);
    *kept = '\0';
    const Language language = prompt->session->language;
    const char *value;
    const bool as_it_is =
        !strchr(lines, '\n') ||
        typed_text_setting(prompt->text, prompt->cursor, language, &value) != NO_SETTING;
    char *joined = as_it_is ? NULL : join_lines(lines, language);
    const bool fits = replace(prompt, prompt->cursor, joined ? joined : lines);
    free(joined);
    free(lines);
    offer_again(prompt);
    return fits;
}

void prompt_free(LineEditor *prompt)
{
    free(prompt->text);
    free(prompt->draft);
    while (prompt->memory_count > 0)
        free(prompt->memory[--prompt->memory_count]);
}

#include "keymap.h"

#include "metastab/base/path.h"
#include "metastab/scene/scene.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

static const char *const named_keys[] = {
    "Space", "Tab",   "BackTab", "Enter", "Esc",  "Backspace", "Delete", "Up",  "Down",
    "Left",  "Right", "Home",    "End",   "PgUp", "PgDn",      "F1",     "F2",  "F3",
    "F4",    "F5",    "F6",      "F7",    "F8",   "F9",        "F10",    "F11", "F12",
};

static const struct {
    const char *written, *name;
} other_names[] = {{"PageDown", "PgDn"},    {"PgDown", "PgDn"}, {"PageUp", "PgUp"},
                   {"Return", "Enter"},     {"Escape", "Esc"},  {"Del", "Delete"},
                   {"Shift-Tab", "BackTab"}};

bool key_is_among(const char *key, const char *const *keys)
{
    while (*keys && strcmp(key, *keys) != 0)
        keys++;
    return *keys;
}

bool key_is_character(const char *key)
{
    utf8proc_int32_t code;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)key, -1, &code);
    return length > 0 && *key && !key[length] && utf8proc_category(code) != UTF8PROC_CATEGORY_CC;
}

bool key_is_non_latin(const char *key)
{
    enum { GREEK = 0x370, LATIN_ADDITIONAL = 0x1e00, CJK_RADICALS = 0x2e80, EMOJI = 0x1f000 };
    utf8proc_int32_t code = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)key, -1, &code);
    return (code >= GREEK && code < LATIN_ADDITIONAL) || (code >= CJK_RADICALS && code < EMOJI);
}

bool key_name(char out[KEY_BYTES], const char *written, Error *error)
{
    const FilePath bare = path_typed(written);
    const char *key = bare.text;
    const int control = !strncasecmp(key, "C-", 2) ? 2 : !strncasecmp(key, "Ctrl-", 5) ? 5 : 0;
    if (control && isalpha((unsigned char)key[control]) && !key[control + 1]) {
        snprintf(out, KEY_BYTES, "C-%c", tolower((unsigned char)key[control]));
        return true;
    }
    for (int i = 0; i < LENGTH(other_names); i++)
        if (text_find(key, &other_names[i].written, 1) == 0)
            key = other_names[i].name;
    if (!key_is_character(key)) {
        const int index = text_choose(key, named_keys, LENGTH(named_keys), "key", error);
        if (index < 0)
            return false;
        key = named_keys[index];
    }
    snprintf(out, KEY_BYTES, "%.*s", KEY_BYTES - 1, key);
    return true;
}

const char *keymap_take_trigger(char **words, KeyScope *scope)
{
    const char *word = word_take(words);
    *scope = (KeyScope){panel_named(word), !strcasecmp(word, "lesson")};
    return scope->panel || scope->lesson ? word_take(words) : word;
}

static bool same_scope(KeyScope a, KeyScope b)
{
    return a.panel == b.panel && a.lesson == b.lesson;
}

static const Binding *find(const Keymap *keymap, KeyScope scope, const char *key)
{
    for (int i = 0; i < keymap->count; i++)
        if (same_scope(keymap->binding[i].scope, scope) && !strcmp(keymap->binding[i].key, key))
            return &keymap->binding[i];
    return NULL;
}

bool keymap_bind(Keymap *keymap, const Binding *binding, Error *error)
{
    const Binding *old = find(keymap, binding->scope, binding->key);
    if (!old && keymap->count == MAX_BINDINGS)
        return error_refuse(error, "the limit is %d bound keys", MAX_BINDINGS);
    if (old && !strcmp(old->command, binding->command))
        return true;
    Binding *place = &keymap->binding[old ? old - keymap->binding : keymap->count++];
    *place = *binding;
    place->serial = ++keymap->last_serial;
    return true;
}

static bool is_bound(const Binding *binding)
{
    return binding && *binding->command;
}

/* A lesson's binding yields to later lines, so a key that the user has rebound keeps its job. */
static bool overrides(const Binding *lessons, const Binding *other)
{
    return is_bound(lessons) && (!other || other->serial < lessons->serial);
}

static const Binding *binding_in_force(const Keymap *keymap, KeyContext context, const char *key)
{
    const Binding *panels = find(keymap, (KeyScope){.panel = context.focused}, key);
    const Binding *lessons =
        context.in_lesson ? find(keymap, (KeyScope){.lesson = true}, key) : NULL;
    const Binding *general = find(keymap, (KeyScope){0}, key);
    if (is_bound(panels) && (context.steered || !overrides(lessons, panels)))
        return panels;
    return !context.picking && overrides(lessons, general) ? lessons : general;
}

const char *keymap_command(const Keymap *keymap, KeyContext context, const char *key)
{
    const Binding *binding = binding_in_force(keymap, context, key);
    return is_bound(binding) ? binding->command : NULL;
}

void keymap_append_key(char *out, size_t size, const Keymap *keymap, KeyContext context,
                       const char *command)
{
    const Binding *best = NULL;
    for (const Binding *each = keymap->binding; each < keymap->binding + keymap->count; each++)
        if (!strcasecmp(each->command, command) &&
            each == binding_in_force(keymap, context, each->key) &&
            (!best || (each->scope.panel && !best->scope.panel)))
            best = each;
    if (best)
        text_append(out, size, "%s%s", *out ? " " : "", best->key);
}

static void list_key(KeyHelp *topic, const char *key)
{
    text_append(topic->keys, sizeof topic->keys, "%s%s", *topic->keys ? " " : "", key);
}

/* Lists the keys that do the job of one default binding. */
static void list_keys(KeyHelp *topic, const char *line, const Keymap *keymap, bool *listed)
{
    char plain[BOUND_BYTES], *command = plain;
    text_plain(plain, sizeof plain, line, &(Error){0});
    word_take(&command);
    KeyScope scope;
    const char *key = keymap_take_trigger(&command, &scope);
    if (!keymap)
        list_key(topic, key);
    for (int i = 0; keymap && i < keymap->count; i++)
        if (!listed[i] && same_scope(keymap->binding[i].scope, scope) &&
            !strcasecmp(keymap->binding[i].command, command)) {
            listed[i] = true;
            list_key(topic, keymap->binding[i].key);
        }
}

/* In the default keys, a comment on its own line names a group, and one after a binding begins a
 * topic that takes in the bindings up to the next. */
int keymap_topics(const Keymap *keymap, KeyHelp topics[MAX_KEY_TOPICS])
{
    bool listed[MAX_BINDINGS] = {0};
    KeyHelp next = {0};
    int count = 0;
    Script script = {.rest = embedded_defaults[0].text};
    while (*script.rest && script_take_line(&script, &(Error){0})) {
        if (*script.comment && !*script.line) {
            snprintf(next.group, sizeof next.group, "%s", script.comment);
        } else if (*script.comment) {
            snprintf(next.help, sizeof next.help, "%s", script.comment);
            topics[count++] = next;
        }
        if (*script.line && count > 0)
            list_keys(&topics[count - 1], script.line, keymap, listed);
    }
    for (int i = 0; keymap && i < keymap->count; i++)
        if (!listed[i] && is_bound(&keymap->binding[i])) {
            topics[count] = (KeyHelp){.group = "Your keys"};
            list_key(&topics[count], keymap->binding[i].key);
            text_visible(topics[count++].help, sizeof topics->help, keymap->binding[i].command);
        }
    return count;
}

bool app_default_key_help(int index, KeyHelp *help)
{
    KeyHelp topics[MAX_KEY_TOPICS];
    const bool found = index < keymap_topics(NULL, topics);
    if (found)
        *help = topics[index];
    return found;
}

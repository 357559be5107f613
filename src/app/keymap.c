#include "keymap.h"

#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include "scene.h"

#include <ctype.h>
#include <stdlib.h>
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

bool key_is_character(const char *key)
{
    utf8proc_int32_t code;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)key, -1, &code);
    return length > 0 && *key && !key[length] && utf8proc_category(code) != UTF8PROC_CATEGORY_CC;
}

bool key_name(char out[KEY_BYTES], const char *written, Error *error)
{
    const Path bare = path_typed(written);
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

static int find(const Keymap *keymap, const PanelType *panel, const char *key)
{
    for (int i = 0; i < keymap->count; i++)
        if (keymap->binding[i].panel == panel && !strcmp(keymap->binding[i].key, key))
            return i;
    return -1;
}

bool keymap_bind(Keymap *keymap, const Binding *binding, Error *error)
{
    const int index = find(keymap, binding->panel, binding->key);
    if (index < 0 && keymap->count == MAX_BINDINGS)
        return error_refuse(error, "the limit is %d bound keys", MAX_BINDINGS);
    keymap->binding[index < 0 ? keymap->count++ : index] = *binding;
    return true;
}

const char *keymap_command(const Keymap *keymap, const PanelType *focused, const char *key)
{
    int index = find(keymap, focused, key);
    if (index < 0 || !*keymap->binding[index].command)
        index = find(keymap, NULL, key);
    return index >= 0 && *keymap->binding[index].command ? keymap->binding[index].command : NULL;
}

const char *keymap_key(const Keymap *keymap, const PanelType *panel, const char *command)
{
    for (int i = 0; i < keymap->count; i++)
        if (keymap->binding[i].panel == panel && !strcasecmp(keymap->binding[i].command, command))
            return keymap->binding[i].key;
    return panel ? keymap_key(keymap, NULL, command) : NULL;
}

void keymap_append_key(char *out, size_t size, const Keymap *keymap, const PanelType *panel,
                       const char *command)
{
    const char *key = keymap_key(keymap, panel, command);
    if (key)
        text_append(out, size, "%s%s", *out ? " " : "", key);
}

/* In the default keys, a comment on its own line names a group, and one after a binding begins a
 * topic that takes in the bindings up to the next. */
typedef struct {
    const Keymap *keymap; /* NULL for the defaults */
    KeyTopics *topics;
    char group[sizeof((KeyHelp *)0)->group];
    bool listed[MAX_BINDINGS];
} TopicReader;

static bool read_topic(void *context, const Line *line, Error *error)
{
    (void)error;
    TopicReader *reader = context;
    KeyTopics *topics = reader->topics;
    if (!*line->text) {
        if (*line->comment)
            snprintf(reader->group, sizeof reader->group, "%s", line->comment);
        return true;
    }
    if (*line->comment) {
        KeyHelp *topic = &topics->topic[topics->count++];
        *topic = (KeyHelp){0};
        snprintf(topic->help, sizeof topic->help, "%s", line->comment);
        memcpy(topic->group, reader->group, sizeof topic->group);
    }
    char plain[BOUND_BYTES], *command = plain;
    text_plain(plain, sizeof plain, line->text, error);
    word_take(&command);
    const char *word = word_take(&command);
    const PanelType *panel = panel_named(word);
    const char *key = panel ? word_take(&command) : word;
    KeyHelp *topic = &topics->topic[topics->count - 1];
    if (!reader->keymap)
        text_append(topic->keys, sizeof topic->keys, "%s%s", *topic->keys ? " " : "", key);
    for (int i = 0; reader->keymap && i < reader->keymap->count; i++) {
        const Binding *binding = &reader->keymap->binding[i];
        if (reader->listed[i] || binding->panel != panel ||
            strcasecmp(binding->command, command) != 0)
            continue;
        reader->listed[i] = true;
        text_append(topic->keys, sizeof topic->keys, "%s%s", *topic->keys ? " " : "", binding->key);
    }
    return true;
}

void keymap_topics(const Keymap *keymap, KeyTopics *topics)
{
    TopicReader reader = {.keymap = keymap, .topics = topics};
    Error unused;
    topics->count = 0;
    script_read(&(Script){"keys", source_embedded(embedded_defaults, "keys")->text, 1}, read_topic,
                &reader, NULL, &unused);
    for (int i = 0; keymap && i < keymap->count; i++) {
        const Binding *binding = &keymap->binding[i];
        if (reader.listed[i] || !*binding->command)
            continue;
        KeyHelp *topic = &topics->topic[topics->count++];
        *topic = (KeyHelp){.group = "Your keys"};
        snprintf(topic->keys, sizeof topic->keys, "%s", binding->key);
        text_visible(topic->help, sizeof topic->help, binding->command);
    }
}

bool app_default_key_help(int index, KeyHelp *help)
{
    KeyTopics *topics = allocate(1, sizeof *topics);
    keymap_topics(NULL, topics);
    const bool found = index < topics->count;
    if (found)
        *help = topics->topic[index];
    free(topics);
    return found;
}

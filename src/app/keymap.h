/* Every key is a binding to a command. */
#ifndef METASTAB_APP_KEYMAP_H
#define METASTAB_APP_KEYMAP_H

#include "metastab/app/app.h"
#include "metastab/base/script.h"
#include "metastab/draw/embedded.h"
#include "metastab/panel/panel.h"

enum { KEY_BYTES = 12, BOUND_BYTES = 200, MAX_BINDINGS = 256 };

/* Where a binding holds: everywhere, if it is zeroed. */
typedef struct {
    const PanelType *panel; /* while that panel has the focus */
    bool lesson;            /* in a lesson, until a setting is picked */
} KeyScope;

typedef struct {
    KeyScope scope;
    char key[KEY_BYTES];
    char command[BOUND_BYTES];
    int serial; /* higher for a later line of the config */
} Binding;

enum { NOT_STEERED = 0 };

typedef struct {
    int count, last_serial;
    Binding binding[MAX_BINDINGS];
    /* The page, from 1, on which the presenter moved the focus. A panel that a page has focused
     * leaves the lesson its keys, or a clicker would be stuck there. */
    int steered_page;
} Keymap;

/* What decides between the bindings of a key. */
typedef struct {
    const PanelType *focused;
    bool in_lesson, picking, steered;
} KeyContext;

/* The built-in configs: "keys", and then "opening". */
extern const EmbeddedFile embedded_defaults[];

/* The spelling that app_key takes, of a key as a user might write it. */
bool key_name(char out[KEY_BYTES], const char *written, Error *error);
/* `keys` ends with NULL. */
bool key_is_among(const char *key, const char *const *keys);
#define KEY_IS(key, ...) key_is_among(key, (const char *const[]){__VA_ARGS__, NULL})
bool key_is_character(const char *key);
/* A character that only a Cyrillic, Greek or other non-Latin layout gives. */
bool key_is_non_latin(const char *key);

/* Reads the [PANEL|lesson] that may come before a key, and returns the key as written. */
const char *keymap_take_trigger(char **words, KeyScope *scope);
/* An empty command unbinds. */
bool keymap_bind(Keymap *keymap, const Binding *binding, Error *error);
/* NULL for a key that does nothing. */
const char *keymap_command(const Keymap *keymap, KeyContext context, const char *key);
/* Appends to a list such as "b B" a key that now runs the command, if there is one. The focused
 * panel's comes first. */
void keymap_append_key(char *out, size_t size, const Keymap *keymap, KeyContext context,
                       const char *command);

enum { MAX_KEY_TOPICS = 64 + MAX_BINDINGS };
/* The topics of the default keys, with the keys that they have in the keymap, if one is given, and
 * then the user's own. Returns how many. */
int keymap_topics(const Keymap *keymap, KeyHelp topics[MAX_KEY_TOPICS]);

#endif

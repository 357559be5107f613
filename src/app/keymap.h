/* Every key is a binding to a command. */
#ifndef METASTAB_APP_KEYMAP_H
#define METASTAB_APP_KEYMAP_H

#include "metastab/app/app.h"
#include "metastab/panel/panel.h"

#include "source.h"

enum { KEY_BYTES = 12, BOUND_BYTES = 200, MAX_BINDINGS = 256 };

typedef struct {
    const PanelType *panel; /* it holds only while that panel has the focus; or NULL */
    char key[KEY_BYTES];
    char command[BOUND_BYTES];
} Binding;

typedef struct {
    int count;
    Binding binding[MAX_BINDINGS];
} Keymap;

/* The built-in configs: "keys" and "opening". */
extern const EmbeddedFile embedded_defaults[];

/* The spelling that app_key takes, of a key as a user might write it. */
bool key_name(char out[KEY_BYTES], const char *written, Error *error);
bool key_is_character(const char *key);

/* An empty command unbinds. */
bool keymap_bind(Keymap *keymap, const Binding *binding, Error *error);
/* NULL for a key that does nothing. */
const char *keymap_command(const Keymap *keymap, const PanelType *focused, const char *key);
/* The first key bound to the command under that panel, or else anywhere; or NULL. */
const char *keymap_key(const Keymap *keymap, const PanelType *panel, const char *command);
/* Appends that key to a list such as "b B". */
void keymap_append_key(char *out, size_t size, const Keymap *keymap, const PanelType *panel,
                       const char *command);

enum { MAX_KEY_TOPICS = 64 + MAX_BINDINGS };
typedef struct {
    int count;
    KeyHelp topic[MAX_KEY_TOPICS];
} KeyTopics;
/* The topics of the default keys, with the keys that they now have, and then the user's own. */
void keymap_topics(const Keymap *keymap, KeyTopics *topics);

#endif

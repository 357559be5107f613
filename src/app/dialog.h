/* The overlays that take the keys: help, the menu of lessons and questions. */
#ifndef METASTAB_APP_DIALOG_H
#define METASTAB_APP_DIALOG_H

#include "keymap.h"

enum { MAX_ENTRIES = MAX_KEY_TOPICS + 16, ENTRY_BYTES = 200 };

typedef struct {
    OverlayKind kind;
    char title[32], text[2 * ENTRY_BYTES];
    int count, picked;
    Entry entry[MAX_ENTRIES];
    char label[MAX_ENTRIES][48], meaning[MAX_ENTRIES][ENTRY_BYTES];
    char command[LINE_BYTES];
    bool confirmed;   /* the command has had its yes; run it, and then clear this */
    bool destructive; /* the yes cannot be undone, so it takes y and no other key */
} Dialog;

void dialog_open(Dialog *dialog, OverlayKind kind, const char *title, const char *text);
void dialog_add(Dialog *dialog, const char *label, const char *meaning);
/* True if the running command may go ahead; otherwise it runs again after a yes. */
bool dialog_confirm(Dialog *dialog, const char *question, const char *yes, const char *command);
void dialog_menu(Dialog *dialog, const char *text, int picked);
void dialog_choose(Dialog *dialog, int entry);
/* `command` is the key's, or NULL. False for a key that closed the dialog and should still act. */
bool dialog_key(Dialog *dialog, const char *key, const char *command);

#endif

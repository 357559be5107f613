/* The keys that the footer offers, the most useful first. */
#ifndef METASTAB_APP_HINTS_H
#define METASTAB_APP_HINTS_H

#include "metastab/lesson/player.h"

#include "keymap.h"

enum { MAX_HINTS = 12 };

typedef struct {
    Entry entry[MAX_HINTS];
    char keys[MAX_HINTS][2 * KEY_BYTES];
    const char *command[MAX_HINTS]; /* for a click */
} Hints;

/* `page` is the one on show, or NULL. */
Entries hints_choose(Hints *hints, const Keymap *keymap, KeyContext context, const Player *player,
                     const LessonPage *page);

#endif

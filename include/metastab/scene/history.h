/* The scenes that undo and redo return to. */
#ifndef METASTAB_SCENE_HISTORY_H
#define METASTAB_SCENE_HISTORY_H

#include "metastab/scene/scene.h"

enum { UNDO_DEPTH = 100 };

/* The last `past` scenes before the present one, and then those that were undone. */
typedef struct {
    int count, past;
    Scene *scene[UNDO_DEPTH];
} History;

/* Forgets what was undone and, when full, the oldest. */
void history_remember(History *history, const Scene *scene);
/* Exchanges the present scene for the one before (-1) or after (+1), if there is one. */
bool history_move(History *history, Scene *present, int direction);
void history_forget_pages(History *history);
void history_clear(History *history);

#endif

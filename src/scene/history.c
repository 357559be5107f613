/* The scenes that undo and redo return to. */
#include "metastab/scene/session.h"

#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

static void keep_first(History *history, int count)
{
    while (history->count > count)
        free(history->scene[--history->count]);
    history->past = count;
}

void history_remember(History *history, const Scene *scene)
{
    keep_first(history, history->past);
    if (history->count == UNDO_DEPTH) {
        free(history->scene[0]);
        memmove(history->scene, history->scene + 1, (size_t)--history->count * sizeof(Scene *));
    }
    history->scene[history->count++] = allocate_copy(scene, sizeof *scene);
    history->past = history->count;
}

bool history_move(History *history, Scene *present, int direction)
{
    const int index = direction < 0 ? history->past - 1 : history->past;
    if (index < 0 || index == history->count)
        return false;
    const Scene left = *present;
    *present = *history->scene[index];
    *history->scene[index] = left;
    history->past += direction;
    return true;
}

void history_forget_pages(History *history)
{
    for (int i = 0; i < history->count; i++)
        history->scene[i]->page = NO_PAGE;
}

void history_clear(History *history)
{
    keep_first(history, 0);
}

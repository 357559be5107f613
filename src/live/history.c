#include "lineup.h"

#include <string.h>

static void forget(LineupHistory *history, int index)
{
    lineup_release(&history->kept[index]);
    memmove(&history->kept[index], &history->kept[index + 1],
            (size_t)(--history->count - index) * sizeof(Lineup));
}

const Lineup *history_find(const LineupHistory *history, Revision revision)
{
    for (int i = 0; i < history->count; i++)
        if (history->kept[i].revision == revision)
            return &history->kept[i];
    return NULL;
}

void history_trim(LineupHistory *history, double room)
{
    double bytes = 0;
    for (int i = 0; i < history->count; i++)
        bytes += (double)lineup_bytes(&history->kept[i]);
    while (history->count > 0 && (history->count == HISTORY_LENGTH || bytes > room)) {
        bytes -= (double)lineup_bytes(&history->kept[0]);
        forget(history, 0);
    }
}

void history_keep(LineupHistory *history, const Lineup *lineup, double room)
{
    const Lineup *stale = history_find(history, lineup->revision);
    if (stale)
        forget(history, (int)(stale - history->kept));
    const double bytes = (double)lineup_bytes(lineup);
    const bool fits = lineup->count > 0 && bytes <= room;
    history_trim(history, fits ? room - bytes : room);
    if (fits)
        history->kept[history->count++] = lineup_copy(lineup);
}

#include "lineup.h"

#include <string.h>

static void forget(History *history, int index)
{
    bench_release(&history->kept[index]);
    memmove(&history->kept[index], &history->kept[index + 1],
            (size_t)(--history->count - index) * sizeof(Bench));
}

const Bench *history_find(const History *history, Revision revision)
{
    for (int i = 0; i < history->count; i++)
        if (history->kept[i].revision == revision)
            return &history->kept[i];
    return NULL;
}

void history_keep(History *history, const Bench *bench, double room)
{
    const Bench *stale = bench ? history_find(history, bench->revision) : NULL;
    if (stale)
        forget(history, (int)(stale - history->kept));
    const bool fits = bench && bench->count > 0 && (double)bench_bytes(bench) <= room;
    double bytes = fits ? (double)bench_bytes(bench) : 0;
    for (int i = 0; i < history->count; i++)
        bytes += (double)bench_bytes(&history->kept[i]);
    while (history->count > 0 && (history->count == HISTORY_LENGTH || bytes > room)) {
        bytes -= (double)bench_bytes(&history->kept[0]);
        forget(history, 0);
    }
    if (fits)
        history->kept[history->count++] = bench_copy(bench);
}

void history_release(History *history)
{
    while (history->count > 0)
        forget(history, history->count - 1);
}

#include "bench.h"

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

void history_keep(History *history, const Bench *bench)
{
    const Bench *stale = history_find(history, bench->revision);
    if (stale)
        forget(history, (int)(stale - history->kept));
    double bytes = (double)bench_bytes(bench);
    if (bench->count == 0 || bytes > LAB_UNDO_BYTES)
        return;
    for (int i = 0; i < history->count; i++)
        bytes += (double)bench_bytes(&history->kept[i]);
    while (history->count == HISTORY_LENGTH || bytes > LAB_UNDO_BYTES) {
        bytes -= (double)bench_bytes(&history->kept[0]);
        forget(history, 0);
    }
    history->kept[history->count++] = bench_copy(bench);
}

void history_release(History *history)
{
    while (history->count > 0)
        forget(history, history->count - 1);
}

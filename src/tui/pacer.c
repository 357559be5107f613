#include "metastab/tui/pacer.h"

#include <math.h>
#include <string.h>

enum { LAPSES_BEFORE_SILENCE = 3 };

static const Seconds reply_patience = 2;
static const Seconds urgent_gap = 0.004; /* a dragged mouse reports more often than this */

static void drop_oldest(Pacer *pacer, Seconds now)
{
    if (pacer->in_flight > 0)
        memmove(pacer->cells, pacer->cells + 1, --pacer->in_flight * sizeof *pacer->cells);
    pacer->waiting_since = now;
}

Seconds pacer_clear(const Pacer *pacer, bool urgent)
{
    int cells = 0;
    for (int i = urgent; i < pacer->in_flight; i++)
        cells += pacer->cells[i];
    const bool congested = pacer->in_flight == FRAMES_IN_FLIGHT || cells > CELLS_IN_FLIGHT;
    return pacer->answering && congested ? pacer->waiting_since + reply_patience : 0;
}

Seconds pacer_due(const Pacer *pacer, bool urgent)
{
    const Seconds due = urgent ? pacer->last_frame + urgent_gap : pacer->next_frame;
    return fmax(due, pacer_clear(pacer, urgent));
}

bool pacer_send(Pacer *pacer, int cells, int fps, Seconds now)
{
    /* Snapshots come at the same rate, so one that is a little early must not wait a whole turn. */
    const Seconds period = 1.0 / fps;
    pacer->next_frame = fmin(fmax(pacer->next_frame + period, now + period / 2), now + period);
    pacer->last_frame = now;
    if (cells == 0 || (!pacer->answering && pacer->in_flight > 0))
        return false;
    if (pacer->in_flight == 0) {
        pacer->waiting_since = now;
    } else if (pacer->in_flight == FRAMES_IN_FLIGHT ||
               now >= pacer->waiting_since + reply_patience) {
        drop_oldest(pacer, now);
        pacer->answering = ++pacer->lapses < LAPSES_BEFORE_SILENCE;
    }
    pacer->cells[pacer->in_flight++] = cells;
    return true;
}

void pacer_reply(Pacer *pacer, Seconds now)
{
    drop_oldest(pacer, now);
    pacer->answering = true;
    pacer->lapses = 0;
}

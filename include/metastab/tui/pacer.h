/* Decides when the next frame may go, so that a slow link drops frames instead of queueing them.
 *
 * A frame is followed by a probe, a status request that the terminal answers once it has shown
 * all before it. Until a terminal has answered once, frames go by the clock alone. */
#ifndef METASTAB_TUI_PACER_H
#define METASTAB_TUI_PACER_H

#include "metastab/base/types.h"

/* Small frames may overlap, so that a distant terminal still moves smoothly. This many cells take
 * about 15 ms at 10 Mbit/s. */
enum { FRAMES_IN_FLIGHT = 3, CELLS_IN_FLIGHT = 500 };

/* Begin with a zeroed one. */
typedef struct {
    bool answering;
    int lapses; /* probes in a row that were given up */
    int in_flight;
    int cells[FRAMES_IN_FLIGHT]; /* that each unanswered frame changed, oldest first */
    Seconds waiting_since, last_frame, next_frame;
} Pacer;

/* When the link can take more, whatever the frame rate. An urgent frame shows a key's effect. */
Seconds pacer_clear(const Pacer *pacer, bool urgent);
Seconds pacer_due(const Pacer *pacer, bool urgent);
/* Notes a frame, and says whether a probe should follow it. */
bool pacer_send(Pacer *pacer, int cells, int fps, Seconds now);
void pacer_reply(Pacer *pacer, Seconds now);

#endif

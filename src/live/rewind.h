/* Runs a copy of the lead through a crossing again, to see it sharply. A path depends only on the
 * seed and the step, so the copy does just what the lead did. */
#ifndef METASTAB_LIVE_REWIND_H
#define METASTAB_LIVE_REWIND_H

#include "camera.h"

typedef struct {
    Ensemble *ensemble;
    Steps step;
} Checkpoint;

/* Two states to run again from. Zeroed, it holds nothing. */
typedef struct {
    Checkpoint older, newer;
    bool current; /* `newer` is of this column */
} Rewind;

/* The run's first `walkers` become the newer state. */
void rewind_push(Rewind *rewind, const Run *run, int walkers);
/* Ends a column: gives the camera its blurred crossing, if it has one, as sharp as it can be. */
void rewind_review(Rewind *rewind, Camera *camera);
void rewind_forget(Rewind *rewind);

#endif

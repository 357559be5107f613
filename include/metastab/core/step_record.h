/* One step of one walker, as its kernel took it. */
#ifndef METASTAB_CORE_STEP_RECORD_H
#define METASTAB_CORE_STEP_RECORD_H

#include "metastab/core/model.h"

typedef enum {
    STEP_NONE,
    STEP_PROPOSAL, /* accepted if draw < exp(log_ratio) */
    STEP_REDRAW,   /* from the law itself: no ratio, and refused only by a restriction */
    STEP_LEVEL,    /* from `level` to `other_level`, which may be off the ladder */
    STEP_SWAP,     /* `from` on `level` with `to` on `other_level` */
} StepKind;

typedef struct {
    StepKind kind;
    int level, other_level;
    State from, to;
    Nats log_ratio; /* -infinity where a restriction, a wall or the ladder's end forbids it */
    Probability draw;
    bool accepted;
    Probability odds[MAX_COLOURS]; /* of each colour, where one is redrawn; otherwise all 0 */
} StepRecord;

#endif

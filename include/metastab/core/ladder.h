/* The levels of a chain, from the hottest (0) to the cold one (count - 1). */
#ifndef METASTAB_CORE_LADDER_H
#define METASTAB_CORE_LADDER_H

#include "metastab/core/model.h"

typedef struct {
    int count; /* 1 where the scheme has no ladder */
    Level level[MAX_LEVELS];
    Nats log_weight[MAX_LEVELS]; /* a wandering walker's ln w, to be added to model_log_weight */
} Ladder;

/* Fills spec->t from its shape, levels and hottest; or, for a typed list, its hottest. */
void ladder_lay_out(LadderSpec *spec);
/* The level at the same height on a ladder of another length. */
int ladder_same_height(int level, int levels, int new_levels);
/* d(t); refuses a formula with no finite value there. */
bool ladder_dampening(const LadderSpec *spec, double t, double *d, Error *error);

#endif

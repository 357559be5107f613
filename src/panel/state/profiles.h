/* What the landscape draws of a target. It is sampled once, and borrowed for each frame. */
#ifndef METASTAB_PANEL_PROFILES_H
#define METASTAB_PANEL_PROFILES_H

#include "free_energy.h"

#include "metastab/draw/plot.h"
#include "metastab/live/snapshot.h"

/* In nats above the lowest point. */
typedef struct {
    int level;
    Nats barrier;
    int count;
    Spot point[PLOT_MOST_BARS];
} Profile;

const Frame *frame_of(const ChainSnapshot *chain);
/* So many levels, evenly spread from the hottest to the cold one, across that frame. With no
 * `points`, each has enough to look smooth. */
const Profile *profiles_of(const ChainSnapshot *chain, int count, int points);

#endif

/* The laws on a chain's chart, exact and simulated, as plain data. They are most of a snapshot. */
#ifndef METASTAB_LIVE_LAWS_H
#define METASTAB_LIVE_LAWS_H

#include "metastab/core/chart.h"

enum { SHOWN_HOT_LEVELS = 3 };

/* The exact answers that cost little; they change only with the settings. */
typedef struct {
    Count stamp; /* tells targets apart, so that each is copied to a snapshot only once */
    Probability well_mass[MAX_WELLS]; /* of each basin on the cold level; NAN if out of reach */
    Probability home_mass;            /* of S on the cold level; likewise */
    Provenance law_provenance;
    float law[CHART_BINS]; /* the target's mass in each bin */
    float coverage[CHART_BINS];
    int hot_count; /* evenly spread hotter levels, the hottest first */
    int hot_level[SHOWN_HOT_LEVELS];
    float hot_law[SHOWN_HOT_LEVELS][CHART_BINS];
    Nats log_partition[MAX_LEVELS]; /* ln Z of each level, given when the weights are not exact */
} Target;

/* The share in each bin of the visits to the cold level, and of those to all the hotter ones. */
typedef struct {
    float cold[CHART_BINS], hot[CHART_BINS];
} Occupancy;

#endif

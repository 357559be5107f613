/* All that a panel may know of the running chains. Plain data, constant while it is drawn. */
#ifndef METASTAB_LIVE_SNAPSHOT_H
#define METASTAB_LIVE_SNAPSHOT_H

#include "metastab/chain/step_record.h"
#include "metastab/live/timeline.h"
#include "metastab/model/chart.h"
#include "metastab/run/summaries.h"

enum {
    SHOWN_WALKERS = 256,
    SHOWN_HOT_LEVELS = 3,
    TRAIL_LENGTH = 96,
    LOOP_POINTS = 512,
    CROSSING_POINTS = 256,
};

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

/* The ensemble's mean order parameter while a setting is ramped, oldest first. */
typedef struct {
    bool active;
    SettingId setting;
    Interval range;
    int count;
    struct {
        double value, order;
        bool rising;
    } point[LOOP_POINTS];
} Loop;

/* The path of the switch that live_seek_switch stopped at: from the old core to the new. */
typedef struct {
    int count; /* 0 without one */
    int walker, from_well, to_well;
    Steps begin, end;
    Sighting point[CROSSING_POINTS];
} Crossing;

typedef struct {
    Chain chain;
    Chart chart;
    Target target;
    bool piloting; /* chain.pilot is still growing, and the walkers wait */

    double work_per_step; /* 1 for the cheapest chain */
    Steps steps;          /* of each walker since the restart */
    Steps counted;        /* of each walker since the counts began */
    Totals totals;
    float cold[CHART_BINS]; /* the share of cold visits in each bin */
    float hot[CHART_BINS];  /* the same for the visits to all hotter levels */

    /* The first walkers; under swapping, their cold replicas. */
    int walker_count;
    Sighting walker[SHOWN_WALKERS];
    int trail_count;
    Sighting trail[TRAIL_LENGTH]; /* the lead, oldest first */
    /* The trace on S: the lead's cold visits to S alone, oldest first. */
    int home_trail_count;
    Sighting home_trail[TRAIL_LENGTH];

    Footprint lead; /* now */
    Timeline timeline;
    Clip clip;
    Survival survival;
    Diagnostics diagnostics;
    Loop loop;
    Crossing crossing;
    StepRecord last_step; /* STEP_NONE unless the last thing done was live_step_once */
} ChainSnapshot;

typedef uint64_t Revision;

typedef struct {
    Revision revision; /* of the latest plan that it shows */
    Count serial;      /* grows with each snapshot */
    bool paused, seeking;
    Steps work;       /* of each walker since the restart, in steps of the cheapest chain */
    double work_rate; /* measured, of one walker a second; 0 without a clock */
    int chain_count;  /* 0 until the first plan is built */
    ChainSnapshot chain[MAX_CHAINS];
} Snapshot;

#endif

/* All that a panel may know of the running chains. Plain data, constant while it is drawn. */
#ifndef METASTAB_RUN_SNAPSHOT_H
#define METASTAB_RUN_SNAPSHOT_H

#include "metastab/chain/chain.h"
#include "metastab/chain/step_record.h"
#include "metastab/model/chart.h"

enum {
    SHOWN_WALKERS = 256,
    SHOWN_REPLICAS = 8,
    SHOWN_HOT_LEVELS = 3,
    TRAIL_LENGTH = 96,
    TIMELINE_COLUMNS = 512,
    TIMELINE_ROWS = 64,
    TIMELINE_MARKS = 16,
    CLIP_POINTS = 2 * 192 + 1,
    SURVIVAL_POINTS = 128,
    LOOP_POINTS = 512,
    CROSSING_POINTS = 256,
    AUTOCORRELATION_LAGS = 64,
};

/* The exact answers that cost little; they change only with the settings. */
typedef struct {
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

/* Totals over all walkers since the counts last began. Visits are thinned, and weighted by the
 * steps that they stand for. */
typedef struct {
    Count moves, changes; /* acceptance is changes / moves */
    Count switches, round_trips;
    Count level_visits[MAX_LEVELS];
    Count cold_visits, home_visits, well_visits[MAX_WELLS]; /* on the cold level only */
    /* For levels i and i + 1: the visits that could try the pair, and their summed chance of
     * passing, in units of 1 / PASS_UNIT. */
    Count pair_visits[MAX_LEVELS], pair_passes[MAX_LEVELS];
} Totals;
enum { PASS_UNIT = 256 }; /* the largest count: it lasts a week at 1e11 steps a second */

/* NAN until the pair has had time for ten tries. */
Probability totals_pair_acceptance(const Totals *totals, int pair);
/* NAN before the first move. */
Probability totals_acceptance(const Totals *totals);

typedef struct {
    State state;
    int level;
    int well; /* its basin, or NO_WELL */
} Sighting;

/* Where the lead was at a step. It is walker 0 or, under swapping, its replica that began cold. */
typedef struct {
    Steps step;
    uint8_t level;
    int8_t well;
} Footprint;

/* Of the lead's footprints in a stretch of steps, the first on either outermost level. */
typedef struct {
    Footprint hottest, coldest;
} Reach;
/* Appends them in the order of their steps, and returns the new count. */
int reach_append(Reach reach, Footprint *points, int count);

/* The steps that a round trip of the lead would take if no change of level were refused. */
Steps ideal_trip_steps(const Chain *chain);
enum { TRIPS_IN_VIEW = 3 };

/* A piece of the lead's path, held for a few seconds. Once there has been a crossing, from cold in
 * one well to cold in another, only a later crossing replaces it while the settings stay. */
typedef struct {
    bool is_crossing;
    int count;
    Footprint point[CLIP_POINTS];
} Clip;

/* A stretch of steps. A row is a level, or several where there are more levels than rows:
 * level * rows / levels. */
typedef struct {
    Steps begin, end;
    Reach reach;
    int8_t trace[TIMELINE_ROWS]; /* swapping: the basin of that row's replica at the end */
    uint8_t replica_level[SHOWN_REPLICAS]; /* at the end; [0] is the lead, the rest swapping only */
    /* Walker 0's order parameter when last seen on the cold level; NAN if it was not there. */
    double order;
    Steps order_step;
    int8_t cold_well; /* its basin */
    float home_share; /* of the walkers at the end */
} Column;

typedef struct {
    Steps step;
    char label[40]; /* "β 2.6→2.773" */
} Mark;

typedef struct {
    int rows;
    int count;
    Steps pace; /* the steps in a column of late; it ignores the jitter of a busy machine */
    Column column[TIMELINE_COLUMNS]; /* oldest first; 30 a second, or one a step when slower */
    int mark_count;
    Mark mark[TIMELINE_MARKS];
} Timeline;

/* First exits from S since the counts began, of the walkers that were then in S. */
typedef struct {
    int watched, escaped;
    double mean, standard_error; /* NAN until all have escaped */
    double lower_bound;          /* on the mean: the others counted at the present step */
    double rate;                 /* escapes over steps at risk: the exponential to compare with */
    int point_count;
    struct {
        double step;
        Probability surviving;
    } point[SURVIVAL_POINTS];
} Survival;

typedef enum {
    VERDICT_TOO_EARLY,
    VERDICT_STUCK,  /* it has not moved, or it does not get to where the mass is */
    VERDICT_MIXING, /* it gets about, but its visits are still off */
    VERDICT_MIXED,
    VERDICT_UNKNOWN, /* the exact law is out of reach */
} Verdict;
const char *verdict_name(Verdict verdict);

/* Of the visits to the cold level. A figure is NAN where it is undefined. */
typedef struct {
    Verdict verdict;
    /* Total variation from the exact masses of the wells; and from the exact law of the order
     * parameter, if that is more. */
    Probability well_error, law_error;
    Probability well_stderr[MAX_WELLS], home_stderr; /* of the shares */
    double effective_samples, r_hat;                 /* the worst over the coordinates */
    Steps lag_steps;                                 /* on the cold level */
    int lag_count;
    float autocorrelation[AUTOCORRELATION_LAGS]; /* of the coordinate with the fewest samples */
} Diagnostics;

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

/* The path of the switch that lab_seek_switch stopped at: from the old core to the new. */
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
    StepRecord last_step; /* STEP_NONE unless the last thing done was lab_step_once */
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

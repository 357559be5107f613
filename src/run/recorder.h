/* Follows the first few walkers closely, for the trail, the timeline and the diagnostics. */
#ifndef METASTAB_RUN_RECORDER_H
#define METASTAB_RUN_RECORDER_H

#include "metastab/run/experiment.h"

enum { RECORDED_WALKERS = 8, SERIES_LENGTH = 512 };

/* A walker's latest cold order parameter, at even steps since the counts began. When it is full,
 * every other point goes and the stride doubles. */
typedef struct {
    Steps stride;
    int count;
    float latest, value[SERIES_LENGTH];
} Series;

typedef struct {
    Count count;
    Sighting point[TRAIL_LENGTH]; /* a ring */
} Trail;

/* Plain data. */
struct Recorder {
    Steps look_gap; /* between looks at the lead */
    int trail_gap;  /* looks between the points of the trail */
    Count looks;
    Trail trail, home_trail;
    Series series[RECORDED_WALKERS];
    Column open;
    uint16_t well_visits[TIMELINE_ROWS][MAX_WELLS];
    Timeline timeline; /* its columns are a ring */
};

/* Begins the series again. The timeline goes on from the chain `before`, unless that is NULL. */
void recorder_recount(Recorder *recorder, const Experiment *experiment, const Chain *before);
void recorder_mark(Recorder *recorder, Steps step, const char *label);

/* For the block whose walkers run from `first` up to `last`. Only the block of walker 0 writes
 * more than its own series. */
Steps recorder_next_look(const Recorder *recorder, const Experiment *experiment, int first,
                         Steps step);
void recorder_look(Recorder *recorder, const Experiment *experiment, int first, int last,
                   Steps step);

/* Says how many steps the next columns will span. */
void recorder_expect(Recorder *recorder, Steps column_steps);
void recorder_close_column(Recorder *recorder, const Experiment *experiment);
void recorder_publish(const Recorder *recorder, ChainSnapshot *snapshot);

#endif

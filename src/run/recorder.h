/* Follows the first walker closely, for the trail and the timeline. */
#ifndef METASTAB_RUN_RECORDER_H
#define METASTAB_RUN_RECORDER_H

#include "metastab/run/experiment.h"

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
    Column open;
    uint16_t well_visits[TIMELINE_ROWS][MAX_WELLS];
    Timeline timeline; /* its columns are a ring */
};

/* Begins the trails again. The timeline goes on from the chain `before`, unless that is NULL. */
void recorder_recount(Recorder *recorder, const Experiment *experiment, const Chain *before);
void recorder_mark(Recorder *recorder, Steps step, const char *label);

Steps recorder_next_look(const Recorder *recorder, Steps step);
void recorder_look(Recorder *recorder, const Experiment *experiment);

/* Says how many steps the next columns will span. */
void recorder_expect(Recorder *recorder, Steps column_steps);
void recorder_close_column(Recorder *recorder, const Experiment *experiment);
void recorder_publish(const Recorder *recorder, ChainSnapshot *snapshot);

#endif

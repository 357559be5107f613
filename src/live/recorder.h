/* Follows the first walker closely, for the trail, the timeline and the clip. */
#ifndef METASTAB_LIVE_RECORDER_H
#define METASTAB_LIVE_RECORDER_H

#include "camera.h"

/* Plain data. */
typedef struct {
    Steps expected; /* the length of the open column */
    int off_pace;   /* columns in a row that have been far from the timeline's pace */
    Steps look_gap; /* between looks at the lead */
    int trail_gap;  /* looks between the points of the trail */
    Count looks;
    Trail trail, home_trail;
    Column open;
    Timeline timeline;
    Camera camera;
} Recorder;

/* The place for a new last item of a list, which drops its first if it already holds `most`. */
void *recent_add(void *items, int *count, int most, size_t size);

/* Begins the trails again. The timeline goes on from the chain `before`, or NULL if all is zero. */
void recorder_recount(Recorder *recorder, const Run *run, const Chain *before);
void recorder_mark(Recorder *recorder, Steps step, const char *label);

Follower recorder_follower(Recorder *recorder);

/* Says how many steps the next columns will span. */
void recorder_expect(Recorder *recorder, const Chain *chain, Steps column_steps);
void recorder_close_column(Recorder *recorder, const Run *run);

#endif

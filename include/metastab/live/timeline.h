/* The paths of single walkers, as plain data. */
#ifndef METASTAB_LIVE_TIMELINE_H
#define METASTAB_LIVE_TIMELINE_H

#include "metastab/run/summaries.h"

enum { TIMELINE_COLUMNS = 512, TIMELINE_ROWS = 64, TIMELINE_MARKS = 16 };
enum { SHOWN_REPLICAS = 8, TRAIL_LENGTH = 96, CLIP_POINTS = 2 * 192 + 1, CROSSING_POINTS = 256 };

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

enum { TRIPS_IN_VIEW = 3 };

typedef struct {
    int count;
    Sighting point[TRAIL_LENGTH]; /* oldest first */
} Trail;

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

/* The path of the switch that live_seek_switch stopped at: from the old core to the new. */
typedef struct {
    int count; /* 0 without one */
    int walker, from_well, to_well;
    Steps begin, end;
    Sighting point[CROSSING_POINTS];
} Crossing;

#endif

/* Cuts clips from the lead's path, for when it moves too fast to be followed. */
#ifndef METASTAB_LIVE_CAMERA_H
#define METASTAB_LIVE_CAMERA_H

#include "metastab/live/timeline.h"
#include "metastab/run/run.h"

typedef struct {
    Sighting sighting;
    Footprint footprint;
    int rest; /* the well that it is cold in, once it has been cold in its core; or NO_WELL */
} Glimpse;

Glimpse glimpse_lead(const Ensemble *ensemble, Steps step);
void reach_widen(Reach *reach, Footprint footprint);

/* A path of any length, as stretches that merge in pairs whenever there are too many. */
enum { TAKE_STRETCHES = CLIP_POINTS / 2 };
typedef struct {
    int count;
    Steps width, next; /* of a stretch; the step that opens another */
    Steps widest_gap;  /* between its footprints */
    Footprint last;
    Reach stretch[TAKE_STRETCHES];
} Take;

/* The path since the lead last rested in a well. */
typedef struct {
    int from_well;
    Take take;
} Outing;

/* True, with the crossing in `clip` unless that is NULL, when it comes to rest in another well. */
bool outing_follow(Outing *outing, const Glimpse *glimpse, Clip *clip);

/* Plain data. */
typedef struct {
    Steps sharp_gap; /* between looks that miss nothing of the walk's shape; 0 without a ladder */
    Steps window_steps;
    Outing outing;
    Take window; /* rolls until it spans window_steps, and wants sharp looks meanwhile */
    bool rolling;
    bool outdated; /* a setting has changed since the crossing */
    int age;       /* of the clip, in columns */
    Clip clip;
    Clip blurred; /* a crossing that was seen too seldom, and waits to be run again */
} Camera;

/* After a change that keeps the levels and the wells, the clip may stay until there is another. */
void camera_begin(Camera *camera, const Run *run, bool keep_clip);
bool camera_may_blur(const Camera *camera, Steps gap);
void camera_see(Camera *camera, const Glimpse *glimpse);
/* A column of the timeline has ended. */
void camera_tick(Camera *camera);
void camera_hold(Camera *camera, const Clip *clip);
void camera_publish(const Camera *camera, Clip *clip);

#endif

/* A grid of settings. The last axis varies fastest. */
#ifndef METASTAB_MEASURE_SWEEP_H
#define METASTAB_MEASURE_SWEEP_H

#include "metastab/core/spec.h"

enum { MAX_SWEEP_AXES = 6, MAX_SWEEP_POINTS = 10000, POINT_TEXT_BYTES = 512 };

/* What may be swept besides the settings. */
typedef enum { SWEPT_STEPS, SWEPT_AT, SWEPT_OTHERS } SweptOther;

typedef struct {
    const char *name;
    int setting, other; /* one is an index, and the other -1 */
    bool is_range;      /* then item[0] and item[1] are its ends */
    int count;
    char *text, **item;
} SweepAxis;

typedef struct {
    int axis_count, points;
    SweepAxis axis[MAX_SWEEP_AXES];
} SweepGrid;

/* `other` points into `text`, so it stays where it is. */
typedef struct {
    Settings settings;
    Spec spec;
    const char *other[SWEPT_OTHERS]; /* a formula; NULL if it is not swept */
    char text[MAX_SWEEP_AXES][POINT_TEXT_BYTES], label[160];
} SweepPoint;

/* Each axis is NAME=LIST or NAME=FROM:TO:COUNT. Release the sweep even after a refusal. */
bool sweep_read(SweepGrid *sweep, const char *const *axes, int count, Error *error);
void sweep_release(SweepGrid *sweep);
bool sweep_point(const SweepGrid *sweep, int index, const Settings *base, SweepPoint *point,
                 Error *error);

#endif

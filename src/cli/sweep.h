/* The grid of points that the --over options describe. The last axis varies fastest. */
#ifndef METASTAB_CLI_SWEEP_H
#define METASTAB_CLI_SWEEP_H

#include "metastab/cli/options.h"
#include "metastab/model/spec.h"

enum { MAX_SWEEP_POINTS = 10000, POINT_TEXT_BYTES = 512 };

typedef struct {
    const char *name;
    int setting, option; /* one is an index, and the other -1 */
    bool is_range;       /* then item[0] and item[1] are its ends */
    int count;
    char *text, **item;
} SweepAxis;

typedef struct {
    int axis_count, points;
    SweepAxis axis[MAX_SWEEP_AXES];
} Sweep;

/* `options` may point into `text`, so it stays where it is. */
typedef struct {
    Options options;
    Spec spec;
    char text[MAX_SWEEP_AXES][POINT_TEXT_BYTES], label[160];
} SweepPoint;

bool sweep_read(Sweep *sweep, const Options *options, Error *error);
void sweep_release(Sweep *sweep);
bool sweep_point(const Sweep *sweep, int index, const Options *options, SweepPoint *point,
                 Error *error);

#endif

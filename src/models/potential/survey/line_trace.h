/* V along a whole line, wherever it has anything to show. */
#ifndef METASTAB_MODELS_POTENTIAL_SURVEY_LINE_TRACE_H
#define METASTAB_MODELS_POTENTIAL_SURVEY_LINE_TRACE_H

#include "ground.h"

#define RIPPLE 1e-9   /* a turn of V that is smaller goes unseen */
#define NOTHING 1e-60 /* and so does a length, where powers of x would underflow */

typedef struct {
    double x, height;
    bool is_break; /* V or its slope may jump between it and the next */
} TracePoint;

/* Ascending, with no mass at the first and the last. As far as the allowance of work goes, V is
 * monotone from each to the next, and a wall lies between neighbouring doubles. */
typedef struct {
    int count;
    TracePoint *point;
    bool is_whole; /* the allowance was enough */
} LineTrace;

/* It does not depend on β, and neither need the key. Borrowed. */
const LineTrace *line_trace(const Ground *ground, Digest key);

#endif

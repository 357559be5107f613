/* What `metastab run` and `metastab exact` measure.
 *
 * A result is a JSON object, which the caller releases. Besides "command", "settings" and "notes",
 * a field is a value, a list of values, or a table: an object of equally long lists. A field that
 * has no value is null, with the reason under "notes". */
#ifndef METASTAB_MEASURE_MEASURE_H
#define METASTAB_MEASURE_MEASURE_H

#include "metastab/exact/solver.h"

#include <jansson.h>

typedef struct {
    Steps steps;             /* of each walker; a cut-off with `until_escape` */
    bool until_escape;       /* each walker stops when it first leaves S */
    bool histogram, escapes; /* tables to add */
    Steps trajectory_gap;    /* between the times in that table, or 0 for none */
    int threads;
    void (*progress)(double done); /* from 0 to 1, on the caller's thread; may be NULL */
} RunRequest;

enum { MAX_EXACT_FIELDS = 4 * (QUANTITY_COUNT + 1) }; /* one that is repeated costs nothing */
typedef struct {
    int count;
    Quantity quantity[MAX_EXACT_FIELDS];
    double at;     /* the step for the distance, or NAN */
    bool is_usual; /* no field was named, so the model may add its own */
} ExactRequest;

/* Refuses beforehand a trajectory that is sure to be too long. */
bool run_request_check(const RunRequest *request, const Spec *spec, Error *error);

/* Each gives NULL and an error if it is cancelled or passes a limit. */
json_t *measure_run(const Spec *spec, const RunRequest *request, const Cancel *cancel,
                    Error *error);
json_t *measure_exact(const Spec *spec, const ExactRequest *request, const Cancel *cancel,
                      Error *error);

#endif

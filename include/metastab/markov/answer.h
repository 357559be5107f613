/* A number that was asked for, or the reason why there is none. */
#ifndef METASTAB_MARKOV_ANSWER_H
#define METASTAB_MARKOV_ANSWER_H

#include "metastab/base/types.h"

#include <math.h>

/* Zeroed data is waiting: not wanted, or not yet computed. */
typedef enum { PROGRESS_WAITING, PROGRESS_READY, PROGRESS_NONE } Progress;

typedef struct {
    Progress progress;
    Provenance provenance;
    double value;       /* NAN unless it is ready and a double can hold it */
    Nats log;           /* ln of the value, also past the range of a double; or NAN */
    const char *reason; /* a constant string, where the value is NAN */
    bool past_a_double; /* that is the reason */
    const char *remark; /* a constant string on how to read the value; or NULL */
} Answer;

#define NEVER_LEAVES "the chain never leaves S"
/* Closer to the ends of a double, digits are lost on the way. */
#define WIDEST_LOG (303 * M_LN10)

static inline Answer answer_none(const char *reason)
{
    return (Answer){PROGRESS_NONE, EXACT, NAN, NAN, reason, false, NULL};
}

static inline Answer answer_of(double value)
{
    return (Answer){PROGRESS_READY, EXACT, value, value > 0 ? log(value) : NAN, NULL, false, NULL};
}

/* With no logarithm either, give NAN. */
static inline Answer answer_past_a_double(Nats log_value)
{
    const bool known = isfinite(log_value);
    return (Answer){known ? PROGRESS_READY : PROGRESS_NONE, EXACT, NAN, known ? log_value : NAN,
                    "past the range of a double",           true,  NULL};
}

static inline Answer answer_of_log(Nats log_value)
{
    return fabs(log_value) < WIDEST_LOG
               ? (Answer){PROGRESS_READY, EXACT, exp(log_value), log_value, NULL, false, NULL}
               : answer_past_a_double(log_value);
}

/* For a value that was itself computed in doubles, and so means nothing near their ends. */
static inline Answer answer_in_range(double value)
{
    return fabs(log(value)) < WIDEST_LOG ? answer_of(value) : answer_past_a_double(NAN);
}

#endif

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
} Answer;

#define PAST_A_DOUBLE "past the range of a double"
#define TOO_ENTANGLED "too many dimensions to eliminate, and too slow a chain to iterate"
#define NOT_REVERSIBLE "even-odd swaps are not reversible, and have no gap"
#define TOO_MANY_CELLS "the quadrature needs too many cells"
#define NEVER_LEAVES "the chain never leaves S"
/* Closer to the ends of a double, digits are lost on the way. */
#define WIDEST_LOG (303 * M_LN10)

static inline Answer answer_none(const char *reason)
{
    return (Answer){PROGRESS_NONE, EXACT, NAN, NAN, reason};
}

static inline Answer answer_of(double value)
{
    return (Answer){PROGRESS_READY, EXACT, value, value > 0 ? log(value) : NAN, NULL};
}

static inline Answer answer_of_log(Nats log_value)
{
    if (fabs(log_value) < WIDEST_LOG)
        return (Answer){PROGRESS_READY, EXACT, exp(log_value), log_value, NULL};
    return isfinite(log_value) ? (Answer){PROGRESS_READY, EXACT, NAN, log_value, PAST_A_DOUBLE}
                               : answer_none(PAST_A_DOUBLE);
}

/* For a value that was itself computed in doubles, and so means nothing near their ends. */
static inline Answer answer_in_range(double value)
{
    return fabs(log(value)) < WIDEST_LOG ? answer_of(value) : answer_none(PAST_A_DOUBLE);
}

#endif

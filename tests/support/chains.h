/* Fixtures for the tests of chains. */
#ifndef METASTAB_TESTS_CHAINS_H
#define METASTAB_TESTS_CHAINS_H

#include "check.h"

#include "metastab/core/ensemble.h"

/* Valid until the next call. */
__attribute__((format(printf, 1, 2))) static inline const Chain *chain_of(const char *format, ...)
{
    static Chain chain;
    char line[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const Spec spec = spec_of(line);
    assert_true(chain_build(&chain, &spec, NULL));
    return &chain;
}

static inline Events step_all(Ensemble *ensemble, Steps from, Steps to)
{
    Events events = {0};
    for (int block = 0; block < ensemble->blocks; block++)
        ensemble_step(ensemble, block, from, to, &events, NULL);
    return events;
}

static inline bool same_state(const State *a, const State *b)
{
    return a->x == b->x && a->real[1] == b->real[1] && !memcmp(a->count, b->count, sizeof a->count);
}

/* Within 4.7 standard errors, and a few counts for rare events. */
#define assert_frequency(hits, trials, chance)                                                     \
    assert_within(hits, (trials) * (chance), 4.7 * sqrt((trials) * (chance) * (1 - (chance))) + 3)

#endif

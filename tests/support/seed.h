/* A test's random numbers are the same each time, unless SEED=N in the environment gives others. */
#ifndef METASTAB_TESTS_SEED_H
#define METASTAB_TESTS_SEED_H

#include <gsl/gsl_rng.h>
#include <stdlib.h>

static inline unsigned long seed_or(unsigned long usual)
{
    const char *seed = getenv("SEED");
    return seed ? strtoul(seed, NULL, 10) : usual;
}

static inline gsl_rng *seeded_random(unsigned long usual)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed_or(usual));
    return random;
}

#endif

/* The named quantities and the stated limits. */
#ifndef METASTAB_BASE_TYPES_H
#define METASTAB_BASE_TYPES_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Steps;
#define NEVER UINT64_MAX /* a step */
typedef uint64_t Count;
typedef uint64_t Seed;
typedef double Nats; /* the natural logarithm of a weight, mass or ratio */
typedef double Probability;
typedef double Seconds;

/* Where a number comes from; every figure on screen carries one. */
typedef enum { SIMULATED, EXACT, ASYMPTOTIC } Provenance;

/* A service works on a thread of its own, or else within the calls that ask for the work. */
typedef enum { THREADED, OFFLINE } ServiceMode;

enum {
    MAX_SPINS = 100000,
    MAX_COLOURS = 12,
    MAX_LEVELS = 256,
    MAX_WALKERS = 1000000,
    MAX_COMPONENTS = 16,
    MAX_WELLS = 64,
    MAX_CHAINS = 4,
    MAX_THREADS = 256,
    LINE_BYTES = 8192,
    MAX_FILE_BYTES = 1 << 20,
};
#define MAX_MEMORY_BYTES 2e9

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Set by one thread to end another's long job. A null pointer never cancels. */
typedef atomic_bool Cancel;

static inline bool cancelled(const Cancel *cancel)
{
    return cancel && atomic_load_explicit(cancel, memory_order_relaxed);
}

#endif

/* Memory and the clock. */
#ifndef METASTAB_BASE_SYSTEM_H
#define METASTAB_BASE_SYSTEM_H

#include "metastab/base/types.h"

#include <pthread.h>

/* Zeroed memory, released by free(). Sizes are checked against the limits beforehand, so running
 * out ends the program through exit(). */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
/* The same, on a boundary that is a power of two. */
void *allocate_aligned(size_t boundary, size_t size) __attribute__((returns_nonnull, malloc));

/* Starts a thread that takes no signals and gives way to the one that draws. */
pthread_t thread_start(void *(*body)(void *), void *argument);

Seconds clock_now(void);
int processor_count(void);

#endif

/* Memory, threads and the clock. */
#ifndef METASTAB_BASE_SYSTEM_H
#define METASTAB_BASE_SYSTEM_H

#include "metastab/base/types.h"

#include <pthread.h>

/* Called, on any thread, when memory, threads or descriptors run out. The engine cannot go on, so
 * it aborts if there is no handler or the handler returns. Set it before any thread starts. */
typedef void (*FatalHandler)(const char *message);
void set_fatal_handler(FatalHandler handler);
_Noreturn void fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed memory, released by free(). Sizes are checked against the limits beforehand, so running
 * out is fatal. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
/* The same, on a boundary that is a power of two. */
void *allocate_aligned(size_t boundary, size_t size) __attribute__((returns_nonnull, malloc));
void *allocate_copy(const void *original, size_t size) __attribute__((returns_nonnull));

/* Starts a thread that takes no signals and gives way to the one that draws. */
pthread_t thread_start(void *(*body)(void *), void *argument);

Seconds clock_now(void);
int processor_count(void);

#endif

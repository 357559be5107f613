/* Memory and the clock. */
#ifndef METASTAB_BASE_SYSTEM_H
#define METASTAB_BASE_SYSTEM_H

#include "metastab/base/types.h"

/* Zeroed memory, released by free(). Sizes are checked against the limits beforehand, so running
 * out ends the program through exit(). */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull, malloc));

Seconds clock_now(void);
int processor_count(void);

#endif

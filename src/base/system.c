#include "metastab/base/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory) {
        fputs("metastab: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

Seconds clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int processor_count(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : count > MAX_THREADS ? MAX_THREADS : (int)count;
}

#include "metastab/base/system.h"

#include <gsl/gsl_errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static FatalHandler fatal_handler;

/* GSL's own handler aborts, even on underflow. Whatever uses the engine links this file. */
__attribute__((constructor)) static void quieten_gsl(void)
{
    gsl_set_error_handler_off();
}

void set_fatal_handler(FatalHandler handler)
{
    fatal_handler = handler;
}

void fatal(const char *format, ...)
{
    char message[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (fatal_handler)
        fatal_handler(message);
    fprintf(stderr, "%s\n", message);
    abort();
}

static void *checked(void *memory)
{
    if (!memory)
        fatal("out of memory");
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *allocate_aligned(size_t boundary, size_t size)
{
    return memset(checked(aligned_alloc(boundary, (size / boundary + 1) * boundary)), 0, size);
}

void *allocate_copy(const void *original, size_t size)
{
    return memcpy(allocate(1, size), original, size);
}

pthread_t thread_start(void *(*body)(void *), void *argument)
{
    sigset_t quiet, before;
    sigfillset(&quiet);
    const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (int i = 0; i < LENGTH(faults); i++)
        sigdelset(&quiet, faults[i]);
    pthread_sigmask(SIG_SETMASK, &quiet, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 4 << 20); /* macOS gives only 512 KB */
    pthread_t thread;
    const int cause = pthread_create(&thread, &attributes, body, argument);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (cause)
        fatal("cannot start a thread: %s", strerror(cause));
#ifdef SCHED_BATCH
    pthread_setschedparam(thread, SCHED_BATCH, &(struct sched_param){0});
#endif
    return thread;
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

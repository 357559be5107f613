/* Output that arrives whole or not at all. SIGPIPE and SIGXFSZ must be ignored, so that a closed
 * pipe and a file size limit come back as errors. */
#ifndef METASTAB_BASE_FILE_H
#define METASTAB_BASE_FILE_H

#include "metastab/base/error.h"

#include <stdio.h>

/* It must stay where it is until it is committed or abandoned, and so must its path. */
typedef struct {
    FILE *stream; /* write here, unchecked: file_commit reports what went wrong */
    const char *path;
    char *bytes;
    size_t size;
} OutputFile;

/* Fails at once if the path cannot be written, and touches nothing: the output waits in memory.
 * A null path, or "-", is standard output, which is written as it comes. */
bool file_begin(OutputFile *file, const char *path, Error *error);
/* Replaces the file in one step, keeping its permissions and the symbolic links to it. A pipe or
 * a device is written in place. On an error the old file is as it was. */
bool file_commit(OutputFile *file, Error *error);
void file_abandon(OutputFile *file);

/* The same for bytes that are already at hand. */
bool file_write(const char *path, const void *bytes, size_t size, Error *error);

#endif

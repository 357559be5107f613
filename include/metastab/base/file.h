/* Input, and output that arrives whole or not at all and never over an input. SIGXFSZ must be
 * ignored, so that a file size limit comes back as an error. */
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

/* A file's text, with \n for every line ending; or NULL. Given a role, such as "theme", the file is
 * an input from then on, and output to it is refused under any name. The role is for the message
 * and must last; give one only on the thread that writes. */
char *file_read(const char *path, const char *role, Error *error);

/* Fails if the path cannot be written, and touches nothing. A null path, or "-", is standard
 * output. */
bool file_check(const char *path, Error *error);
/* Whether the path is standard output, another open descriptor, a pipe or a device. */
bool file_is_stream(const char *path);
/* In any letter case. */
bool path_has_ending(const char *path, const char *ending);

/* Checks the path. Standard output is written as it comes, and other output waits in memory. */
bool file_begin(OutputFile *file, const char *path, Error *error);
/* Replaces the file in one step, keeping its permissions and the symbolic links to it. A stream is
 * written in place. On an error the old file is as it was. */
bool file_commit(OutputFile *file, Error *error);
void file_abandon(OutputFile *file);

/* The same for bytes that are already at hand. */
bool file_write(const char *path, const void *bytes, size_t size, Error *error);
/* As file_write, but it may replace an input of this role, to save a new edition of it. */
bool file_revise(const char *path, const char *role, const void *bytes, size_t size, Error *error);

#endif

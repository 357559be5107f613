#include "metastab/base/file.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NAME_ATTEMPTS = 100,
    PERMISSION_BITS = 0777,
    SHOWN_PATH = 200, /* bytes, which leaves a message room for the cause */
};

typedef struct {
    char path[PATH_MAX]; /* with symbolic links followed */
    char folder[PATH_MAX];
    bool exists;
    mode_t mode;
} Destination;

static bool is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

static bool cannot_write(const char *path, int cause, Error *error)
{
    if (is_standard_output(path))
        return error_fail(error, "cannot write the output: %s", strerror(cause));
    return error_fail(error, "cannot write '%.*s': %s", SHOWN_PATH, path,
                      cause == ENOENT && *path ? "its folder does not exist" : strerror(cause));
}

static bool is_in_place(const Destination *to)
{
    return to->exists && !S_ISREG(to->mode);
}

/* This and the next three return 0 or an errno. */
static int find_destination(Destination *to, const char *path)
{
    struct stat status = {0};
    to->exists = stat(path, &status) == 0;
    to->mode = status.st_mode;
    if (!to->exists && (errno != ENOENT || !*path || path[strlen(path) - 1] == '/'))
        return errno;
    if (S_ISDIR(to->mode))
        return EISDIR;
    if (to->exists && access(path, W_OK) != 0)
        return errno;
    if (is_in_place(to))
        return 0;
    if (!realpath(path, to->path))
        snprintf(to->path, sizeof to->path, "%s", path);
    char scratch[PATH_MAX];
    memcpy(scratch, to->path, sizeof scratch);
    snprintf(to->folder, sizeof to->folder, "%s", dirname(scratch));
    return access(to->folder, W_OK | X_OK) == 0 ? 0 : errno;
}

static int put(FILE *stream, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0 ? 0 : errno;
}

static int put_and_close(FILE *stream, const void *bytes, size_t size)
{
    if (!stream)
        return errno;
    const int cause = put(stream, bytes, size);
    return fclose(stream) == 0 || cause ? cause : errno;
}

static int replace(const Destination *to, const void *bytes, size_t size)
{
    char temporary[PATH_MAX + 64];
    FILE *stream = NULL;
    /* Unlike mkstemp, an exclusive fopen gives a new file the user's usual permissions. */
    for (int attempt = 0; !stream; attempt++) {
        snprintf(temporary, sizeof temporary, "%s/.metastab-%ld-%d", to->folder, (long)getpid(),
                 attempt);
        stream = fopen(temporary, "wx");
        if (!stream && (errno != EEXIST || attempt == NAME_ATTEMPTS))
            return errno;
    }
    if (to->exists)
        fchmod(fileno(stream), to->mode & PERMISSION_BITS);
    int cause = put_and_close(stream, bytes, size);
    if (!cause && rename(temporary, to->path) != 0)
        cause = errno;
    if (cause)
        unlink(temporary);
    return cause;
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error)
{
    Destination to = {0};
    int cause = is_standard_output(path) ? put(stdout, bytes, size) : find_destination(&to, path);
    if (!cause && !is_standard_output(path))
        cause = is_in_place(&to) ? put_and_close(fopen(path, "w"), bytes, size)
                                 : replace(&to, bytes, size);
    return !cause || cannot_write(path, cause, error);
}

bool file_begin(OutputFile *file, const char *path, Error *error)
{
    *file = (OutputFile){.stream = stdout, .path = path};
    if (is_standard_output(path))
        return true;
    Destination to = {0};
    const int cause = find_destination(&to, path);
    if (cause)
        return cannot_write(path, cause, error);
    file->stream = open_memstream(&file->bytes, &file->size);
    return file->stream || cannot_write(path, errno, error);
}

bool file_commit(OutputFile *file, Error *error)
{
    /* If an earlier write failed and left nothing to flush, errno still tells why. */
    const bool written =
        fflush(file->stream) != 0 || ferror(file->stream)
            ? cannot_write(file->path, errno ? errno : EIO, error)
            : file->stream == stdout || file_write(file->path, file->bytes, file->size, error);
    file_abandon(file);
    return written;
}

void file_abandon(OutputFile *file)
{
    if (file->stream && file->stream != stdout)
        fclose(file->stream);
    free(file->bytes);
    *file = (OutputFile){0};
}

#include "metastab/base/file.h"

#include "metastab/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

enum {
    NAME_ATTEMPTS = 100,
    MOST_LINKS = 40,
    NO_DESCRIPTOR = -1,
    PERMISSION_BITS = 0777,
    SHOWN_PATH = 200, /* bytes, which leaves a message room for the cause */
};

typedef struct {
    char path[PATH_MAX]; /* with symbolic links followed */
    char folder[PATH_MAX];
    int descriptor; /* the one that it names, as /dev/stdout does */
    bool exists;
    struct stat status;
} Destination;

/* Kept by path, since an editor gives a file a new inode at each save. */
typedef struct Input {
    struct Input *next;
    const char *role;
    char path[PATH_MAX];
} Input;

static Input *inputs;

static void protect(const char *path, const char *role)
{
    Input read = {inputs, role, ""};
    if (!realpath(path, read.path))
        return;
    for (const Input *known = inputs; known; known = known->next)
        if (!strcmp(known->path, read.path) && !strcmp(known->role, role))
            return;
    inputs = allocate_copy(&read, sizeof read);
}

static const Input *input_at(const Destination *to, const char *revised_role)
{
    struct stat status;
    for (const Input *input = inputs; input && S_ISREG(to->status.st_mode); input = input->next)
        if (strcmp(input->role, revised_role) != 0 && stat(input->path, &status) == 0 &&
            status.st_dev == to->status.st_dev && status.st_ino == to->status.st_ino)
            return input;
    return NULL;
}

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

static bool is_stream(const Destination *to)
{
    return to->descriptor != NO_DESCRIPTOR || (to->exists && !S_ISREG(to->status.st_mode));
}

static bool holds_descriptors(const char *folder)
{
    char real[PATH_MAX], descriptors[PATH_MAX];
    return realpath(folder, real) && realpath("/dev/fd", descriptors) && !strcmp(real, descriptors);
}

/* One link at a time, since realpath fails on a dangling one and passes through a descriptor.
 * This and the next four return 0 or an errno. */
static int follow_links(Destination *to, const char *path)
{
    int length = snprintf(to->path, sizeof to->path, "%s", path);
    for (int links = 0; length < PATH_MAX && links < MOST_LINKS; links++) {
        char scratch[PATH_MAX], target[PATH_MAX] = "";
        memcpy(scratch, to->path, sizeof scratch);
        snprintf(to->folder, sizeof to->folder, "%s", dirname(scratch));
        if (to->exists && holds_descriptors(to->folder)) {
            memcpy(scratch, to->path, sizeof scratch);
            to->descriptor = (int)strtol(basename(scratch), NULL, 10);
            return (fcntl(to->descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY ? EBADF : 0;
        }
        if (readlink(to->path, target, sizeof target - 1) < 0)
            return 0;
        length = *target == '/' ? snprintf(to->path, PATH_MAX, "%s", target)
                                : snprintf(to->path, PATH_MAX, "%s/%s", to->folder, target);
    }
    return length < PATH_MAX ? ELOOP : ENAMETOOLONG;
}

static int find_destination(Destination *to, const char *path)
{
    *to = (Destination){.descriptor = is_standard_output(path) ? STDOUT_FILENO : NO_DESCRIPTOR};
    if (is_standard_output(path))
        return fstat(STDOUT_FILENO, &to->status) == 0 ? 0 : errno;
    to->exists = stat(path, &to->status) == 0;
    if (!to->exists && (errno != ENOENT || !*path || path[strlen(path) - 1] == '/'))
        return errno;
    if (S_ISDIR(to->status.st_mode))
        return EISDIR;
    const int cause = follow_links(to, path);
    if (cause || to->descriptor != NO_DESCRIPTOR)
        return cause;
    if (to->exists && access(path, W_OK) != 0)
        return errno;
    return is_stream(to) || access(to->folder, W_OK | X_OK) == 0 ? 0 : errno;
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
        fchmod(fileno(stream), to->status.st_mode & PERMISSION_BITS);
    int cause = put_and_close(stream, bytes, size);
    if (!cause && rename(temporary, to->path) != 0)
        cause = errno;
    if (cause)
        unlink(temporary);
    return cause;
}

static bool check(Destination *to, const char *path, const char *revised_role, Error *error)
{
    const int cause = find_destination(to, path);
    if (cause)
        return cannot_write(path, cause, error);
    const Input *input = input_at(to, revised_role);
    return !input ||
           error_refuse(error, "'%.*s' is the %s that is being read; write to another file",
                        SHOWN_PATH, is_standard_output(path) ? input->path : path, input->role);
}

bool file_check(const char *path, Error *error)
{
    Destination to;
    return check(&to, path, "", error);
}

bool path_has_ending(const char *path, const char *ending)
{
    const size_t length = strlen(path), tail = strlen(ending);
    return length >= tail && !strcasecmp(path + length - tail, ending);
}

bool file_is_stream(const char *path)
{
    Destination to;
    return find_destination(&to, path) == 0 && is_stream(&to);
}

/* Opening a descriptor's file again would empty a log that it appends to. */
static FILE *open_stream(const Destination *to, const char *path)
{
    return to->descriptor == NO_DESCRIPTOR ? fopen(path, "w") : fdopen(dup(to->descriptor), "w");
}

bool file_revise(const char *path, const char *role, const void *bytes, size_t size, Error *error)
{
    if (*role && size > MAX_FILE_BYTES)
        return error_refuse(error, "'%.*s' would pass the limit of 1 MB, and could not be opened",
                            SHOWN_PATH, path);
    Destination to;
    if (!check(&to, path, role, error))
        return false;
    const int cause = to.descriptor == STDOUT_FILENO ? put(stdout, bytes, size)
                      : is_stream(&to) ? put_and_close(open_stream(&to, path), bytes, size)
                                       : replace(&to, bytes, size);
    return !cause || cannot_write(path, cause, error);
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error)
{
    return file_revise(path, "", bytes, size, error);
}

bool file_begin(OutputFile *file, const char *path, Error *error)
{
    *file = (OutputFile){.stream = stdout, .path = path};
    if (!file_check(path, error))
        return false;
    if (!is_standard_output(path))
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

enum { BYTE_ORDER_MARK = 0xFEFF };

/* In place, since nothing grows. */
static bool normalise(char *text, size_t size, const char *path, Error *error)
{
    size_t used = 0;
    int line = 1;
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t code;
        const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text + at,
                                                         (utf8proc_ssize_t)(size - at), &code);
        if (length < 0 || code == 0)
            return error_refuse(error, "%.200s:%d: the file %s; save it as UTF-8", path, line,
                                length < 0 ? "is not UTF-8"
                                           : "has a NUL byte, and so is not UTF-8 text");
        at += (size_t)length;
        if (code == BYTE_ORDER_MARK || (code == '\r' && text[at] == '\n'))
            continue;
        if (code == '\r')
            code = '\n';
        line += code == '\n';
        used += (size_t)utf8proc_encode_char(code, (utf8proc_uint8_t *)text + used);
    }
    text[used] = '\0';
    return true;
}

char *file_read(const char *path, const char *role, Error *error)
{
    char *text = allocate(MAX_FILE_BYTES + 2, 1);
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(text, 1, MAX_FILE_BYTES + 1, file) : 0;
    bool good = false;
    if (!file || ferror(file))
        error_refuse(error, "cannot read '%.200s': %s", path, strerror(errno));
    else if (size > MAX_FILE_BYTES)
        error_refuse(error, "%.200s: the file is larger than the limit of 1 MB", path);
    else
        good = normalise(text, size, path, error);
    if (file)
        fclose(file);
    if (good && role)
        protect(path, role);
    if (good)
        return text;
    free(text);
    return NULL;
}

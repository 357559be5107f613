/* A temporary folder to work in, as a cmocka group's fixture, and reading files back. */
#ifndef METASTAB_TESTS_SCRATCH_H
#define METASTAB_TESTS_SCRATCH_H

#include "check.h"

#include <ftw.h>
#include <limits.h>
#include <unistd.h>

/* It is the home folder too, so that no test sees or changes the user's own files. */
static inline int scratch_enter(void **state)
{
    static char folder[PATH_MAX];
    const char *base = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/metastab-XXXXXX", base ? base : "/tmp");
    *state = folder;
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return -1;
    const char *const homes[] = {"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"};
    for (int i = 0; i < LENGTH(homes); i++)
        setenv(homes[i], folder, true);
    return 0;
}

static inline int scratch_remove(const char *path, const struct stat *status, int kind,
                                 struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static inline int scratch_leave(void **state)
{
    return nftw(*state, scratch_remove, 8, FTW_DEPTH | FTW_PHYS);
}

/* With a null byte after it. It lasts until the next call; `size` may be NULL. */
static inline const char *scratch_read(const char *path, size_t *size)
{
    static char bytes[1 << 22];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t count = fread(bytes, 1, sizeof bytes - 1, file);
    fclose(file);
    bytes[count] = '\0';
    if (size)
        *size = count;
    return bytes;
}

#endif

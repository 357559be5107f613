/* Where the user's files are. */
#ifndef METASTAB_BASE_PATH_H
#define METASTAB_BASE_PATH_H

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} FilePath;

/* The program's folders under $XDG_CONFIG_HOME and $XDG_STATE_HOME, and a name within them. */
FilePath path_in_config(const char *name);
FilePath path_in_state(const char *name);
/* A path as typed: perhaps quoted, perhaps under ~. */
FilePath path_typed(const char *typed);

#endif

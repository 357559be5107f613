#include "metastab/base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    return home ? home : "";
}

static FilePath path_in(const char *variable, const char *usual, const char *name)
{
    FilePath path;
    const char *folder = getenv(variable);
    if (folder && *folder == '/') /* the specification has a relative path ignored */
        snprintf(path.text, sizeof path.text, "%s/metastab/%s", folder, name);
    else
        snprintf(path.text, sizeof path.text, "%s/%s/metastab/%s", home_folder(), usual, name);
    return path;
}

FilePath path_in_config(const char *name)
{
    return path_in("XDG_CONFIG_HOME", ".config", name);
}

FilePath path_in_state(const char *name)
{
    return path_in("XDG_STATE_HOME", ".local/state", name);
}

FilePath path_typed(const char *typed)
{
    int length = (int)strlen(typed);
    if (length >= 2 && strchr("'\"", typed[0]) && typed[length - 1] == typed[0]) {
        typed++;
        length -= 2;
    }
    const int tilde = length >= 2 && !strncmp(typed, "~/", 2);
    FilePath path;
    snprintf(path.text, sizeof path.text, "%s%.*s", tilde ? home_folder() : "", length - tilde,
             typed + tilde);
    return path;
}

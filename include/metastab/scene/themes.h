/* Themes by name: the user's, in themes/ under the config folder, and the built-in ones. */
#ifndef METASTAB_SCENE_THEMES_H
#define METASTAB_SCENE_THEMES_H

#include "metastab/draw/theme.h"

/* A name that ends in .theme is a path. A refusal changes nothing. */
bool theme_load(Theme *theme, const char *name, Error *error);

enum { MAX_THEMES = 64, THEME_NAME_BYTES = 64 };
typedef struct {
    int count;
    const char *name[MAX_THEMES]; /* they point into `storage` */
    char storage[MAX_THEMES][THEME_NAME_BYTES];
} ThemeNames;
void theme_list(ThemeNames *names);

#endif

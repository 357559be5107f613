#include "metastab/scene/themes.h"

#include "metastab/base/file.h"
#include "metastab/base/path.h"
#include "metastab/base/script.h"
#include "metastab/draw/embedded.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define ENDING ".theme"

static FilePath user_file(const char *name)
{
    FilePath path = path_in_config("themes/");
    text_append(path.text, sizeof path.text, "%s" ENDING, name);
    return path;
}

static void add_name(ThemeNames *names, const char *name, size_t length)
{
    if (names->count == MAX_THEMES || length >= THEME_NAME_BYTES)
        return;
    char *copy = names->storage[names->count];
    snprintf(copy, THEME_NAME_BYTES, "%.*s", (int)length, name);
    if (text_find(copy, names->name, names->count) < 0)
        names->name[names->count++] = copy;
}

static int is_theme(const struct dirent *entry)
{
    const char *ending = strrchr(entry->d_name, '.');
    return *entry->d_name != '.' && ending && !strcmp(ending, ENDING);
}

void theme_list(ThemeNames *names)
{
    names->count = 0;
    for (const EmbeddedFile *file = embedded_themes; file->name; file++)
        add_name(names, file->name, strlen(file->name));
    struct dirent **found = NULL;
    const int count = scandir(path_in_config("themes").text, &found, is_theme, alphasort);
    for (int i = 0; i < count; i++) {
        add_name(names, found[i]->d_name, strlen(found[i]->d_name) - strlen(ENDING));
        free(found[i]);
    }
    free(found);
}

static bool read_setting(Theme *theme, const char *line, Error *error)
{
    char plain[LINE_BYTES], *value = plain;
    if (!text_plain(plain, sizeof plain, line, error))
        return false;
    bool assigned;
    const char *name = word_take_name(&value, &assigned);
    if (!assigned && !strcasecmp(name, "set"))
        name = word_take_name(&value, &assigned);
    return !*line || theme_set(theme, name, value, error);
}

static bool read_text(Theme *theme, const char *file, const char *text, Error *error)
{
    for (Script script = {.rest = text}; *script.rest;)
        if (!script_take_line(&script, error) || !read_setting(theme, script.line, error))
            return error_prefix(error, "%.200s:%d: ", file, script.number);
    return true;
}

static const char *built_in_text(const char *name)
{
    const EmbeddedFile *file = embedded_themes;
    while (file->name && text_find(name, &file->name, 1) < 0)
        file++;
    return file->text;
}

static bool read_file(Theme *theme, const char *path, Error *error)
{
    char *text = file_read(path, "theme", error);
    const bool read = text && read_text(theme, path, text, error);
    free(text);
    return read;
}

static bool read_named(Theme *theme, const char *name, Error *error)
{
    if (path_has_ending(name, ENDING))
        return read_file(theme, name, error);
    if (access(user_file(name).text, F_OK) == 0) /* even where the list has no room for it */
        return read_file(theme, user_file(name).text, error);
    ThemeNames names;
    theme_list(&names);
    const int index = text_choose(name, names.name, names.count, "theme", error);
    if (index < 0)
        return false;
    const FilePath path = user_file(names.name[index]);
    if (access(path.text, F_OK) != 0 && built_in_text(name))
        return read_text(theme, name, built_in_text(name), error);
    return read_file(theme, path.text, error);
}

bool theme_load(Theme *theme, const char *name, Error *error)
{
    Theme loaded = {0};
    if (!read_text(&loaded, DEFAULT_THEME, built_in_text(DEFAULT_THEME), error) ||
        !read_named(&loaded, name, error))
        return false;
    *theme = loaded;
    return true;
}

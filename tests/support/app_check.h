/* An offline app in a scratch folder, which is also its config and state folder. */
#ifndef METASTAB_TESTS_APP_CHECK_H
#define METASTAB_TESTS_APP_CHECK_H

#include "check.h"

#include "metastab/app/app.h"
#include "metastab/base/file.h"
#include "metastab/draw/grid.h"
#include "metastab/panel/panel.h"

#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

static char scratch_folder[] = "/tmp/metastab-test-XXXXXX";

static inline int enter_scratch(void **state __attribute__((unused)))
{
    return !mkdtemp(scratch_folder) || chdir(scratch_folder) || mkdir("metastab", 0700) ||
           mkdir("metastab/themes", 0700) || setenv("XDG_CONFIG_HOME", scratch_folder, 1) ||
           setenv("XDG_STATE_HOME", scratch_folder, 1);
}

static inline int remove_entry(const char *path, const struct stat *status __attribute__((unused)),
                               int kind __attribute__((unused)),
                               struct FTW *walk __attribute__((unused)))
{
    return remove(path);
}

static inline int leave_scratch(void **state __attribute__((unused)))
{
    return chdir("/") || nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

/* As an editor saves it. */
static inline void put_file(const char *path, const char *text)
{
    Error error = {0};
    if (!file_write("draft", text, strlen(text), &error))
        fail_msg("%s", error.message);
    assert_int_equal(rename("draft", path), 0);
}

/* It lasts until the next call. */
static inline const char *file_text(const char *path)
{
    static char text[1 << 18];
    FILE *file = fopen(path, "r");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    if (file)
        fclose(file);
    return text;
}

static inline App *open_with(AppOptions options)
{
    Error error = {0};
    options.offline = true;
    options.threads = 1;
    App *app = app_new(&options, &error);
    if (!app)
        fail_msg("%s", error.message);
    app_run(app, 0);
    return app;
}

/* NULL for the opening scene. */
static inline App *open_text(const char *text)
{
    if (text)
        put_file("scene", text);
    return open_with((AppOptions){.source = text ? "scene" : NULL});
}

/* Why the file, or with NULL the config, is refused. It lasts until the next call. */
static inline const char *refusal_of(const char *path, const char *text)
{
    static Error error;
    put_file(path ? path : "metastab/config", text);
    App *app = app_new(&(AppOptions){.source = path, .offline = true, .threads = 1}, &error);
    remove("metastab/config");
    if (app)
        fail_msg("accepted: %s", text);
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    return error.message;
}

static inline void press(App *app, const char *keys)
{
    Error error = {0};
    if (!app_press(app, keys, &error))
        fail_msg("%s: %s", keys, error.message);
}

static inline void command(App *app, const char *line)
{
    Error error = {0};
    if (!app_command(app, line, &error))
        fail_msg("%s: %s", line, error.message);
    app_run(app, 0);
}

static inline const Spec *chain_of(App *app, int chain)
{
    const Screen *screen = app_screen(app);
    assert_in_range(chain, 0, screen->chain_count - 1);
    return screen->spec[chain];
}

static inline const char *message_of(App *app)
{
    const char *message = app_screen(app)->message;
    return message ? message : "";
}

static inline const char *focused_panel(App *app)
{
    const Screen *screen = app_screen(app);
    return screen->slot[screen->focus].panel->name;
}

/* The screen without the words about the last key; free it. */
static inline char *picture_of(App *app)
{
    Screen screen = *app_screen(app);
    screen.toast = (Entry){0};
    screen.message = NULL;
    Grid *grid = grid_new();
    screen_draw(grid_begin(grid, 120, 36, (GridStyle){screen.theme, DEPTH_NONE, screen.glyphs}),
                &screen);
    grid_finish(grid);
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    grid_print(grid, out);
    fclose(out);
    grid_free(grid);
    return text;
}

static inline void assert_same_picture(App *a, App *b)
{
    char *first = picture_of(a), *second = picture_of(b);
    assert_string_equal(first, second);
    free(first);
    free(second);
}

static inline void assert_same_spec(const Spec *a, const Spec *b)
{
    EACH_SETTING (id)
        if (spec_differs(a, b, id))
            fail_msg("%s differs", setting_row(id)->name);
}

#endif

/* Writing the scene, the screen and its data to files. */
#include "metastab/app/session.h"

#include "metastab/base/file.h"
#include "metastab/base/text.h"
#include "metastab/draw/figure.h"
#include "metastab/draw/grid.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool export_choose_format(Export *export, Error *error)
{
    const char *path = export->path ? export->path : "-";
    if (figure_is_named(path))
        export->format = EXPORT_FIGURE;
    else if (path_has_ending(path, ".txt"))
        export->format = EXPORT_TEXT;
    else if (path_has_ending(path, ".csv"))
        export->format = EXPORT_CSV;
    else if (strcmp(path, "-") != 0 && !file_is_stream(path))
        return error_refuse(error, "'%.200s' must end in .png, .svg, .pdf, .csv or .txt", path);
    return (export->format == EXPORT_FIGURE ? figure_check : file_check)(export->path, error);
}

static void draw_screen(Canvas *canvas, const void *screen)
{
    screen_draw(canvas, screen);
}

bool app_write_figure(const App *app, Screen *screen, const char *path, const char *comments,
                      Error *error)
{
    TextBuffer buffer;
    fprintf(text_open(&buffer), "# metastab render --steps %" PRIu64 " --size %dx%d%s%s\n",
            app->snapshot->work, app->columns, app->rows, screen->bare ? " --panel " : "",
            screen->bare ? screen->slot[screen->focus].panel->name : "");
    fputs(comments, buffer.stream);
    scene_write(buffer.stream, &app->scene);
    char *settings = text_close(&buffer);
    screen->toast = (Entry){0};
    screen->clockless = true;
    screen->message = NULL;
    const Figure figure = {app->columns, app->rows, screen->theme, settings, draw_screen, screen};
    const bool written = figure_write(&figure, path, error);
    free(settings);
    return written;
}

void app_print(FILE *out, const App *app, const Screen *screen)
{
    Grid *grid = grid_new();
    const GridStyle style = {screen->theme, DEPTH_NONE, screen->glyphs};
    screen_draw(grid_begin(grid, app->columns, app->rows, style), screen);
    grid_finish(grid);
    grid_print(grid, out);
    grid_free(grid);
}

bool app_export(App *app, Export *export, Error *error)
{
    Screen screen = *app_screen(app);
    app->stale = true;
    screen.zoomed |= export->panel;
    screen.bare = export->panel;
    const Omissions omitted = screen_omissions(&screen, app->columns, app->rows);
    if (*omitted.text && export->format != EXPORT_CSV)
        snprintf(export->omitted, sizeof export->omitted, "%dx%d has no room for %s", app->columns,
                 app->rows, omitted.text);
    if (export->format == EXPORT_FIGURE)
        return app_write_figure(app, &screen, export->path, "", error);
    OutputFile file;
    if (!file_begin(&file, export->path, error))
        return false;
    if (export->format == EXPORT_CSV)
        screen_write_csv(file.stream, &screen);
    else
        app_print(file.stream, app, &screen);
    return file_commit(&file, error);
}

/* A pipe could stop the program, and standard output is the screen. */
static bool check_destination(const char *path, Error *error)
{
    if (!*path || !strcmp(path, "-"))
        return error_refuse(error, "a file's name is missing");
    struct stat status;
    return stat(path, &status) != 0 || (S_ISREG(status.st_mode) && !file_is_stream(path)) ||
           error_refuse(error, "'%.200s' is not an ordinary file; choose another name", path);
}

static bool may_write(App *app, const char *name, const char *typed)
{
    const FilePath path = path_typed(typed);
    struct stat status;
    if (stat(path.text, &status) != 0)
        return true;
    const int pages = lesson_count_pages(path.text);
    char question[2 * ENTRY_BYTES], command[LINE_BYTES];
    snprintf(question, sizeof question, "Replace %.160s? ", path.text);
    if (pages > 1)
        text_append(question, sizeof question,
                    "It is a lesson of %d pages. They would be lost, with their words and claims.",
                    pages);
    else
        text_append(question, sizeof question, "%s would be lost.",
                    pages ? "The scene in it" : "All that it holds");
    snprintf(command, sizeof command, "%s %s", name, typed);
    return dialog_confirm_loss(app, question, command);
}

static bool save(App *app, char *arguments, Error *error)
{
    const FilePath path = path_typed(arguments);
    if (!check_destination(path.text, error))
        return false;
    if (!may_write(app, "save", arguments))
        return true;
    TextBuffer buffer;
    lesson_write(text_open(&buffer), &app->scene, app_page(app));
    char *text = text_close(&buffer);
    const bool saved = file_revise(path.text, LESSON_ROLE, text, strlen(text), error);
    free(text);
    return saved && app_note(app, "saved %s", path.text);
}

static bool write_picture(App *app, const char *arguments, bool panel, Error *error)
{
    const FilePath path = path_typed(arguments);
    Export export = {.path = path.text, .panel = panel};
    if (!check_destination(path.text, error) || !export_choose_format(&export, error))
        return false;
    if (!may_write(app, panel ? "export-panel" : "export", arguments))
        return true;
    return app_export(app, &export, error) &&
           app_note(app, "wrote %s%s%s", path.text, *export.omitted ? "; " : "", export.omitted);
}

static bool export_screen(App *app, char *arguments, Error *error)
{
    return write_picture(app, arguments, false, error);
}

static bool export_panel(App *app, char *arguments, Error *error)
{
    return write_picture(app, arguments, true, error);
}

const Command file_commands[] = {
    {"save", "FILE", "write the scene as a lesson", .act = save, .verbatim = true},
    {"export", "FILE", "write the screen as .png, .svg, .pdf or .txt, or its data as .csv",
     .act = export_screen, .verbatim = true},
    {"export-panel", "FILE", "the same for the focused panel", .act = export_panel,
     .verbatim = true},
    {0},
};

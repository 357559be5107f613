/* The commands that write the scene, the screen or its data to a file. */
#include "app_state.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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
    const bool confirmed = dialog_confirm(&app->dialog, question, "replace", command);
    app->dialog.destructive = !confirmed;
    return confirmed;
}

static bool save(App *app, char *arguments, Error *error)
{
    const FilePath path = path_typed(arguments);
    if (!check_destination(path.text, error))
        return false;
    if (!may_write(app, "save", arguments))
        return true;
    TextBuffer buffer;
    lesson_write(text_open(&buffer), &app->session.scene, player_page(&app->player));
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

/* Writing a screen, or its data, to a file. */
#include "metastab/scene/session.h"

#include "metastab/base/file.h"
#include "metastab/draw/figure.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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

bool session_write_figure(const Session *session, Screen *screen, const char *path,
                          const char *comments, Error *error)
{
    TextBuffer buffer;
    fprintf(text_open(&buffer), "# metastab render --steps %" PRIu64 " --size %dx%d%s%s\n",
            session->engine.snapshot->work, session->columns, session->rows,
            screen->bare ? " --panel " : "",
            screen->bare ? screen->slot[screen->focus].panel->name : "");
    fputs(comments, buffer.stream);
    scene_write(buffer.stream, &session->scene);
    char *settings = text_close(&buffer);
    screen->toast = (Entry){0};
    screen->clockless = true;
    screen->message = NULL;
    const Figure figure = {session->columns, session->rows, screen->theme,
                           settings,         draw_screen,   screen};
    const bool written = figure_write(&figure, path, error);
    free(settings);
    return written;
}

void session_print(FILE *out, const Session *session, const Screen *screen)
{
    Grid *grid = grid_new();
    const GridStyle style = {screen->theme, DEPTH_NONE, screen->glyphs};
    screen_draw(grid_begin(grid, session->columns, session->rows, style), screen);
    grid_finish(grid);
    grid_print(grid, out);
    grid_free(grid);
}

bool session_export(const Session *session, Screen screen, Export *export, Error *error)
{
    screen.zoomed |= export->panel;
    screen.bare = export->panel;
    const Omissions omitted = screen_omissions(&screen, session->columns, session->rows);
    if (*omitted.text && export->format != EXPORT_CSV)
        snprintf(export->omitted, sizeof export->omitted, "%dx%d has no room for %s",
                 session->columns, session->rows, omitted.text);
    if (export->format == EXPORT_FIGURE)
        return session_write_figure(session, &screen, export->path, "", error);
    OutputFile file;
    if (!file_begin(&file, export->path, error))
        return false;
    if (export->format == EXPORT_CSV)
        screen_write_csv(file.stream, &screen);
    else
        session_print(file.stream, session, &screen);
    return file_commit(&file, error);
}

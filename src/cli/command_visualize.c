/* The screen: live, or by `render` after so many steps, the same on every run. */
#include "metastab/app/app.h"
#include "metastab/lesson/player.h"
#include "metastab/tui/tui.h"

#include "options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNS = 1000, MAX_ROWS = 500 };

static App *open_app(const Options *options, Error *error)
{
    return app_new(&(AppOptions){.source = options->operand,
                                 .settings = &options->settings,
                                 .scene = options->given[OPTION_SCENE],
                                 .resume = options->given[OPTION_RESUME] != NULL,
                                 .loop = options->given[OPTION_LOOP] != NULL,
                                 .offline = options->command == COMMAND_RENDER,
                                 .threads = options->threads},
                   error);
}

bool command_live(const Options *options, Error *error)
{
    App *app = open_app(options, error);
    const bool ran = app && tui_run(app, error);
    app_free(app);
    return ran;
}

static bool resize(App *app, const char *size, Error *error)
{
    char *end;
    const long columns = strtol(size, &end, 10);
    const size_t sign = !strncmp(end, "×", strlen("×")) ? strlen("×") : strspn(end, "xX");
    const long rows = sign ? strtol(end + sign, &end, 10) : 0;
    if (*end || columns < 1 || rows < 1)
        return error_refuse(error, "--size: '%.40s' is not a size; write it as 80x24", size);
    if (columns > MAX_COLUMNS || rows > MAX_ROWS)
        return error_refuse(error, "--size: the limit is %dx%d", MAX_COLUMNS, MAX_ROWS);
    app_resize(app, (int)columns, (int)rows);
    return true;
}

/* A name must not bring a command of its own along. */
static bool command_with(App *app, const char *command, const char *name, Error *error)
{
    char line[100];
    snprintf(line, sizeof line, "%s %s", command, name);
    return strchr(name, ';') ? error_refuse(error, "'%.40s' is not a name", name)
                             : app_command(app, line, error);
}

static bool choose_panel(App *app, const Options *options, Error *error)
{
    const char *panel = options->given[OPTION_PANEL], *view = options->given[OPTION_VIEW];
    return (!panel || ((command_with(app, "focus", panel, error) ||
                        command_with(app, "show", panel, error)) &&
                       app_command(app, "zoom", error))) &&
           (!view || command_with(app, "view", view, error));
}

static bool render(App *app, const Options *options, Export *export, Error *error)
{
    const char *size = options->given[OPTION_SIZE], *keys = options->given[OPTION_KEYS];
    if ((size && !resize(app, size, error)) || (keys && !app_press(app, keys, error)) ||
        !choose_panel(app, options, error))
        return false;
    const Player *player = app_player(app);
    Steps work = player_usual_work(player);
    if (!options_count(options, OPTION_STEPS, &work, error) ||
        (!options->given[OPTION_STEPS] && player_lesson(player) &&
         !lesson_check_work(player->lesson, player->session->scene.page, error)))
        return false;
    app_run(app, work);
    if (!app_export(app, export, error))
        return false;
    if (*app_first_refusal(app))
        fprintf(stderr, "metastab: --keys: %s\n", app_first_refusal(app));
    if (*export->omitted)
        fprintf(stderr, "metastab: %s; give a larger --size\n", export->omitted);
    return true;
}

static bool choose_format(Export *export, const Options *options, Error *error)
{
    const ExportFormat asked = export->format;
    return export_choose_format(export, error) &&
           (!options->given[OPTION_FORMAT] || export->format == asked ||
            error_refuse(error, "--format %.10s does not go with '%.200s'; leave it out",
                         options->given[OPTION_FORMAT], export->path));
}

bool command_render(const Options *options, Error *error)
{
    Export export = {.path = options->given[OPTION_OUTPUT],
                     .format = options->format == FORMAT_CSV ? EXPORT_CSV : EXPORT_TEXT,
                     .panel = options->given[OPTION_PANEL] != NULL};
    if (options->format == FORMAT_JSON)
        return error_refuse(error, "render writes text, csv or a figure, and no json");
    App *app = open_app(options, error);
    /* The output is checked once the inputs are known. */
    const bool rendered =
        app && choose_format(&export, options, error) && render(app, options, &export, error);
    app_free(app);
    return rendered;
}

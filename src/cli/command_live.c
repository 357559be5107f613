#include "metastab/cli/commands.h"

#include "metastab/tui/tui.h"

#include <limits.h>

bool command_live(const Options *options, Error *error)
{
    Count scene = 0;
    if (!options_count(options, OPTION_SCENE, &scene, error))
        return false;
    const AppOptions wanted = {
        .source = options->operand,
        .settings = &options->settings,
        .scene = scene < INT_MAX ? (int)scene : INT_MAX,
        .resume = options->given[OPTION_RESUME] != NULL,
        .loop = options->given[OPTION_LOOP] != NULL,
        .threads = options->threads,
    };
    App *app = app_new(&wanted, error);
    if (!app)
        return false;
    const bool ran = tui_run(app, error);
    app_free(app);
    return ran;
}

#include "metastab/tui/tui.h"

#include "options.h"

bool command_live(const Options *options, Error *error)
{
    const AppOptions wanted = {
        .source = options->operand,
        .settings = &options->settings,
        .scene = options->given[OPTION_SCENE],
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

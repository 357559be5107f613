/* metastab lessons: their list, their claims and their handouts. */
#include "metastab/app/app.h"
#include "metastab/base/file.h"
#include "metastab/draw/figure.h"
#include "metastab/lesson/player.h"

#include "options.h"

#include <string.h>

#define PAPER_THEME "light"

static bool check_one(const OutputFile *out, const AppOptions *lesson, int *faults, Error *error)
{
    App *app = app_new(lesson, error);
    const bool checked = app && lesson_check(app_player(app), out, faults, error);
    app_free(app);
    return checked;
}

static bool check(const OutputFile *out, AppOptions lesson, int *faults, Error *error)
{
    if (strcmp(lesson.source, "all") != 0)
        return check_one(out, &lesson, faults, error);
    for (int i = 0; (lesson.source = lesson_builtin_name(i)); i++)
        if (!check_one(out, &lesson, faults, error))
            return false;
    return true;
}

static bool write_handout(const Options *options, AppOptions lesson, Error *error)
{
    Settings settings = options->settings;
    lesson.settings = &settings;
    lesson.source = options->given[OPTION_HANDOUT];
    if (!*settings_get(&settings, SETTING_THEME) &&
        !settings_set(&settings, SETTING_THEME, PAPER_THEME, error))
        return false;
    App *app = app_new(&lesson, error);
    const bool written = app && lesson_handout(app_player(app), options->given[OPTION_OUTPUT],
                                               options->given[OPTION_ANSWERS] != NULL, error);
    app_free(app);
    return written;
}

bool command_lessons(const Options *options, Error *error)
{
    const AppOptions lesson = {.source = options->given[OPTION_CHECK],
                               .settings = &options->settings,
                               .offline = true,
                               .threads = options->threads};
    if (options->format != FORMAT_TEXT)
        return error_refuse(error, "lessons writes text, and no json or csv");
    if (options->given[OPTION_HANDOUT])
        return lesson.source ? error_refuse(error, "give --check or --handout, not both")
                             : write_handout(options, lesson, error);
    if (options->given[OPTION_ANSWERS])
        return error_refuse(error, "--answers goes with --handout");
    const char *path = options->given[OPTION_OUTPUT];
    if (path &&
        (figure_is_named(path) || path_has_ending(path, ".csv") || path_has_ending(path, ".json")))
        return error_refuse(
            error, "lessons writes text, which does not go in '%.200s'; end the name in .txt",
            path);
    OutputFile file;
    int faults = 0;
    const bool done =
        file_begin(&file, path, error) &&
        (lesson.source ? check(&file, lesson, &faults, error)
                       : lesson_check_output(path, error) && lessons_list(file.stream, error)) &&
        file_commit(&file, error);
    file_abandon(&file);
    return done && (faults == 0 || error_fail(error, "the check found %d fault%s", faults,
                                              faults == 1 ? "" : "s"));
}

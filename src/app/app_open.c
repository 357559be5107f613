/* How a session begins. */
#include "metastab/app/session.h"

#include "metastab/base/text.h"

#include "metastab/scene/notch.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#define SWEEPS_A_SECOND 300.0
#define EASY_PACE 2e7 /* steps a second of all walkers */

/* These outlast a scene. */
static const SettingId looks[] = {SETTING_THEME, SETTING_GLYPHS, SETTING_FPS};

char *app_scene_text(const App *app)
{
    TextBuffer buffer;
    scene_write(text_open(&buffer), &app->scene);
    return text_close(&buffer);
}

static bool take_looks(Scene *scene, const Settings *settings, bool defaults_too, Error *error)
{
    for (int i = 0; i < LENGTH(looks); i++) {
        const char *value = settings_get(settings, looks[i]);
        if ((*value || defaults_too) &&
            !scene_set(scene, 0, looks[i], *value ? value : NULL, BY_TYPING, error))
            return false;
    }
    return true;
}

bool app_restore(App *app, KeptScene kept, Error *error)
{
    Edit edit;
    edit_begin(&edit, &app->scene, FROM_FILE);
    scene_clear(&edit.scene);
    edit.afresh = true;
    edit.scene.page = NO_PAGE;
    edit.scene.story = kept.story;
    if (!edit_script(&edit, "scene", 1, kept.commands, error) ||
        !take_looks(&edit.scene, &app->scene.display.settings, true, error))
        return false;
    edit.request = REQUEST_STOP;
    app_commit(app, &edit, UNDO_SEPARATELY);
    app->cues = (Cues){0};
    return true;
}

static bool run_config(App *app, const char *file, const char *text, Error *error)
{
    Edit edit;
    edit_begin(&edit, &app->scene, FROM_CONFIG);
    edit.keymap = &app->keymap;
    if (!edit_script(&edit, file, 1, text, error))
        return false;
    app_commit(app, &edit, UNDO_WITH_LAST);
    return true;
}

static bool configure(App *app, Error *error)
{
    for (const EmbeddedFile *file = embedded_defaults; file->name; file++)
        if (!run_config(app, file->name, file->text, error))
            return false;
    app->scene.story = true;
    slots_refresh(&app->scene);
    const FilePath path = path_in_config("config");
    if (access(path.text, F_OK) != 0)
        return true;
    char *text = file_read(path.text, "config", error);
    const bool read = text && run_config(app, path.text, text, error);
    free(text);
    return read;
}

static bool describes_chain(const Settings *settings)
{
    bool any = false;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        any |= *settings_get(settings, id) && setting_table[id].group != GROUP_VIEW &&
               id != SETTING_SEED;
    return any;
}

/* A larger system needs more steps to look as lively. */
static double fitting_speed(const Spec *spec, double usual)
{
    const double lively = spec_uses(spec, SETTING_N) ? SWEEPS_A_SECOND * spec->model.n : usual;
    return notch_round(1.2 * fmin(lively, EASY_PACE / spec->walkers), decade_coarse, -1);
}

static bool set_up_chain(Scene *scene, const Settings *settings, Error *error)
{
    Changes changes;
    changes_from(&changes, settings);
    scene_clear(scene);
    if (!changes_set(&changes, SETTING_MODEL, settings_implied_model(settings), error) ||
        !scene_change(scene, 0, &changes, BY_TYPING, error))
        return false;
    const double speed = fitting_speed(scene_spec(scene, 0), scene->display.spec.view.speed);
    return changes.given[SETTING_SPEED] ||
           scene_set(scene, 0, SETTING_SPEED, text_number(speed).text, BY_TYPING, error);
}

static bool open_source(App *app, const AppOptions *options, const Settings *settings, Error *error)
{
    if (options->resume && options->source)
        return error_refuse(error, "--resume reopens the last scene; leave out the lesson");
    if (options->resume)
        return resume_open(app, error);
    if (!options->source)
        return true;
    Settings overrides = *settings;
    for (int i = 0; i < LENGTH(looks); i++)
        settings_set(&overrides, looks[i], NULL, error);
    return lesson_open(app, options->source, &overrides, error);
}

static bool apply_command_line(App *app, const AppOptions *options, const Settings *settings,
                               Error *error)
{
    Edit edit;
    edit_begin(&edit, &app->scene, FROM_USER);
    const bool applied = options->source ? take_looks(&edit.scene, settings, false, error)
                         : !options->resume && describes_chain(settings)
                             ? set_up_chain(&edit.scene, settings, error)
                             : scene_override(&edit.scene, settings, error);
    if (!applied || !edit_finish(&edit, error))
        return false;
    app_commit(app, &edit, UNDO_WITH_LAST);
    return true;
}

bool app_open(App *app, const AppOptions *options, Error *error)
{
    static const Settings none;
    const Settings *settings = options->settings ? options->settings : &none;
    if (!scene_init(&app->scene, error) || !configure(app, error))
        return false;
    screen_label_settings(app);
    app->opening = (KeptScene){app_scene_text(app), app->scene.story};
    app->looping = options->loop;
    if (!open_source(app, options, settings, error) ||
        (options->scene && !lesson_go_to_scene(app, options->scene, error)) ||
        !apply_command_line(app, options, settings, error))
        return false;
    if (options->loop && !app_page(app))
        return error_refuse(error, "--loop plays a lesson; name one, as in: metastab 1 --loop");
    lesson_wait_to_turn(app);
    history_clear(&app->history);
    app->as_opened = (KeptScene){app_scene_text(app), app->scene.story};
    app->untouched = resume_digest(app);
    return true;
}

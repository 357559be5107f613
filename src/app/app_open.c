/* How a session begins, and what it leaves for the next. */
#include "session.h"

#include "metastab/base/file.h"
#include "metastab/base/text.h"

#include "notch.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define RESUME_FILE "resume.md"
#define RESUME_MARK "<!-- lesson: " /* then SCENE.PAGE and the lesson, on the first line */
#define RESUME_MARK_END " -->\n"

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

bool app_restore(App *app, const char *commands, Error *error)
{
    Edit edit;
    edit_begin(&edit, &app->scene, FROM_FILE);
    scene_clear(&edit.scene);
    edit.scene.page = NO_PAGE;
    if (!edit_script(&edit, &(Script){"scene", commands, 1}, error) ||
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
    if (!edit_script(&edit, &(Script){file, text, 1}, error))
        return false;
    app_commit(app, &edit, UNDO_WITH_LAST);
    return true;
}

static bool configure(App *app, Error *error)
{
    for (const EmbeddedFile *file = embedded_defaults; file->name; file++)
        if (!run_config(app, file->name, file->text, error))
            return false;
    const Path path = path_in_config("config");
    if (access(path.text, F_OK) != 0)
        return true;
    char *text = source_read(path.text, error);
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

/* The first that has every given setting. */
static const char *implied_model(const Changes *changes)
{
    const Setting *model = &setting_table[SETTING_MODEL];
    for (int choice = 0; choice < model->choice_count; choice++) {
        bool fits = true;
        for (SettingId id = 0; id < SETTING_COUNT; id++)
            fits &= !changes->given[id] || setting_fits_model(id, (ModelId)choice);
        if (fits)
            return model->choices[choice];
    }
    return NULL;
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
    if ((!changes.given[SETTING_MODEL] &&
         !changes_set(&changes, SETTING_MODEL, implied_model(&changes), error)) ||
        !scene_change(scene, 0, &changes, BY_TYPING, error))
        return false;
    const double speed = fitting_speed(scene_spec(scene, 0), scene->display.spec.view.speed);
    return changes.given[SETTING_SPEED] ||
           scene_set(scene, 0, SETTING_SPEED, text_number(speed).text, BY_TYPING, error);
}

/* The lesson comes back if it can still be read, and the scene in any case. */
static void resume_lesson(App *app, char *text)
{
    char *end = strstr(text, RESUME_MARK_END), *rest = text + strlen(RESUME_MARK);
    Lesson *lesson = NULL;
    long scene = 1, stage = 1;
    if (end && !strncmp(text, RESUME_MARK, strlen(RESUME_MARK))) {
        *end = '\0';
        char *place = word_take(&rest);
        scene = strtol(place, &place, 10);
        stage = strtol(place + (*place == '.'), NULL, 10);
        lesson = lesson_load(rest, NULL, &app->message);
    }
    lesson_adopt(app, lesson);
    if (lesson)
        app->scene.page =
            lesson_page_at(lesson, (int)(scene % MAX_PAGES) - 1, (int)(stage % MAX_PAGES) - 1);
}

static bool resume(App *app, Error *error)
{
    const Path path = path_in_state(RESUME_FILE);
    if (access(path.text, F_OK) != 0)
        return error_refuse(error, "there is no scene to resume; start without --resume");
    char *text = source_read(path.text, error);
    const bool opened = text && lesson_open(app, path.text, NULL, error);
    if (opened)
        resume_lesson(app, text);
    free(text);
    return opened;
}

static bool open_source(App *app, const AppOptions *options, const Settings *settings, Error *error)
{
    if (options->resume && options->source)
        return error_refuse(error, "--resume reopens the last scene; leave out the lesson");
    if (options->resume)
        return resume(app, error);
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
    app->opening = app_scene_text(app);
    app->looping = options->loop;
    if (!open_source(app, options, settings, error) ||
        (options->scene && !lesson_go_to_scene(app, options->scene, error)) ||
        !apply_command_line(app, options, settings, error))
        return false;
    if (options->loop && !app_page(app))
        return error_refuse(error, "--loop plays a lesson; name one, as in: metastab 1 --loop");
    lesson_wait_to_turn(app);
    history_clear(&app->history);
    app->as_opened = app_scene_text(app);
    return true;
}

static bool make_folders(Path path, Error *error)
{
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path.text, 0700) != 0 && errno != EEXIST && access(path.text, F_OK) != 0)
            return error_fail(error, "cannot make '%.200s': %s", path.text, strerror(errno));
        *slash = '/';
    }
    return true;
}

bool app_save_resume(const App *app, Error *error)
{
    const Path path = path_in_state(RESUME_FILE);
    OutputFile file;
    if (!make_folders(path, error) || !file_begin(&file, path.text, error))
        return false;
    const Page *page = app_page(app);
    if (page) {
        Path lesson = app->lesson->source;
        if (app->lesson->built_in == NOT_BUILT_IN &&
            !realpath(app->lesson->source.text, lesson.text))
            lesson = app->lesson->source;
        fprintf(file.stream, RESUME_MARK "%d.%d %s" RESUME_MARK_END, page->scene + 1,
                page->stage + 1, lesson.text);
    }
    lesson_write(file.stream, &app->scene, NULL);
    return file_commit(&file, error);
}

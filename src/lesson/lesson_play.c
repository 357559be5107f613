/* Presenting a lesson: turning its pages, reloading it and playing it in a loop. */
#include "metastab/app/session.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#define RELOAD_PERIOD 0.5
#define LETTERS_A_SECOND 18.0
#define SHORTEST_PAGE 6.0
#define LONGEST_RUN 15.0

const Lesson *app_lesson(const App *app)
{
    return app->scene.page == NO_PAGE ? NULL : app->lesson;
}

const Page *app_page(const App *app)
{
    return app_lesson(app) && !app->lesson->bare ? &app->lesson->page[app->scene.page] : NULL;
}

/* Zero for what is not a regular file. */
static Stamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (Stamp){0};
#ifdef __APPLE__
    const struct timespec written = status.st_mtimespec;
#else
    const struct timespec written = status.st_mtim;
#endif
    return (Stamp){status.st_ino, (uint64_t)status.st_size, (uint64_t)written.tv_sec,
                   (uint64_t)written.tv_nsec};
}

void lesson_adopt(App *app, Lesson *lesson)
{
    lesson_free(app->lesson);
    app->lesson = lesson;
    app->scene.page = NO_PAGE;
    app->cues = (Cues){0};
    history_forget_pages(&app->history);
    app->timer[TIMER_RELOAD].running = false;
    if (lesson && lesson->built_in == NOT_BUILT_IN) {
        app->stamp = stamp_of(lesson->source.text);
        timer_start(app, TIMER_RELOAD, RELOAD_PERIOD);
    }
}

void lesson_wait_to_turn(App *app)
{
    const Page *page = app_page(app);
    app->timer[TIMER_TURN].running = false;
    if (!page || !app->looping)
        return;
    const double speed = app->scene.display.spec.view.speed, work = (double)app_usual_work(app);
    const Seconds reading = (double)strlen(page->caption) / LETTERS_A_SECOND;
    const bool open_ended = app->scene.warp_playing || (work > 0 && isinf(speed));
    const Seconds running = open_ended ? LONGEST_RUN : fmin(work / speed + 1, LONGEST_RUN);
    timer_start(app, TIMER_TURN, fmax(SHORTEST_PAGE, fmax(reading, running)));
}

/* The next page works on the running scene, unless the presenter's changes have made it unfit. */
static bool go(App *app, int page, bool onwards, Undoing undoing, Error *error)
{
    Edit edit;
    edit_begin(&edit, &app->scene, FROM_FILE);
    if (!onwards || !lesson_turn(app->lesson, page, &edit, error)) {
        edit_begin(&edit, &app->scene, FROM_FILE);
        if (!lesson_set_up(app->lesson, page, &edit, error))
            return false;
    }
    app_commit(app, &edit, undoing);
    app->cues = edit.cues;
    lesson_wait_to_turn(app);
    return true;
}

bool lesson_go(App *app, int page, Error *error)
{
    return go(app, page, page == app->scene.page + 1, UNDO_SEPARATELY, error);
}

bool lesson_go_to_scene(App *app, const char *place, Error *error)
{
    const Lesson *lesson = app_lesson(app);
    char number[32];
    snprintf(number, sizeof number, "%.*s", (int)strcspn(place, "."), place);
    const int scene = word_index(number, lesson ? lesson->scene_count : 1, "scene", error);
    if (scene < 0 || !lesson)
        return scene >= 0;
    const int first = lesson_page_at(lesson, scene, 0);
    const int stages = lesson_page_at(lesson, scene, MAX_PAGES) - first + 1;
    const char *point = strchr(place, '.');
    const int stage = point ? word_index(point + 1, stages, "page", error) : 0;
    return stage >= 0 && go(app, first + stage, false, UNDO_SEPARATELY, error);
}

bool lesson_open(App *app, const char *source, const Settings *overrides, Error *error)
{
    Lesson *lesson = lesson_load(source, overrides, error);
    if (!lesson)
        return false;
    lesson_adopt(app, lesson);
    return go(app, 0, false, UNDO_SEPARATELY, error);
}

void lesson_play_on(App *app)
{
    if (!app_lesson(app))
        return;
    const int page = (app->scene.page + 1) % app->lesson->page_count;
    history_clear(&app->history);
    app->dialog.kind = OVERLAY_NONE;
    const bool untouched = resume_digest(app) == app->untouched;
    go(app, page, true, UNDO_WITH_LAST, &app->message);
    if (untouched)
        app->untouched = resume_digest(app);
}

/* Where only the words have changed, the chains run on. */
static void take_edition(App *app, Lesson *edited)
{
    const Page *shown = &app->lesson->page[app->scene.page];
    const int page = lesson_page_at(edited, shown->scene, shown->stage);
    const bool same = lesson_same_set_up(app->lesson, app->scene.page, edited, page);
    const Stamp read = app->stamp;
    history_clear(&app->history);
    lesson_adopt(app, edited);
    app->stamp = read;
    app->scene.page = page;
    if (same || go(app, page, false, UNDO_WITH_LAST, &app->message))
        app_note(app, "reloaded %s", edited->source.text);
}

void lesson_reload(App *app)
{
    const Stamp stamp = stamp_of(app->lesson->source.text);
    timer_start(app, TIMER_RELOAD, RELOAD_PERIOD);
    /* An editor may remove the file, or empty it, on the way to writing it. */
    if (!app_lesson(app) || stamp.size == 0 || !memcmp(&stamp, &app->stamp, sizeof stamp))
        return;
    app->stamp = stamp;
    app->stale = true;
    Lesson *edited = lesson_load(app->lesson->source.text, &app->lesson->overrides, &app->message);
    if (edited)
        take_edition(app, edited);
}

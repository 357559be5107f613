/* Commits edits, hands them to the chains and the theory, and keeps time. */
#include "metastab/app/session.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

#define RESUME_DELAY 1.0
#define WARP_FRAME (1.0 / 30)
#define WARP_SWEEP 10.0      /* seconds along the whole slider */
#define USUAL_SHOWING 5.0    /* seconds */
#define USUAL_TOTAL_WORK 2e8 /* at most, of all walkers */

App *app_new(const AppOptions *options, Error *error)
{
    App *app = allocate(1, sizeof *app);
    app->offline = options->offline;
    app->stale = true;
    app->columns = 80;
    app->rows = 24;
    if (!app_open(app, options, error)) {
        app_free(app);
        return NULL;
    }
    app->service = live_new(options->offline ? LIVE_OFFLINE : LIVE_THREADED, options->threads);
    app->theory = theory_new(options->offline ? THEORY_OFFLINE : THEORY_LIVE);
    app->snapshot = live_snapshot(app->service);
    app->results = theory_results(app->theory);
    app->plan_waits = true;
    if (app->request == REQUEST_NONE)
        app->request = REQUEST_STOP;
    return app;
}

void app_free(App *app)
{
    if (!app)
        return;
    if (app->service) {
        theory_free(app->theory);
        live_free(app->service);
    }
    history_clear(&app->history);
    prompt_free(&app->prompt);
    lesson_free(app->lesson);
    free(app->opening.commands);
    free(app->as_opened.commands);
    free(app);
}

void timer_start(App *app, TimerId id, Seconds delay)
{
    app->timer[id] = (Timer){.running = true, .delay = delay};
}

static bool same_plan(const Scene *a, const Scene *b)
{
    Plan plans[2];
    scene_plan(a, &plans[0]);
    scene_plan(b, &plans[1]);
    /* scene_plan zeroes the padding. */
    return !memcmp((const char *)&plans[0], (const char *)&plans[1], sizeof(Plan));
}

static void note_change(App *app)
{
    app->stale = true;
    if (!app->offline)
        timer_start(app, TIMER_RESUME, RESUME_DELAY);
}

void app_commit(App *app, const Edit *edit, Undoing undoing)
{
    const Scene *next = &edit->scene;
    Scene *scene = &app->scene;
    const bool replanned = !same_plan(scene, next);
    const bool restarted = next->restarts != scene->restarts;
    const bool placed = next->placements != scene->placements;
    const bool undoable =
        replanned || next->page != scene->page || !slots_are_same(&scene->slots, &next->slots) ||
        memcmp(scene->display.settings.packed, next->display.settings.packed, SETTINGS_BYTES) != 0;
    if (undoable && undoing == UNDO_SEPARATELY)
        history_remember(&app->history, scene);
    const bool story_ends = scene->story && next->story && !edit->afresh &&
                            (edit->request == REQUEST_SEEK || !story_goes_on(scene, next));
    *scene = *next;
    if (story_ends)
        story_end(scene);
    if (replanned && undoing == UNDO_SEPARATELY)
        scene->revision = ++app->last_serial;
    if (restarted)
        scene->restarts = (unsigned)++app->last_serial;
    if (placed)
        scene->placements = (unsigned)++app->last_serial;
    app->plan_waits |= replanned;
    if (edit->request != REQUEST_NONE)
        app->request = edit->request;
    note_change(app);
}

static void submit_plan(App *app, void (*submit)(LiveService *service, const Plan *plan))
{
    Plan plan;
    scene_plan(&app->scene, &plan);
    submit(app->service, &plan);
    app->plan_waits = false;
}

bool app_undo(App *app, int direction)
{
    Scene *scene = &app->scene;
    if (app->plan_waits)
        submit_plan(app, live_submit);
    const Scene left = *scene;
    if (!history_move(&app->history, scene, direction))
        return false;
    if (scene->page == left.page) {
        scene->paused = left.paused;
        scene->exact_hidden = left.exact_hidden;
    }
    if (scene->last_identity < left.last_identity)
        scene->last_identity = left.last_identity;
    if (scene->revision != left.revision)
        submit_plan(app, live_recall);
    note_change(app);
    return true;
}

static void instruct_service(App *app)
{
    const Scene *scene = &app->scene;
    const ViewSpec *view = &scene->display.spec.view;
    const bool live_stops = app->request == REQUEST_EXPLAIN || app->request == REQUEST_SEEK;
    if (app->request == REQUEST_STOP || app->live_paused != scene->paused || live_stops)
        live_pause(app->service, scene->paused);
    app->live_paused = scene->paused;
    if (view->speed != app->live_pace.speed || app_fps(app) != app->live_pace.fps)
        live_pace(app->service, view->speed, app_fps(app));
    app->live_pace = *view;
    app->live_pace.fps = app_fps(app);
    if (app->plan_waits)
        submit_plan(app, live_submit);
    if (live_stops)
        (app->request == REQUEST_SEEK ? live_seek_switch : live_step_once)(app->service,
                                                                           scene->current);
    app->request = REQUEST_NONE;
}

static void consult_theory(App *app)
{
    const Scene *scene = &app->scene;
    TheoryRequest request = {.chain_count = scene->chain_count,
                             .warp_step = scene->warp_step,
                             .axis = scene->axis,
                             .measure = scene->measure};
    screen_compose(app);
    /* What is on show has a ramp's present value. */
    for (int i = 0; i < scene->chain_count; i++) {
        memcpy(&request.spec[i], scene_spec(scene, i), sizeof(Spec));
        memcpy(&request.spec[i].model, &app->shown[i].model, sizeof(ModelSpec));
    }
    screen_wants(&app->screen, request.wants);
    theory_request(app->theory, &request);
    app->results = theory_results(app->theory);
}

/* While the chains are paused nothing else is drawn, so the toast stays. */
static void drop_toast(App *app)
{
    if (app->scene.paused || !*app->effect)
        return;
    *app->effect = '\0';
    app->stale = true;
}

static void save_resume(App *app)
{
    Error unused; /* the way out tries again, and reports */
    app_save_resume(app, &unused);
}

static void play_warp(App *app)
{
    Scene *scene = &app->scene;
    const double end = warp_end(app->results);
    if (end > 1 && scene->warp_playing) {
        scene->warp_step = fmin(scene->warp_step * pow(end, WARP_FRAME / WARP_SWEEP), end);
        scene->warp_playing = scene->warp_step < end;
    }
}

static void (*const on_timer[TIMER_COUNT])(App *app) = {
    [TIMER_TOAST] = drop_toast,    [TIMER_RESUME] = save_resume, [TIMER_RELOAD] = lesson_reload,
    [TIMER_TURN] = lesson_play_on, [TIMER_WARP] = play_warp,
};

static void run_timers(App *app, Seconds now)
{
    for (TimerId id = 0; id < TIMER_COUNT; id++) {
        Timer *timer = &app->timer[id];
        if (timer->running && timer->timed && timer->due <= now) {
            timer->running = false;
            on_timer[id](app);
        }
    }
}

static void set_timers(App *app, Seconds now)
{
    if (app->scene.warp_playing && warp_end(app->results) > 1 && !app->timer[TIMER_WARP].running)
        timer_start(app, TIMER_WARP, WARP_FRAME);
    for (Timer *timer = app->timer; timer < app->timer + TIMER_COUNT; timer++)
        if (timer->running && !timer->timed) {
            timer->timed = true;
            timer->due = now + timer->delay;
        }
}

bool app_update(App *app, Seconds now)
{
    run_timers(app, now);
    instruct_service(app);
    app->snapshot = live_snapshot(app->service);
    if (!app->offline)
        consult_theory(app);
    set_timers(app, now);
    const bool news = app->snapshot->serial != app->snapshot_serial ||
                      app->results->serial != app->results_serial;
    return app->stale || (news && !app->blank);
}

const Screen *app_screen(App *app)
{
    if (app->offline)
        consult_theory(app);
    screen_compose(app);
    app->stale = false;
    app->snapshot_serial = app->snapshot->serial;
    app->results_serial = app->results->serial;
    return &app->screen;
}

void app_run(App *app, Steps work)
{
    instruct_service(app);
    live_run(app->service, work);
    app->snapshot = live_snapshot(app->service);
}

Steps app_usual_work(const App *app)
{
    const Scene *scene = &app->scene;
    Steps stated = 0;
    for (int i = 0; i < app->cues.claim_count; i++)
        if (app->cues.claim[i].after > stated)
            stated = app->cues.claim[i].after;
    if (stated > 0 || (scene->paused && app->request != REQUEST_SEEK))
        return stated;
    const double most = USUAL_TOTAL_WORK / scene_walkers(scene);
    return (Steps)(scene->paused ? most
                                 : fmin(USUAL_SHOWING * scene->display.spec.view.speed, most));
}

int app_descriptors(const App *app, int descriptors[APP_DESCRIPTORS])
{
    descriptors[0] = live_descriptor(app->service);
    descriptors[1] = theory_descriptor(app->theory);
    return 2;
}

Seconds app_deadline(const App *app)
{
    Seconds deadline = INFINITY;
    for (const Timer *timer = app->timer; timer < app->timer + TIMER_COUNT; timer++)
        if (timer->running)
            deadline = fmin(deadline, timer->timed ? timer->due : 0);
    return deadline;
}

void app_resize(App *app, int columns, int rows)
{
    app->columns = int_max(columns, 1);
    app->rows = int_max(rows, 1);
    app->stale = true;
}

void app_note_showing(App *app, Showing showing)
{
    app->showing = showing;
}

int app_fps(const App *app)
{
    const int wanted = app->scene.display.spec.view.fps;
    return app->showing.most_fps ? int_min(wanted, app->showing.most_fps) : wanted;
}

bool app_quitting(const App *app)
{
    return app->quitting;
}

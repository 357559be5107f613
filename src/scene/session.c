#include "metastab/scene/session.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

bool session_init(Session *session, Language language, bool offline, int threads, Error *error)
{
    session->language = language;
    session->columns = 80;
    session->rows = 24;
    Engine *engine = &session->engine;
    *engine = (Engine){.offline = offline, .plan_waits = true, .request = REQUEST_STOP};
    engine->service = live_new(offline ? OFFLINE : THREADED, threads);
    engine->theory = theory_new(offline ? OFFLINE : THREADED);
    engine->snapshot = live_snapshot(engine->service);
    engine->results = theory_results(engine->theory);
    return scene_init(&session->scene, error);
}

void session_release(Session *session)
{
    theory_free(session->engine.theory);
    live_free(session->engine.service);
    history_clear(&session->history);
    free(session->settled);
}

void session_edit(const Session *session, Edit *edit, CommandOrigin origin, void *context)
{
    *edit = (Edit){
        .scene = *session_settled_scene(session), .language = session->language, .origin = origin};
    edit->context = context;
    if (origin == FROM_USER) {
        edit->snapshot = session->engine.snapshot;
        edit->theory = session->engine.results;
        edit->showing = session->showing;
    }
}

/* A setting of another model is in no Spec, but undo must take it back too. */
static bool same_idle_values(const Setup *a, const Setup *b)
{
    if (!memcmp(&a->settings, &b->settings, sizeof a->settings))
        return true;
    EACH_SETTING (id) {
        if (settings_suit_model(&a->settings, id, a->spec.model.id) !=
            settings_suit_model(&b->settings, id, b->spec.model.id))
            return false;
        const Spec holders[] = {spec_holding(&a->spec, &a->settings, id),
                                spec_holding(&b->spec, &b->settings, id)};
        if (!setting_fits_model(id, a->spec.model.id) &&
            spec_values_differ(&holders[0], &holders[1], id))
            return false;
    }
    return true;
}

static bool same_plan(const Scene *a, const Scene *b)
{
    Plan plans[2];
    scene_plan(a, &plans[0]);
    scene_plan(b, &plans[1]);
    /* scene_plan zeroes the padding. */
    bool same = !memcmp((const char *)&plans[0], (const char *)&plans[1], sizeof(Plan));
    for (int i = 0; same && i < a->chain_count; i++)
        same = same_idle_values(&a->chain[i].setup, &b->chain[i].setup);
    return same;
}

void session_commit(Session *session, const Edit *edit, Undoing undoing)
{
    const Scene *next = &edit->scene;
    Scene *scene = &session->scene;
    const bool replanned = !same_plan(scene, next);
    const bool restarted = next->restarts != scene->restarts;
    const bool placed = next->placements != scene->placements;
    const bool undoable =
        replanned || next->page != scene->page || !slots_are_same(&scene->slots, &next->slots) ||
        memcmp(scene->display.settings.packed, next->display.settings.packed, SETTINGS_BYTES) != 0;
    if (undoable && undoing == UNDO_SEPARATELY)
        history_remember(&session->history, scene);
    const bool story_ends = scene->story && next->story && !edit->afresh &&
                            (edit->request == REQUEST_SEEK || !story_goes_on(scene, next));
    *scene = *next;
    if (story_ends)
        story_end(scene);
    if (replanned && undoing == UNDO_SEPARATELY)
        scene->revision = ++session->last_serial;
    if (restarted)
        scene->restarts = (unsigned)++session->last_serial;
    if (placed)
        scene->placements = (unsigned)++session->last_serial;
    session->engine.plan_waits |= replanned;
    if (edit->request != REQUEST_NONE)
        session->engine.request = edit->request;
    session->edited = session->stale = true;
}

/* With `recall`, the walkers return to where the scene's revision left them. */
static void engine_submit(Engine *engine, const Scene *scene, bool recall)
{
    Plan plan;
    scene_plan(scene, &plan);
    live_submit(engine->service, &plan, recall);
    engine->plan_waits = false;
}

bool session_undo(Session *session, int direction)
{
    Scene *scene = &session->scene;
    if (session->engine.plan_waits)
        engine_submit(&session->engine, scene, false);
    const Scene left = *scene;
    if (!history_move(&session->history, scene, direction))
        return false;
    if (scene->page == left.page) {
        scene->paused = left.paused;
        scene->exact_hidden = left.exact_hidden;
    }
    if (scene->last_identity < left.last_identity)
        scene->last_identity = left.last_identity;
    if (scene->revision != left.revision)
        engine_submit(&session->engine, scene, true);
    session->edited = session->stale = true;
    return true;
}

void session_try(Session *session, const Edit *edit)
{
    session_end_trial(session);
    if (session->engine.plan_waits)
        engine_submit(&session->engine, &session->scene, false);
    session->settled = allocate_copy(&session->scene, sizeof session->scene);
    const bool edited = session->edited;
    session_commit(session, edit, UNDO_WITH_LAST);
    session->edited = edited;
    /* All trials share a revision, so that they push no states out of undo's memory. */
    if (!session->trial)
        session->trial = ++session->last_serial;
    if (session->engine.plan_waits)
        session->scene.revision = session->trial;
}

void session_end_trial(Session *session)
{
    if (!session->settled)
        return;
    const bool replanned = session->scene.revision != session->settled->revision;
    session->scene = *session->settled;
    free(session->settled);
    session->settled = NULL;
    if (replanned)
        engine_submit(&session->engine, &session->scene, true);
    session->stale = true;
}

const Scene *session_settled_scene(const Session *session)
{
    return session->settled ? session->settled : &session->scene;
}

int session_fps(const Session *session)
{
    const int wanted = session->scene.display.spec.view.fps;
    return session->showing.most_fps ? int_min(wanted, session->showing.most_fps) : wanted;
}

void session_instruct(Session *session)
{
    Engine *engine = &session->engine;
    const Scene *scene = &session->scene;
    const int fps = session_fps(session);
    const double speed = scene->display.spec.view.speed;
    if (engine->request != REQUEST_NONE || engine->paused != scene->paused)
        live_pause(engine->service, engine->paused = scene->paused);
    if (engine->speed != speed || engine->fps != fps)
        live_pace(engine->service, engine->speed = speed, engine->fps = fps);
    if (engine->plan_waits)
        engine_submit(engine, scene, false);
    if (engine->request == REQUEST_SEEK)
        live_seek_switch(engine->service, scene->current);
    if (engine->request == REQUEST_EXPLAIN)
        live_step_once(engine->service, scene->current);
    engine->request = REQUEST_NONE;
}

void session_run(Session *session, Steps work)
{
    session_instruct(session);
    live_run(session->engine.service, work);
    session->engine.snapshot = live_snapshot(session->engine.service);
}

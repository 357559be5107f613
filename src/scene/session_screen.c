/* From a scene to the view model that the panels draw. */
#include "metastab/scene/session.h"

#include "metastab/base/numbers.h"

#include <string.h>

static void compose_scene(Screen *screen, Spec specs[MAX_CHAINS], const Scene *scene)
{
    screen->theme = &scene->theme;
    screen->glyphs = scene->display.spec.view.glyphs;
    screen->speed = scene->display.spec.view.speed;
    screen->chain_count = scene->chain_count;
    for (int i = 0; i < scene->chain_count; i++) {
        specs[i] = *scene_spec(scene, i);
        specs[i].view = scene->display.spec.view;
        screen->spec[i] = &specs[i];
        screen->race[i] = scene->chain[i].race;
    }
    screen->slot_count = scene->slots.count;
    memcpy(screen->slot, scene->slots.slot, sizeof screen->slot);
    screen->focus = scene->focus;
    screen->zoomed = scene->zoomed;
    screen->side_bar_hidden = scene->side_bar_hidden;
    screen->story = scene->story;
    screen->picking = scene->picking;
    screen->picked = scene->picked;
    screen->picking_level = scene_focused_panel(scene) == panel_named("ladder");
    screen->picked_level =
        int_min(scene->picked_level, scene_spec(scene, scene->current)->ladder.levels - 1);
    screen->exact_hidden = scene->exact_hidden;
    screen->warping = !scene->exact_hidden && slots_find(scene, panel_named("warp")) >= 0;
}

/* A ramp moves its setting in the service, while the scene keeps the value that it began with. */
static void follow_ramp(Spec specs[MAX_CHAINS], const Scene *scene, const Snapshot *snapshot)
{
    for (int i = 0; i < int_min(scene->chain_count, snapshot->chain_count); i++) {
        const ModelSpec *ramped = &snapshot->chain[i].chain.spec.model;
        if (snapshot->chain[i].loop.active && ramped->id == specs[i].model.id)
            specs[i].model = *ramped;
    }
}

/* Asks for the exact answers that the screen shows. */
static void engine_consult(Engine *engine, const Scene *scene, const Screen *screen)
{
    TheoryRequest request = {.chain_count = scene->chain_count,
                             .warp_step = scene->warp_step,
                             .axis = scene->axis,
                             .measure = scene->measure};
    /* What is on show has a ramp's present value. */
    for (int i = 0; i < scene->chain_count; i++) {
        memcpy(&request.spec[i], scene_spec(scene, i), sizeof(Spec));
        memcpy(&request.spec[i].model, &screen->spec[i]->model, sizeof(ModelSpec));
    }
    screen_wants(screen, request.wants);
    theory_request(engine->theory, &request);
    engine->results = theory_results(engine->theory);
}

Screen *session_compose(Session *session, bool consult)
{
    Screen *screen = &session->screen;
    Engine *engine = &session->engine;
    *screen = (Screen){.snapshot = engine->snapshot, .pictures = session->showing.pictures};
    compose_scene(screen, session->shown, &session->scene);
    follow_ramp(session->shown, &session->scene, engine->snapshot);
    screen->paused = session->scene.paused && !engine->snapshot->seeking;
    EACH_SETTING (id)
        screen->setting_keys[id] = *session->setting_keys[id] ? session->setting_keys[id] : NULL;
    if (consult)
        engine_consult(engine, &session->scene, screen);
    screen->theory = engine->results;
    return screen;
}

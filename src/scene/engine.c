#include "metastab/scene/engine.h"

#include <string.h>

void engine_init(Engine *engine, bool offline, int threads)
{
    *engine = (Engine){.offline = offline, .plan_waits = true, .request = REQUEST_STOP};
    engine->service = live_new(offline ? LIVE_OFFLINE : LIVE_THREADED, threads);
    engine->theory = theory_new(offline ? THEORY_OFFLINE : THEORY_LIVE);
    engine->snapshot = live_snapshot(engine->service);
    engine->results = theory_results(engine->theory);
}

void engine_release(Engine *engine)
{
    theory_free(engine->theory);
    live_free(engine->service);
}

void engine_submit(Engine *engine, const Scene *scene, bool recall)
{
    Plan plan;
    scene_plan(scene, &plan);
    (recall ? live_recall : live_submit)(engine->service, &plan);
    engine->plan_waits = false;
}

void engine_instruct(Engine *engine, const Scene *scene, int fps)
{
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

void engine_consult(Engine *engine, const Scene *scene, const Screen *screen)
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

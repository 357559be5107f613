/* The chains and the exact answers, at work on a scene. */
#ifndef METASTAB_SCENE_ENGINE_H
#define METASTAB_SCENE_ENGINE_H

#include "metastab/exact/theory.h"
#include "metastab/scene/command.h"

typedef struct {
    bool offline; /* no threads: the caller's does the work */
    LiveService *service;
    Theory *theory;
    const Snapshot *snapshot;
    const TheoryResults *results;

    /* What the chains have yet to be told, and what they were told last. */
    bool plan_waits;
    ChainRequest request;
    bool paused;
    double speed;
    int fps;
} Engine;

void engine_init(Engine *engine, bool offline, int threads);
void engine_release(Engine *engine);
/* With `recall`, the walkers return to where the scene's revision left them. */
void engine_submit(Engine *engine, const Scene *scene, bool recall);
/* Tells the chains whatever waits. */
void engine_instruct(Engine *engine, const Scene *scene, int fps);
/* Asks for the exact answers that the scene's screen shows. */
void engine_consult(Engine *engine, const Scene *scene, const Screen *screen);

#endif

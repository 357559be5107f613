/* What the fuzzers ask of a scene that was accepted. */
#ifndef METASTAB_TESTS_FUZZ_ROUND_TRIP_H
#define METASTAB_TESTS_FUZZ_ROUND_TRIP_H

#include "metastab/app/app.h"
#include "metastab/lesson/lesson.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void require(bool condition, const char *what, const Error *error)
{
    if (!condition) {
        fprintf(stderr, "%s: %s\n", what, error->message);
        abort();
    }
}

static inline Edit *fresh_edit(void)
{
    static Scene usual;
    static Edit edit;
    static Cues cues;
    Error error = {0};
    require(usual.chain_count || scene_init(&usual, &error), "no default scene", &error);
    cues = (Cues){0};
    edit = (Edit){.scene = usual, .language = app_language, .origin = FROM_FILE, .context = &cues};
    return &edit;
}

/* Saved, it opens again with the same chains. */
static inline void require_round_trip(const Scene *accepted, const LessonPage *page)
{
    static Scene scene;
    scene = *accepted;
    TextBuffer buffer;
    lesson_write(text_open(&buffer), &scene, page);
    char *saved = text_close(&buffer);
    Edit *edit = fresh_edit();
    Error error = {0};
    Lesson *lesson = lesson_parse("saved", saved, &error);
    require(lesson && lesson_turn(lesson, 0, edit, &error) &&
                edit->scene.chain_count == scene.chain_count,
            saved, &error);
    for (int chain = 0; chain < scene.chain_count; chain++)
        for (SettingId id = 0; id < SETTING_THEME; id++)
            require(!spec_differs(scene_spec(&scene, chain), scene_spec(&edit->scene, chain), id),
                    saved, &error);
    lesson_free(lesson);
    free(saved);
}

#endif

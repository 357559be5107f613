/* The opening screen's story: chains that are stuck, and heat that frees them. It is told for as
 * long as the scene is the one that it speaks of. */
#ifndef METASTAB_SCENE_STORY_H
#define METASTAB_SCENE_STORY_H

#include "metastab/scene/scene.h"

/* Whether the scenes differ by no more than heat, a restart, the seed and ways to look. */
bool story_goes_on(const Scene *before, const Scene *after);
/* The scene becomes the user's, with its usual panels and the side bar. */
void story_end(Scene *scene);

enum { STORY_BYTES = 400 };
/* `key` gives heat and takes it away, and may be empty. The caption's words are in `text`. */
Caption story_caption(const Scene *scene, const Snapshot *snapshot, const char *key,
                      char text[STORY_BYTES]);

#endif

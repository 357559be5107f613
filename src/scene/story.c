/* The opening screen's story, told for as long as the scene is the one that it speaks of. */
#include "metastab/scene/scene.h"

#include <stdio.h>
#include <string.h>

static bool chain_goes_on(const SceneChain *before, const SceneChain *after)
{
    bool same = before->identity == after->identity && !after->ramp.active;
    EACH_SETTING (id)
        same &= id == SETTING_SCHEME || id == SETTING_SEED ||
                !strcmp(settings_get(&before->setup.settings, id),
                        settings_get(&after->setup.settings, id));
    return same;
}

bool story_goes_on(const Scene *before, const Scene *after)
{
    const SchemeType *scheme = scene_spec(after, 0)->scheme;
    /* Walkers that have been freed are not back where they began without a restart. */
    const bool frozen = !scheme->laddered && scene_spec(before, 0)->scheme != scheme &&
                        after->restarts == before->restarts;
    bool same = after->chain_count == before->chain_count && !scheme->replicated && !frozen &&
                after->placed_chain == NOT_PLACED && !after->picking && !after->exact_hidden &&
                after->display.spec.view.speed == before->display.spec.view.speed &&
                slots_are_same(&before->slots, &after->slots);
    for (int i = 0; same && i < after->chain_count; i++)
        same = scene_spec(after, i)->scheme == scheme &&
               chain_goes_on(&before->chain[i], &after->chain[i]);
    return same;
}

void story_end(Scene *scene)
{
    scene->story = false;
    slots_refresh(scene);
}

/* Left on for long enough, a cold walker does get out. */
static bool any_has_escaped(const Snapshot *snapshot)
{
    bool any = false;
    for (const ChainSnapshot *chain = snapshot->chain;
         chain < snapshot->chain + snapshot->chain_count; chain++)
        for (int well = 0; well < chain->chain.model.well_count; well++)
            any |= !chain->chain.spec.scheme->laddered && chain->totals.well_visits[well] > 0 &&
                   well != chain->chain.model.type->basin(&chain->chain.model,
                                                          &chain->chain.model.start);
    return any;
}

Caption story_caption(const Scene *scene, const Snapshot *snapshot, const char *key,
                      char text[STORY_BYTES])
{
    const char *verb = *key ? "Press" : "Type", *what = *key ? key : ":heat";
    if (scene_spec(scene, 0)->scheme->laddered) {
        snprintf(text, STORY_BYTES,
                 "Now a walker may heat up, cross to another well while it is hot, and cool down "
                 "there. So every well fills. %s %s to start again.",
                 verb, what);
        return (Caption){.heading = "Freed by heat", .text = text};
    }
    snprintf(text, STORY_BYTES,
             "These random walkers should visit every well, or likely place. But %s stuck in the "
             "well where they began. %s %s to free them.",
             any_has_escaped(snapshot) ? "for ages they were" : "they are cold, and", verb, what);
    return (Caption){.heading = "Stuck", .text = text};
}

#include "hints.h"

static const char *next_page_word(const Lesson *lesson, const LessonPage *page)
{
    if (page + 1 == lesson->page + lesson->page_count)
        return "lessons";
    if (page[1].stage == 0)
        return "next scene";
    return page[1].role == ROLE_ANSWER ? "reveal" : page->role == ROLE_QUESTION ? "run" : "next";
}

Entries hints_choose(Hints *hints, const Keymap *keymap, KeyContext context, const Player *player,
                     const LessonPage *page)
{
    const Scene *scene = &player->session->scene;
    const bool cold = !scene_spec(scene, 0)->scheme->laddered;
    const bool ladder = context.focused == panel_named("ladder");
    const bool warp = context.focused == panel_named("warp");
    const bool scaling = context.focused == panel_named("scaling");
    const struct {
        bool apt;
        const char *text, *command, *partner;
    } all[] = {
        {page, page ? next_page_word(player->lesson, page) : "", "scene next", NULL},
        {page && scene->picking, "done", "close", NULL},
        {ladder, "pick", "level previous", "level next"},
        {ladder, "move", "level hotter", "level colder"},
        {ladder, "add", "level add", NULL},
        {ladder, "delete", "level delete", NULL},
        {ladder, "done", "edit-ladder toggle", NULL},
        {warp, "slide", "warp earlier", "warp later"},
        {warp, "play", "warp play", NULL},
        {warp, "close", "warp toggle", NULL},
        {scaling, "axis", "scaling previous", "scaling next"},
        {scaling, "close", "scaling toggle", NULL},
        {context.focused == panel_named("step"), "next step", "explain", NULL},
        {scene->story, cold ? "free them" : "start again", "heat toggle", NULL},
        {true, "help", "help", NULL},
        {page, "back", "scene previous", NULL},
        {page, "replay", "replay", NULL},
        {!page, "lessons", "lessons", NULL},
        {page && *page->notes.plain, "notes", "notes", NULL},
        {true, player->session->screen.paused ? "run" : "pause", "pause toggle", NULL},
        {true, "quit", "quit", NULL},
        {page && !scene->picking, "settings", "pick beta", NULL},
        {scene->story, "settings", "side-bar toggle", NULL},
        {!scene->story, "speed", "lower speed", "raise speed"},
        {!scene->story, "race", "copy", NULL},
        {!scene->story, "view", "view next", NULL},
        {!scene->story, "focus", "focus next", NULL},
        {!scene->story, "zoom", "zoom toggle", NULL},
        {!scene->story, "time warp", "warp toggle", NULL},
        {!scene->story, "command", "prompt", NULL},
    };
    int count = 0;
    for (int i = 0; i < LENGTH(all) && count < MAX_HINTS; i++) {
        if (!all[i].apt)
            continue;
        char *keys = hints->keys[count];
        *keys = '\0';
        keymap_append_key(keys, sizeof hints->keys[0], keymap, context, all[i].command);
        if (all[i].partner)
            keymap_append_key(keys, sizeof hints->keys[0], keymap, context, all[i].partner);
        hints->entry[count] = (Entry){keys, all[i].text};
        hints->command[count] = all[i].partner ? all[i].partner : all[i].command;
        count += *keys != '\0';
    }
    return (Entries){hints->entry, count};
}

/* From the app's state to the view model that the panels draw. */
#include "metastab/app/session.h"

#include "metastab/base/numbers.h"
#include "metastab/base/text.h"

#include <string.h>

void screen_label_settings(App *app)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        static const char *const verbs[] = {"lower", "raise", "next", "previous"};
        for (int i = 0; i < LENGTH(verbs); i++) {
            char command[BOUND_BYTES];
            snprintf(command, sizeof command, "%s %s", verbs[i], setting_table[id].name);
            /* One key is enough for a choice, which goes round. */
            if (i < 2 || !*app->setting_keys[id])
                keymap_append_key(app->setting_keys[id], sizeof app->setting_keys[id], &app->keymap,
                                  (KeyContext){0}, command);
        }
    }
}

typedef struct {
    const char *panel; /* only while it has the focus; or NULL */
    const char *text, *command, *partner;
} Hint;

static const Hint panel_hints[] = {
    {"ladder", "pick", "level previous", "level next"},
    {"ladder", "move", "level hotter", "level colder"},
    {"ladder", "add", "level add", NULL},
    {"ladder", "delete", "level delete", NULL},
    {"ladder", "done", "edit-ladder toggle", NULL},
    {"warp", "slide", "warp earlier", "warp later"},
    {"warp", "play", "warp play", NULL},
    {"warp", "close", "warp toggle", NULL},
    {"scaling", "axis", "scaling previous", "scaling next"},
    {"scaling", "close", "scaling toggle", NULL},
    {"step", "next step", "explain", NULL},
};

static const Hint free_hints[] = {
    {NULL, "speed", "lower speed", "raise speed"},
    {NULL, "race", "copy", NULL},
    {NULL, "view", "view next", NULL},
    {NULL, "focus", "focus next", NULL},
    {NULL, "zoom", "zoom toggle", NULL},
    {NULL, "time warp", "warp toggle", NULL},
    {NULL, "command", "prompt", NULL},
};

static void add_hint(App *app, Hint hint)
{
    const int index = app->screen.hints.count;
    const KeyContext context = app_key_context(app);
    if (index == MAX_HINTS || (hint.panel && strcmp(hint.panel, context.focused->name) != 0))
        return;
    char *keys = app->hint_keys[index];
    *keys = '\0';
    keymap_append_key(keys, sizeof app->hint_keys[0], &app->keymap, context, hint.command);
    if (hint.partner)
        keymap_append_key(keys, sizeof app->hint_keys[0], &app->keymap, context, hint.partner);
    app->hint[index] = (Entry){keys, hint.text};
    app->hint_command[index] = hint.partner ? hint.partner : hint.command;
    app->screen.hints.count += *keys != '\0';
}

static const char *next_page_word(const App *app, const Page *page)
{
    if (app->scene.page + 1 == app->lesson->page_count)
        return "lessons";
    if (page[1].stage == 0)
        return "next scene";
    return page[1].role == ROLE_ANSWER ? "reveal" : page->role == ROLE_QUESTION ? "run" : "next";
}

static void compose_hints(App *app, const Page *page)
{
    app->screen.hints = (Entries){app->hint, 0};
    if (page)
        add_hint(app, (Hint){NULL, next_page_word(app, page), "scene next", NULL});
    if (page && app->scene.picking)
        add_hint(app, (Hint){NULL, "done", "close", NULL});
    for (int i = 0; i < LENGTH(panel_hints); i++)
        add_hint(app, panel_hints[i]);
    if (app->scene.story)
        add_hint(app, (Hint){NULL,
                             scene_spec(&app->scene, 0)->scheme == SCHEME_SINGLE ? "free them"
                                                                                 : "start again",
                             "heat toggle", NULL});
    add_hint(app, (Hint){NULL, "help", "help", NULL});
    if (page) {
        add_hint(app, (Hint){NULL, "back", "scene previous", NULL});
        add_hint(app, (Hint){NULL, "replay", "replay", NULL});
    } else {
        add_hint(app, (Hint){NULL, "lessons", "lessons", NULL});
    }
    if (page && *page->notes)
        add_hint(app, (Hint){NULL, "notes", "notes", NULL});
    add_hint(app, (Hint){NULL, app->screen.paused ? "run" : "pause", "pause toggle", NULL});
    add_hint(app, (Hint){NULL, "quit", "quit", NULL});
    if (page && !app->scene.picking)
        add_hint(app, (Hint){NULL, "settings", "pick beta", NULL});
    if (app->scene.story)
        add_hint(app, (Hint){NULL, "settings", "side-bar toggle", NULL});
    for (int i = 0; i < LENGTH(free_hints) && !app->scene.story; i++)
        add_hint(app, free_hints[i]);
}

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
    screen->picking_level = scene->slots.slot[scene->focus].panel == panel_named("ladder");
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

static Overlay overlay_of(const App *app, const Page *page)
{
    const Dialog *dialog = &app->dialog;
    if (dialog->kind != OVERLAY_NONE)
        return (Overlay){dialog->kind, dialog->title, dialog->text,
                         (Entries){dialog->entry, dialog->count}, dialog->picked};
    if (app->notes_shown && page && *page->notes)
        return (Overlay){.kind = OVERLAY_NOTES, .title = "Speaker's notes", .text = page->notes};
    return (Overlay){0};
}

static void compose_story(App *app)
{
    char key[2 * KEY_BYTES] = "";
    keymap_append_key(key, sizeof key, &app->keymap, app_key_context(app), "heat toggle");
    app->screen.caption = story_caption(&app->scene, app->snapshot, key, app->story);
}

void screen_compose(App *app)
{
    Screen *screen = &app->screen;
    const LineEditor *prompt = &app->prompt;
    const Page *page = app_page(app);
    *screen = (Screen){.snapshot = app->snapshot, .theory = app->results, .blank = app->blank};
    compose_scene(screen, app->shown, &app->scene);
    follow_ramp(app->shown, &app->scene, app->snapshot);
    screen->pictures = app->showing.pictures;
    screen->paused = app->scene.paused && !app->snapshot->seeking;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        screen->setting_keys[id] = *app->setting_keys[id] ? app->setting_keys[id] : NULL;
    screen->overlay = overlay_of(app, page);
    if (page && app->lesson->page_count == 1 && !*page->caption)
        page = NULL;
    if (page)
        screen->caption = (Caption){app->lesson->title, page->heading, page->scene,
                                    app->lesson->scene_count, page->caption};
    if (screen->story)
        compose_story(app);
    compose_hints(app, page);
    if (*app->effect)
        screen->toast = (Entry){app->toast_key, app->effect};
    if (*app->message.message) {
        screen->message = app->message.message;
        screen->message_is_error = app->message.status != STATUS_OK;
    }
    if (prompt->open)
        screen->prompt =
            (Prompt){prompt->text, prompt->cursor,
                     (Entries){prompt->offers.entry, prompt->offers.count}, prompt->picked};
}

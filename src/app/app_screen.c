/* The words and keys around the session's screen. */
#include "app_state.h"

#include "metastab/draw/format.h"

static const char *next_page_word(const Lesson *lesson, const LessonPage *page)
{
    if (page + 1 == lesson->page + lesson->page_count)
        return "lessons";
    if (page[1].stage == 0)
        return "next scene";
    return page[1].role == ROLE_ANSWER ? "reveal" : page->role == ROLE_QUESTION ? "run" : "next";
}

/* The keys that the footer offers, the most useful first. `page` is the one on show, or NULL. */
static Entries choose_hints(App *app, const LessonPage *page)
{
    Hints *hints = &app->hints;
    const KeyContext context = app_key_context(app);
    const Scene *scene = &app->session.scene;
    const bool cold = !scene_spec(scene, 0)->scheme->laddered;
    const bool ladder = context.focused == panel_named("ladder");
    const bool warp = context.focused == panel_named("warp");
    const bool scaling = context.focused == panel_named("scaling");
    const struct {
        bool apt;
        const char *text, *command, *partner;
    } all[] = {
        {page, page ? next_page_word(app->player.lesson, page) : "", "scene next", NULL},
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
        {true, app->session.screen.paused ? "run" : "pause", "pause toggle", NULL},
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
        keymap_append_key(keys, sizeof hints->keys[0], &app->keymap, context, all[i].command);
        if (all[i].partner)
            keymap_append_key(keys, sizeof hints->keys[0], &app->keymap, context, all[i].partner);
        hints->entry[count] = (Entry){keys, all[i].text};
        hints->command[count] = all[i].partner ? all[i].partner : all[i].command;
        count += *keys != '\0';
    }
    return (Entries){hints->entry, count};
}

static Overlay overlay_of(const App *app, const LessonPage *page)
{
    const Dialog *dialog = &app->dialog;
    if (dialog->kind != OVERLAY_NONE)
        return (Overlay){dialog->kind, dialog->title, dialog->text,
                         (Entries){dialog->entry, dialog->count}, dialog->picked};
    if (app->notes_shown && page && *page->notes.plain)
        return (Overlay){
            .kind = OVERLAY_NOTES, .title = "Speaker's notes", .text = page->notes.plain};
    return (Overlay){0};
}

/* A proposal's new size is told with the acceptance rate, as that comes in. */
static const char *toast_text(App *app, const Snapshot *snapshot)
{
    const int chain = app->tuned - 1;
    if (chain < 0 || chain >= snapshot->chain_count ||
        snapshot->revision != app->session.scene.revision ||
        snapshot->chain[chain].totals.moves == 0)
        return app->effect;
    snprintf(app->tuning, sizeof app->tuning, "%s: %s accepted", app->effect,
             format_percent(totals_acceptance(&snapshot->chain[chain].totals)).text);
    return app->tuning;
}

const Screen *app_compose(App *app, bool consult)
{
    Screen *screen = session_compose(&app->session, consult);
    const LineEditor *prompt = &app->prompt;
    const Lesson *lesson = app->player.lesson;
    const LessonPage *page = player_page(&app->player);
    screen->blank = app->blank;
    screen->overlay = overlay_of(app, page);
    if (page && lesson->page_count == 1 && !*page->caption.plain)
        page = NULL;
    if (page)
        screen->caption = (Caption){lesson->title.plain, page->heading.plain, page->scene,
                                    lesson->scene_count, page->caption.plain};
    if (screen->story) {
        char key[2 * KEY_BYTES] = "";
        keymap_append_key(key, sizeof key, &app->keymap, app_key_context(app), "heat toggle");
        screen->caption = story_caption(&app->session.scene, screen->snapshot, key, app->story);
    }
    screen->hints = choose_hints(app, page);
    if (*app->effect)
        screen->toast = (Entry){app->toast_key, toast_text(app, screen->snapshot)};
    if (*app->message.message) {
        screen->message = app->message.message;
        screen->message_is_error = app->message.status != STATUS_OK;
    } else if (*app->preview.complaint.message && !prompt->offers.count) {
        screen->message = app->preview.complaint.message; /* no alarm, as the typing goes on */
    }
    if (prompt->open)
        screen->prompt =
            (Prompt){prompt->text, prompt->cursor,
                     (Entries){prompt->offers.entry, prompt->offers.count}, prompt->picked};
    return screen;
}

const Screen *app_screen(App *app)
{
    const Screen *screen = app_compose(app, app->session.engine.offline);
    app->session.stale = false;
    app->snapshot_serial = screen->snapshot->serial;
    app->results_serial = screen->theory->serial;
    return screen;
}

bool app_export(App *app, Export *export, Error *error)
{
    const Screen *screen = app_compose(app, app->session.engine.offline);
    return session_export(&app->session, *screen, export, error);
}

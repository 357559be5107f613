/* The words and keys around the session's screen. */
#include "app_state.h"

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
    screen->hints =
        hints_choose(&app->hints, &app->keymap, app_key_context(app), &app->player, page);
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

/* Keys, pasted text and typed commands. */
#include "app_state.h"

#include "metastab/expression/formula.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define TOAST_SECONDS 2.5

bool app_tell(App *app, const char *effect)
{
    snprintf(app->effect, sizeof app->effect, "%s", effect);
    app->tuned = 0;
    return true;
}

bool app_note(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->message.message, sizeof app->message.message, format, arguments);
    va_end(arguments);
    app->message.status = STATUS_OK;
    return true;
}

KeyContext app_key_context(const App *app)
{
    return (KeyContext){
        .focused = scene_focused_panel(&app->session.scene),
        .in_lesson = player_page(&app->player) && app->player.lesson->page_count > 1,
        .picking = app->session.scene.picking,
        .steered = app->keymap.steered_page == app->session.scene.page + 1,
    };
}

static void steer(App *app)
{
    app->keymap.steered_page = app->session.scene.page + 1;
}

static bool finish(App *app, Edit *edit, Error *error)
{
    if (!edit_finish(edit, error))
        return false;
    const bool dragged = app->drag.active && app->drag.edited;
    const Revision before = app->session.scene.revision;
    if (scene_focused_panel(&edit->scene) != scene_focused_panel(&app->session.scene))
        steer(app);
    session_commit(&app->session, edit, dragged ? UNDO_WITH_LAST : UNDO_SEPARATELY);
    app->drag.edited |= app->session.scene.revision != before;
    if (*edit->effect && app_tell(app, edit->effect))
        app->tuned = edit->tuned;
    return true;
}

/* A line's edits stand or fall together, up to a command that goes beyond the scene. */
bool app_command(App *app, const char *line, Error *error)
{
    Edit edit;
    Statement statement;
    preview_end(&app->preview);
    session_edit(&app->session, &edit, FROM_USER, NULL);
    while (*line) {
        if (!statement_read(&statement, &line, edit.language, FROM_USER, error))
            return false;
        if (!statement.command || !statement.command->act) {
            if (!edit_run(&edit, &statement, error))
                return false;
            if (statement.command && !strcmp(statement.command->name, "focus"))
                steer(app);
            continue;
        }
        if (!finish(app, &edit, error) || !statement.command->act(app, statement.arguments, error))
            return false;
        session_edit(&app->session, &edit, FROM_USER, NULL);
    }
    return finish(app, &edit, error);
}

bool app_obey(App *app, const char *key, const char *line)
{
    char *copy = text_copy(line); /* it may be the prompt's or a dialog's, which commands rewrite */
    snprintf(app->toast_key, sizeof app->toast_key, "%s", key);
    *app->effect = '\0';
    Error error;
    const bool obeyed = app_command(app, copy, &error);
    free(copy);
    if (!obeyed)
        app->message = error;
    if (!obeyed && !*app->first_refusal.message)
        app->first_refusal = error;
    app->timer[TIMER_TOAST] = (Timer){.running = true, .delay = TOAST_SECONDS};
    return obeyed;
}

const char *app_first_refusal(const App *app)
{
    return app->first_refusal.message;
}

void app_obey_dialog(App *app)
{
    if (app->dialog.confirmed)
        app_obey(app, "", app->dialog.command);
    app->dialog.confirmed = false;
}

bool app_dialog_key(App *app, const char *key, const char *command)
{
    const bool taken = dialog_key(&app->dialog, key, command);
    if (app->dialog.destructive && !app->dialog.confirmed)
        app_note(app, "nothing was written; only y replaces a file");
    app_obey_dialog(app);
    return taken;
}

void app_wait_to_turn(App *app)
{
    const bool plays = app->looping && player_page(&app->player);
    app->timer[TIMER_TURN] =
        (Timer){.running = plays, .delay = plays ? player_page_time(&app->player) : 0};
    app->player.turned = false;
}

bool app_wake(App *app)
{
    const bool was_blank = app->blank;
    app->blank = false;
    app->session.stale = true;
    *app->message.message = '\0';
    app_wait_to_turn(app);
    return was_blank;
}

void app_key(App *app, const char *name)
{
    const char *command = keymap_command(&app->keymap, app_key_context(app), name);
    if (!app->prompt.open && !strncmp(name, ALT_PREFIX, strlen(ALT_PREFIX)))
        return;
    app->drag.active = false;
    if (app_wake(app) && !(command && !strcmp(command, "quit")))
        return;
    if (app->prompt.open) {
        if (prompt_key(&app->prompt, name))
            app_obey(app, ":", app->prompt.text);
        if (!app->prompt.open)
            preview_end(&app->preview);
    } else if (!command && key_is_non_latin(name)) {
        app_note(app, "the keys are Latin letters: switch the keyboard to a Latin layout");
    } else if (!(app->dialog.kind != OVERLAY_NONE && app_dialog_key(app, name, command)) &&
               command) {
        app_obey(app, name, command);
    }
}

void app_paste(App *app, const char *text)
{
    app_wake(app);
    app->dialog.kind = OVERLAY_NONE;
    if (!app->prompt.open)
        prompt_open(&app->prompt, "");
    if (!prompt_paste(&app->prompt, text))
        error_refuse(&app->message, "the prompt is limited to 1 MB");
}

void app_follow_prompt(App *app)
{
    preview_follow(&app->preview, app->prompt.open ? app->prompt.text : NULL);
}

void app_run(App *app, Steps work)
{
    app_follow_prompt(app);
    session_run(&app->session, work);
}

static void press(App *app, const char *key)
{
    app_key(app, key);
    if (app->session.engine.offline)
        session_run(&app->session, 0);
}

static void type(App *app, const char *word)
{
    utf8proc_int32_t code;
    for (int length; *word; word += length) {
        length = (int)utf8proc_iterate((const utf8proc_uint8_t *)word, -1, &code);
        if (length <= 0)
            return;
        char key[KEY_BYTES];
        snprintf(key, sizeof key, "%.*s", length, word);
        press(app, key);
    }
}

static bool press_word(App *app, const char *word, Error *error)
{
    if (strncmp(word, "run:", 4) != 0) {
        char key[KEY_BYTES];
        if (key_name(key, word, &(Error){0}) && isupper((unsigned char)*word))
            press(app, key);
        else
            type(app, word);
        return true;
    }
    double work;
    if (!formula_value(word + 4, NO_SCOPE, &work, error))
        return false;
    if (work < 0 || work > 1e18)
        return error_refuse(error, "run: takes 0 to 1e18 steps");
    app_run(app, (Steps)work);
    return true;
}

bool app_press(App *app, const char *keys, Error *error)
{
    char *copy = text_copy(keys), *rest = copy;
    bool pressed = true;
    while (pressed && *rest)
        pressed = press_word(app, word_take(&rest), error);
    free(copy);
    if (app->session.engine.offline && app->prompt.open)
        app_run(app, 0);
    return pressed;
}

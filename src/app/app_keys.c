/* Keys, pasted text and typed commands. */
#include "metastab/app/session.h"

#include "metastab/base/formula.h"
#include "metastab/base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define TOAST_SECONDS 2.5

bool app_tell(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->effect, sizeof app->effect, format, arguments);
    va_end(arguments);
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

static const PanelType *focused_panel(const Scene *scene)
{
    return scene->slots.slot[scene->focus].panel;
}

KeyContext app_key_context(const App *app)
{
    return (KeyContext){
        .focused = focused_panel(&app->scene),
        .in_lesson = app_page(app) && app->lesson->page_count > 1,
        .picking = app->scene.picking,
        .steered = app->keymap.steered_page == app->scene.page + 1,
    };
}

static void steer(App *app)
{
    app->keymap.steered_page = app->scene.page + 1;
}

static void begin(App *app, Edit *edit)
{
    edit_begin(edit, &app->scene, FROM_USER);
    edit->snapshot = app->snapshot;
    edit->theory = app->results;
    edit->showing = app->showing;
}

static bool finish(App *app, Edit *edit, Error *error)
{
    if (!edit_finish(edit, error))
        return false;
    const bool dragged = app->drag.active && app->drag.edited;
    const Revision before = app->scene.revision;
    if (focused_panel(&edit->scene) != focused_panel(&app->scene))
        steer(app);
    app_commit(app, edit, dragged ? UNDO_WITH_LAST : UNDO_SEPARATELY);
    app->drag.edited |= app->scene.revision != before;
    return !*edit->effect || app_tell(app, "%s", edit->effect);
}

/* A line's edits stand or fall together, up to a command that goes beyond the scene. */
bool app_command(App *app, const char *line, Error *error)
{
    Edit edit;
    Statement statement;
    begin(app, &edit);
    while (*line) {
        if (!statement_read(&statement, &line, FROM_USER, error))
            return false;
        if (!statement.command || !statement.command->act) {
            if (!edit_run(&edit, &statement, error))
                return false;
            if (statement.command == command_named("focus"))
                steer(app);
            continue;
        }
        if (!finish(app, &edit, error) || !statement.command->act(app, statement.arguments, error))
            return false;
        begin(app, &edit);
    }
    return finish(app, &edit, error);
}

bool app_obey(App *app, const char *key, const char *line)
{
    char copy[LINE_BYTES]; /* the line may be the prompt's or a dialog's, which commands rewrite */
    snprintf(copy, sizeof copy, "%s", line);
    snprintf(app->toast_key, sizeof app->toast_key, "%s", key);
    *app->effect = '\0';
    Error error;
    const bool obeyed = app_command(app, copy, &error);
    if (!obeyed)
        app->message = error;
    if (!obeyed && !*app->first_refusal.message)
        app->first_refusal = error;
    timer_start(app, TIMER_TOAST, TOAST_SECONDS);
    return obeyed;
}

const char *app_first_refusal(const App *app)
{
    return app->first_refusal.message;
}

bool app_wake(App *app)
{
    const bool was_blank = app->blank;
    app->blank = false;
    app->stale = true;
    *app->message.message = '\0';
    lesson_wait_to_turn(app);
    return was_blank;
}

void app_key(App *app, const char *name)
{
    const Scene *scene = &app->scene;
    const char *command = keymap_command(&app->keymap, app_key_context(app), name);
    if (!app->prompt.open && !strncmp(name, ALT_PREFIX, strlen(ALT_PREFIX)))
        return;
    app->drag.active = false;
    if (app_wake(app) && !(command && !strcmp(command, "quit")))
        return;
    if (app->prompt.open) {
        if (prompt_key(&app->prompt, name, scene))
            app_obey(app, ":", app->prompt.text);
    } else if (!command && key_is_non_latin(name)) {
        app_note(app, "the keys are Latin letters: switch the keyboard to a Latin layout");
    } else if (!(app->dialog.kind != OVERLAY_NONE && dialog_key(app, name, command)) && command) {
        app_obey(app, name, command);
    }
}

void app_paste(App *app, const char *text)
{
    app_wake(app);
    app->dialog.kind = OVERLAY_NONE;
    if (!app->prompt.open)
        prompt_open(&app->prompt, "", &app->scene);
    if (!prompt_paste(&app->prompt, text, &app->scene, &app->message))
        app->prompt.open = false;
}

static void press(App *app, const char *key)
{
    app_key(app, key);
    if (app->offline)
        app_run(app, 0);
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
        if (key_name(key, word, error) && isupper((unsigned char)*word))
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
    return pressed;
}

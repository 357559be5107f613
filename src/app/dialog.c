/* The overlays that take the keys: help, the menu of lessons and questions. */
#include "metastab/app/session.h"

#include "metastab/app/lessons.h"
#include "metastab/base/text.h"

#include <string.h>

/* Any count of help pages up to 16 divides it, so the pages go round either way. */
enum { PAGE_CYCLE = 720720 };

void dialog_open(App *app, OverlayKind kind, const char *title, const char *text)
{
    Dialog *dialog = &app->dialog;
    dialog->kind = kind;
    dialog->count = dialog->picked = 0;
    dialog->destructive = false;
    text_visible(dialog->title, sizeof dialog->title, title);
    text_visible(dialog->text, sizeof dialog->text, text);
}

void dialog_add(App *app, const char *label, const char *meaning)
{
    Dialog *dialog = &app->dialog;
    const int i = dialog->count;
    if (i == MAX_ENTRIES)
        return;
    text_visible(dialog->label[i], sizeof dialog->label[i], label ? label : "");
    text_visible(dialog->meaning[i], sizeof dialog->meaning[i], meaning);
    dialog->entry[dialog->count++] = (Entry){label ? dialog->label[i] : NULL, dialog->meaning[i]};
}

bool dialog_confirm(App *app, const char *question, const char *yes, const char *command)
{
    if (app->confirmed)
        return true;
    dialog_open(app, OVERLAY_QUESTION, "", question);
    dialog_add(app, "y", yes);
    dialog_add(app, "n", "cancel");
    snprintf(app->dialog.command, sizeof app->dialog.command, "%s", command);
    return false;
}

bool dialog_confirm_loss(App *app, const char *question, const char *command)
{
    const bool confirmed = dialog_confirm(app, question, "replace", command);
    app->dialog.destructive = !confirmed;
    return confirmed;
}

void dialog_menu(App *app, const char *text, int picked)
{
    dialog_open(app, OVERLAY_MENU, "Lessons", text);
    for (int i = 0; lesson_builtin_name(i); i++) {
        Error unused;
        Lesson *lesson = lesson_built_in(i, &unused);
        dialog_add(app, text_number(i + 1).text, lesson ? lesson->title : lesson_builtin_name(i));
        lesson_free(lesson);
    }
    dialog_add(app, "", "The opening screen");
    app->dialog.picked = picked;
}

void dialog_choose(App *app, int entry)
{
    Dialog *dialog = &app->dialog;
    const OverlayKind kind = dialog->kind;
    dialog->kind = OVERLAY_NONE;
    if (kind == OVERLAY_MENU && lesson_builtin_name(entry))
        snprintf(dialog->command, sizeof dialog->command, "open %d", entry + 1);
    else if (kind == OVERLAY_MENU)
        snprintf(dialog->command, sizeof dialog->command, "home");
    else if (entry != 0)
        return;
    app->confirmed = true;
    app_obey(app, "", dialog->command);
    app->confirmed = false;
}

static bool is_among(const char *key, const char *const *keys)
{
    while (*keys && strcmp(key, *keys) != 0)
        keys++;
    return *keys;
}

#define IS_AMONG(key, ...) is_among(key, (const char *const[]){__VA_ARGS__, NULL})

static bool turn_help(Dialog *dialog, const char *key)
{
    const int direction = IS_AMONG(key, "PgDn", "Down", "Right", "Space", "Tab") -
                          IS_AMONG(key, "PgUp", "Up", "Left", "BackTab");
    dialog->picked = (dialog->picked + direction + PAGE_CYCLE) % PAGE_CYCLE;
    return direction;
}

/* A clicker's back button goes round the entries, and its forward button opens one. */
static bool steer_menu(App *app, const char *key)
{
    Dialog *dialog = &app->dialog;
    const int direction =
        IS_AMONG(key, "Down", "Tab") - IS_AMONG(key, "Up", "BackTab", "PgUp", "Left");
    const int numbered = *key >= '0' && *key <= '9' ? (*key - '0' + 9) % 10 : -1;
    dialog->picked = (dialog->picked + direction + dialog->count) % dialog->count;
    if (numbered >= 0 && lesson_builtin_name(numbered))
        dialog_choose(app, numbered);
    else if (IS_AMONG(key, "Enter", "PgDn", "Right", "Space", "F5"))
        dialog_choose(app, dialog->picked);
    else
        return direction;
    return true;
}

bool dialog_key(App *app, const char *key, const char *command)
{
    Dialog *dialog = &app->dialog;
    const char *bound = command ? command : "";
    if (dialog->kind == OVERLAY_QUESTION) {
        const bool habit = IS_AMONG(key, "Enter") || !strcmp(bound, dialog->command);
        const bool yes = IS_AMONG(key, "y", "Y") || (habit && !dialog->destructive);
        if (!yes && dialog->destructive)
            app_note(app, "nothing was written; only y replaces a file");
        dialog_choose(app, yes ? 0 : 1);
        return true;
    }
    const bool help = dialog->kind == OVERLAY_HELP;
    if (help ? turn_help(dialog, key) : steer_menu(app, key))
        return true;
    dialog->kind = OVERLAY_NONE;
    return IS_AMONG(bound, "close", help ? "help" : "lessons");
}

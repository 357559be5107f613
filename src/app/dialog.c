#include "dialog.h"

#include "metastab/lesson/lesson.h"

#include <string.h>

/* Any count of help pages up to 16 divides it, so the pages go round either way. */
enum { PAGE_CYCLE = 720720 };

void dialog_open(Dialog *dialog, OverlayKind kind, const char *title, const char *text)
{
    dialog->kind = kind;
    dialog->count = dialog->picked = 0;
    dialog->destructive = false;
    text_visible(dialog->title, sizeof dialog->title, title);
    text_visible(dialog->text, sizeof dialog->text, text);
}

void dialog_add(Dialog *dialog, const char *label, const char *meaning)
{
    const int i = dialog->count;
    if (i == MAX_ENTRIES)
        return;
    text_visible(dialog->label[i], sizeof dialog->label[i], label ? label : "");
    text_visible(dialog->meaning[i], sizeof dialog->meaning[i], meaning);
    dialog->entry[dialog->count++] = (Entry){label ? dialog->label[i] : NULL, dialog->meaning[i]};
}

bool dialog_confirm(Dialog *dialog, const char *question, const char *yes, const char *command)
{
    if (dialog->confirmed)
        return true;
    dialog_open(dialog, OVERLAY_QUESTION, "", question);
    dialog_add(dialog, "y", yes);
    dialog_add(dialog, "n", "cancel");
    snprintf(dialog->command, sizeof dialog->command, "%s", command);
    return false;
}

void dialog_menu(Dialog *dialog, const char *text, int picked)
{
    dialog_open(dialog, OVERLAY_MENU, "Lessons", text);
    for (int i = 0; lesson_builtin_name(i); i++) {
        Lesson *lesson = lesson_built_in(i, &(Error){0});
        dialog_add(dialog, text_number(i + 1).text,
                   lesson ? lesson->title.plain : lesson_builtin_name(i));
        lesson_free(lesson);
    }
    dialog_add(dialog, "", "The opening screen");
    dialog->picked = picked;
}

void dialog_choose(Dialog *dialog, int entry)
{
    const bool menu = dialog->kind == OVERLAY_MENU;
    dialog->kind = OVERLAY_NONE;
    dialog->confirmed = menu || entry == 0;
    if (menu)
        snprintf(dialog->command, sizeof dialog->command,
                 lesson_builtin_name(entry) ? "open %d" : "home", entry + 1);
}

static bool turn_help(Dialog *dialog, const char *key)
{
    const int direction = KEY_IS(key, "PgDn", "Down", "Right", "Space", "Tab") -
                          KEY_IS(key, "PgUp", "Up", "Left", "BackTab");
    dialog->picked = (dialog->picked + direction + PAGE_CYCLE) % PAGE_CYCLE;
    return direction;
}

/* A clicker's back button goes round the entries, and its forward button opens one. */
static bool steer_menu(Dialog *dialog, const char *key)
{
    const int direction = KEY_IS(key, "Down", "Tab") - KEY_IS(key, "Up", "BackTab", "PgUp", "Left");
    const int numbered = *key >= '0' && *key <= '9' ? (*key - '0' + 9) % 10 : -1;
    dialog->picked = (dialog->picked + direction + dialog->count) % dialog->count;
    if (numbered >= 0 && lesson_builtin_name(numbered))
        dialog_choose(dialog, numbered);
    else if (KEY_IS(key, "Enter", "PgDn", "Right", "Space", "F5"))
        dialog_choose(dialog, dialog->picked);
    else
        return direction;
    return true;
}

bool dialog_key(Dialog *dialog, const char *key, const char *command)
{
    const char *bound = command ? command : "";
    if (dialog->kind == OVERLAY_QUESTION) {
        const bool habit = KEY_IS(key, "Enter") || !strcmp(bound, dialog->command);
        const bool yes = KEY_IS(key, "y", "Y") || (habit && !dialog->destructive);
        dialog_choose(dialog, yes ? 0 : 1);
        return true;
    }
    const bool help = dialog->kind == OVERLAY_HELP;
    if (help ? turn_help(dialog, key) : steer_menu(dialog, key))
        return true;
    dialog->kind = OVERLAY_NONE;
    return KEY_IS(bound, "close", help ? "help" : "lessons");
}

/* Undo, help, the prompt and the way out. */
#include "metastab/app/session.h"

#include "metastab/base/text.h"

#include <string.h>

static bool undo(App *app, char *arguments, Error *error)
{
    return words_end(arguments, error) &&
           app_tell(app, app_undo(app, -1) ? "undo" : "nothing to undo");
}

static bool redo(App *app, char *arguments, Error *error)
{
    return words_end(arguments, error) &&
           app_tell(app, app_undo(app, +1) ? "redo" : "nothing to redo");
}

static void list_keys(App *app)
{
    KeyHelp topics[MAX_KEY_TOPICS];
    const int count = keymap_topics(&app->keymap, topics);
    const char *group = "";
    for (const KeyHelp *topic = topics; topic < topics + count; topic++) {
        if (!*topic->keys)
            continue;
        if (strcmp(group, topic->group) != 0)
            dialog_add(app, NULL, topic->group);
        group = topic->group;
        dialog_add(app, topic->keys, topic->help);
    }
}

static void list_commands(App *app)
{
    for (int i = 0; command_at(i); i++)
        dialog_add(app, command_at(i)->name, command_at(i)->help);
}

static void list_settings(App *app)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        dialog_add(app, setting_table[id].name, setting_table[id].help);
}

static void list_panels(App *app)
{
    for (int i = 0; i < panel_type_count; i++)
        dialog_add(app, panel_types[i]->name, panel_types[i]->help);
}

static bool help(App *app, char *arguments, Error *error)
{
    static const char *const topics[] = {"keys", "commands", "settings", "panels"};
    static const char *const titles[] = {"Help", "Commands", "Settings", "Panels"};
    static void (*const lists[])(App *) = {list_keys, list_commands, list_settings, list_panels};
    const Command *command = command_named(arguments);
    const int id = setting_find(arguments, error);
    const int topic =
        *arguments ? text_choose(arguments, topics, LENGTH(topics), "topic", error) : 0;
    if (topic < 0 && command)
        return app_note(app, "%s %s: %s", command->name, command->arguments, command->help);
    if (topic < 0)
        return id >= 0 && app_note(app, "%s: %s", setting_table[id].name, setting_table[id].help);
    dialog_open(app, OVERLAY_HELP, titles[topic],
                topic ? "" : "More: :help commands, :help settings, :help panels");
    lists[topic](app);
    return true;
}

static bool prompt(App *app, char *arguments, Error *error)
{
    (void)error;
    char text[BOUND_BYTES];
    snprintf(text, sizeof text, "%s%s", arguments, *arguments ? " " : "");
    prompt_open(&app->prompt, text, &app->scene);
    return true;
}

/* One thing at a time, the innermost first. */
static bool close_one(App *app, char *arguments, Error *error)
{
    const Scene *scene = &app->scene;
    const bool added = scene->slots.usual_count > 0 && scene->focus >= scene->slots.usual_count;
    if (!words_end(arguments, error))
        return false;
    if (app->notes_shown) {
        app->notes_shown = false;
        return true;
    }
    if (scene->picking || scene->zoomed)
        return app_command(app, scene->picking ? "pick none" : "zoom off", error);
    const bool closed = !added || app_command(app, "hide", error);
    app->keymap.steered_page = NOT_STEERED;
    return closed;
}

static bool quit(App *app, char *arguments, Error *error)
{
    if (!words_end(arguments, error))
        return false;
    app->quitting = !app_page(app) || dialog_confirm(app, "Quit the lesson?", "quit", "quit");
    return true;
}

const Command session_commands[] = {
    {"undo", "", "go back one change, with the walkers as they were", .act = undo},
    {"redo", "", "make it again", .act = redo},
    {"help", "[keys|commands|settings|panels|SETTING]", "list them, or explain one", .act = help},
    {"prompt", "[TEXT]", "open the prompt, perhaps with a command begun", .act = prompt},
    {"close", "", "close the notes, the zoom or an added panel", .act = close_one},
    {"quit", "", "quit; inside a lesson it asks first", .act = quit},
    {0},
};

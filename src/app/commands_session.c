/* Undo, help, the prompt and the way out. */
#include "app_state.h"

#include <string.h>

static bool undo(App *app, char *arguments, Error *error)
{
    return words_end(arguments, error) &&
           app_tell(app, session_undo(&app->session, -1) ? "undo" : "nothing to undo");
}

static bool redo(App *app, char *arguments, Error *error)
{
    return words_end(arguments, error) &&
           app_tell(app, session_undo(&app->session, +1) ? "redo" : "nothing to redo");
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
            dialog_add(&app->dialog, NULL, topic->group);
        group = topic->group;
        dialog_add(&app->dialog, topic->keys, topic->help);
    }
}

static bool help(App *app, char *arguments, Error *error)
{
    enum { KEYS, COMMANDS, SETTINGS, PANELS };
    static const char *const topics[] = {"keys", "commands", "settings", "panels"};
    static const char *const titles[] = {"Help", "Commands", "Settings", "Panels"};
    const Command *command = command_named(app->session.language, arguments);
    const int id = setting_find(arguments, &(Error){0});
    const int topic =
        *arguments ? text_choose(arguments, topics, LENGTH(topics), "topic", error) : KEYS;
    if (topic < 0 && command)
        return app_note(app, "%s %s: %s", command->name, command->arguments, command->help);
    if (topic < 0)
        return id >= 0 && app_note(app, "%s: %s", setting_row(id)->name, setting_row(id)->help);
    dialog_open(&app->dialog, OVERLAY_HELP, titles[topic],
                topic != KEYS ? "" : "More: :help commands, :help settings, :help panels");
    if (topic == KEYS)
        list_keys(app);
    for (int i = 0; topic == COMMANDS && (command = command_at(app->session.language, i)); i++)
        dialog_add(&app->dialog, command->name, command->help);
    EACH_SETTING (each)
        if (topic == SETTINGS)
            dialog_add(&app->dialog, setting_row(each)->name, setting_row(each)->help);
    for (int i = 0; topic == PANELS && i < panel_type_count; i++)
        dialog_add(&app->dialog, panel_types[i]->name, panel_types[i]->help);
    return true;
}

static bool prompt(App *app, char *arguments, Error *error)
{
    (void)error;
    char text[BOUND_BYTES];
    snprintf(text, sizeof text, "%s%s", arguments, *arguments ? " " : "");
    prompt_open(&app->prompt, text);
    return true;
}

/* One thing at a time, the innermost first. */
static bool close_one(App *app, char *arguments, Error *error)
{
    const Scene *scene = &app->session.scene;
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
    app->quitting = !player_page(&app->player) ||
                    dialog_confirm(&app->dialog, "Quit the lesson?", "quit", "quit");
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

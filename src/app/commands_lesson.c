/* The presenter's commands. */
#include "app_state.h"

#include <stdlib.h>

static bool open_menu(App *app, const char *news, int picked)
{
    char text[ENTRY_BYTES];
    snprintf(text, sizeof text, "%s↑ ↓ ← or PgUp choose; Enter, → or PgDn opens.", news);
    dialog_menu(&app->dialog, text, picked);
    return true;
}

static bool lessons(App *app, char *arguments, Error *error)
{
    const Lesson *lesson = app->player.lesson;
    const int picked = lesson && lesson->built_in != NOT_BUILT_IN ? lesson->built_in : 0;
    return words_end(arguments, error) && open_menu(app, "", picked);
}

static bool open_lesson(App *app, char *arguments, Error *error)
{
    if (!*arguments)
        return lessons(app, arguments, error);
    app->keymap.steered_page = NOT_STEERED;
    return player_open(&app->player, path_typed(arguments).text, NULL, error);
}

static bool home(App *app, char *arguments, Error *error)
{
    if (!words_end(arguments, error) || !app_restore(app, app->opening, error))
        return false;
    free(app->as_opened.commands);
    app->as_opened = (KeptScene){text_copy(app->opening.commands), app->opening.story};
    return true;
}

static bool scene(App *app, char *arguments, Error *error)
{
    const int direction = word_direction(arguments), page = app->session.scene.page + direction;
    app->keymap.steered_page = NOT_STEERED;
    if (!direction)
        return player_go_to_scene(&app->player, arguments, error);
    if (page < 0)
        return app_tell(app, player_page(&app->player) ? "this is the first scene"
                                                       : "no lesson is open");
    const Lesson *lesson = player_lesson(&app->player);
    if (!lesson || page == lesson->page_count)
        return open_menu(app, player_page(&app->player) ? "That was the last scene. " : "",
                         lesson ? lesson->built_in + 1 : 0);
    return player_go(&app->player, page, error);
}

static bool replay(App *app, char *arguments, Error *error)
{
    app->keymap.steered_page = NOT_STEERED;
    return words_end(arguments, error) &&
           (player_lesson(&app->player) ? player_go(&app->player, app->session.scene.page, error)
                                        : app_restore(app, app->as_opened, error)) &&
           app_tell(app, "the scene as it was written");
}

static bool notes(App *app, char *arguments, Error *error)
{
    const LessonPage *page = player_page(&app->player);
    if (!words_end(arguments, error))
        return false;
    app->notes_shown = page && !app->notes_shown;
    return (page && (*page->notes.plain || !app->notes_shown)) || app_tell(app, "no notes here");
}

static bool blank(App *app, char *arguments, Error *error)
{
    return app->blank = words_end(arguments, error);
}

static bool loop(App *app, char *arguments, Error *error)
{
    if (!player_page(&app->player))
        return error_refuse(error, "no lesson is open to play");
    if (!word_switch(arguments, &app->looping, error))
        return false;
    app_wait_to_turn(app);
    return app_tell(app, app->looping ? "the lesson plays by itself" : "the lesson waits for you");
}

const Command lesson_commands[] = {
    {"lessons", "", "choose a lesson from the menu", .act = lessons},
    {"open", "LESSON|FILE", "open a lesson or a saved scene", .act = open_lesson, .verbatim = true},
    {"home", "", "return to the opening screen", .act = home},
    {"scene", "next|previous|NUMBER", "turn the page, or go to a scene; 2.3 is its third page",
     .act = scene},
    {"replay", "", "set the scene up again as it was written", .act = replay},
    {"notes", "", "show or hide the speaker's notes", .act = notes},
    {"blank", "", "blank the screen until the next key", .act = blank},
    {"loop", "[on|off|toggle]", "let the lesson play by itself, over and over", .act = loop},
    {0},
};

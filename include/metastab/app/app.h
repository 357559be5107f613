/* The visualizer without a terminal: events go in, and a screen comes out.
 *
 * A front end loops: wait on app_descriptors until app_deadline, feed every event that has
 * arrived, call app_update, and draw app_screen if that asks for it. Events only edit the scene;
 * app_update hands the last edit to the chains, so a held key builds no backlog. */
#ifndef METASTAB_APP_APP_H
#define METASTAB_APP_APP_H

#include "metastab/core/settings.h"
#include "metastab/draw/grid.h"

typedef struct App App;
struct Command;
struct Export;
struct Player;
struct Screen;

typedef struct {
    const char *source;       /* a lesson's name or a file; NULL for the opening scene */
    const Settings *settings; /* from the command line, or NULL */
    const char *scene;        /* "2", or "2.3" for its third page; NULL for the first */
    bool resume;              /* reopen what app_save_resume stored */
    bool loop;                /* the lesson plays by itself, for ever */
    bool offline;             /* no threads or clock: app_run does the work */
    int threads;
} AppOptions;

/* NULL on an error. */
App *app_new(const AppOptions *options, Error *error);
void app_free(App *app);

/* A key is one printable UTF-8 character, or Space Tab BackTab Enter Esc Backspace Delete Up Down
 * Left Right Home End PgUp PgDn, F1 to F12, or C-a to C-z. Other names do nothing. With Alt, any of
 * them follows this prefix; only the prompt has a use for those. */
#define ALT_PREFIX "M-"
void app_key(App *app, const char *name);
/* Pasted text goes to the prompt, and is never taken as keys. */
void app_paste(App *app, const char *text);

typedef enum {
    MOUSE_PRESS,
    MOUSE_DRAG,
    MOUSE_RELEASE,
    MOUSE_WHEEL_UP,
    MOUSE_WHEEL_DOWN
} MouseAction;
typedef struct {
    MouseAction action; /* presses are of the left button */
    int column, row;    /* from 0, at the top left */
} MouseEvent;
void app_mouse(App *app, MouseEvent event);

void app_resize(App *app, int columns, int rows);
void app_note_showing(App *app, Showing showing);

/* The descriptors to poll for reading; returns how many. app_update drains them. */
enum { APP_DESCRIPTORS = 8 };
int app_descriptors(const App *app, int descriptors[APP_DESCRIPTORS]);
/* When app_update is next due without an event, on clock_now's scale; infinite for never. */
Seconds app_deadline(const App *app);
/* Submits edits, takes in new results and runs timers. True if the screen has changed since the
 * last app_screen. */
bool app_update(App *app, Seconds now);
/* What to draw (panel/screen.h), with its theme and glyphs. Valid until the next call on `app`. */
const struct Screen *app_screen(App *app);
/* The most frames a second that the user wants and the front end shows. */
int app_fps(const App *app);

bool app_quitting(const App *app);
/* Stores the scene for --resume; call it on every way out. It is also stored soon after each edit.
 * A scene that nobody has changed leaves a stored one alone. */
bool app_save_resume(App *app, Error *error);

/* Runs one line of the command language, as the prompt would. */
bool app_command(App *app, const char *line, Error *error);
/* Presses keys, named with spaces between; any other word is typed, but run:STEPS lets an offline
 * app work. */
bool app_press(App *app, const char *keys, Error *error);
/* Why the first key that was refused was; or "". */
const char *app_first_refusal(const App *app);
/* Offline: submits edits and does `work` on each walker. app_screen then waits for the exact
 * answers on show. */
void app_run(App *app, Steps work);
/* The lesson being played, and through it the session (lesson/player.h). */
struct Player *app_player(App *app);
/* Writes the screen at the size of the last app_resize (scene/session.h). */
bool app_export(App *app, struct Export *export, Error *error);

/* Every command (scene/command.h). */
extern const struct Command *const app_language[];

typedef struct {
    char keys[32];  /* "b B" */
    char help[80];  /* "lower, raise β" */
    char group[24]; /* "Model" */
} KeyHelp;
/* For the manual. False past the last index. */
bool app_default_key_help(int index, KeyHelp *help);

#endif

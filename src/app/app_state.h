/* An app's parts, for the files that join them. */
#ifndef METASTAB_APP_APP_STATE_H
#define METASTAB_APP_APP_STATE_H

#include "metastab/lesson/player.h"

#include "dialog.h"
#include "preview.h"
#include "prompt.h"

/* Events have no clock: a timer that one starts takes its time from the next app_update. */
enum { TIMER_TOAST, TIMER_RESUME, TIMER_RELOAD, TIMER_TURN, TIMER_WARP, TIMER_COUNT };
typedef struct {
    bool running, timed;
    Seconds delay, due;
} Timer;

typedef struct {
    bool active, edited;
    Hit hit;
    int column, row; /* where it last took effect */
} Drag;

enum { MAX_HINTS = 12 };
typedef struct {
    Entry entry[MAX_HINTS];
    char keys[MAX_HINTS][2 * KEY_BYTES];
    const char *command[MAX_HINTS]; /* for a click */
} Hints;

/* A scene to come back to. */
typedef struct {
    char *commands;
    bool story;
} KeptScene;

struct App {
    Session session;
    Player player;
    Keymap keymap;
    LineEditor prompt;
    Preview preview;
    Dialog dialog;
    Hints hints;
    Drag drag;
    Timer timer[TIMER_COUNT];
    bool quitting, looping, notes_shown, blank;

    KeptScene opening, as_opened; /* the opening scene, and the one to replay */
    bool stored;                  /* the scene for --resume is this session's */
    Digest untouched;             /* of the scene as it would be if nobody had changed it */

    char toast_key[KEY_BYTES], effect[EFFECT_BYTES], story[STORY_BYTES];
    int tuned; /* as in the Edit that the effect came from */
    char tuning[2 * EFFECT_BYTES];
    /* Shown until the next key; a note where its status is STATUS_OK. Copy a refusal here, and
     * never lend it to a call: one that succeeds may leave in its Error what it tried first. */
    Error message;
    Error first_refusal;
    Count snapshot_serial, results_serial; /* on the last screen */
};

extern const Command lesson_commands[], session_commands[], file_commands[], key_commands[];

KeyContext app_key_context(const App *app);
/* As app_command, for a key or the mouse: the effect or the refusal goes on the screen. */
bool app_obey(App *app, const char *key, const char *line);
/* Runs the dialog's command, if it has had its yes. */
void app_obey_dialog(App *app);
/* As dialog_key, and then obeys. */
bool app_dialog_key(App *app, const char *key, const char *command);
/* Comes first for every event. True if the event is spent on ending a blank screen. */
bool app_wake(App *app);
void app_wait_to_turn(App *app);
void app_follow_prompt(App *app);
/* The effect of a key, and a line that stays until the next. They return true, to end a command. */
bool app_tell(App *app, const char *effect);
bool app_note(App *app, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The session's screen, with the words and keys around it. */
const Screen *app_compose(App *app, bool consult);

/* The config, and then the first scene. */
bool app_open(App *app, const AppOptions *options, Error *error);
/* Sets up a scene from commands that scene_write gave, and keeps the look of the present one. */
bool app_restore(App *app, KeptScene kept, Error *error);

bool resume_open(App *app, Error *error);
Digest resume_digest(const Player *player);

#endif

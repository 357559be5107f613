/* What the parts of the app share. */
#ifndef METASTAB_APP_SESSION_H
#define METASTAB_APP_SESSION_H

#include "metastab/exact/theory.h"

#include "metastab/app/prompt.h"
#include "metastab/lesson/lesson.h"
#include "metastab/scene/history.h"
#include "metastab/scene/story.h"

/* Events have no clock: a timer that one starts takes its time from the next app_update. */
typedef enum {
    TIMER_TOAST,
    TIMER_RESUME,
    TIMER_RELOAD,
    TIMER_TURN,
    TIMER_WARP,
    TIMER_COUNT
} TimerId;
typedef struct {
    bool running, timed;
    Seconds delay, due;
} Timer;

enum { MAX_ENTRIES = MAX_KEY_TOPICS + 16, MAX_HINTS = 12, ENTRY_BYTES = 200 };

/* An overlay that takes the keys. */
typedef struct {
    OverlayKind kind;
    char title[32], text[2 * ENTRY_BYTES];
    int count, picked;
    Entry entry[MAX_ENTRIES];
    char label[MAX_ENTRIES][48], meaning[MAX_ENTRIES][ENTRY_BYTES];
    char command[LINE_BYTES]; /* a question's, to run on a yes */
    bool destructive;         /* the yes cannot be undone, so it takes y and no other key */
} Dialog;

typedef struct {
    bool active, edited;
    Hit hit;
    int column, row; /* where it last took effect */
} Drag;

/* Enough to see that a file has been written. */
typedef struct {
    uint64_t inode, size, seconds, nanoseconds;
} Stamp;

/* Enough to see that a scene has been changed. */
typedef uint64_t Digest;

/* A scene to come back to. */
typedef struct {
    char *commands;
    bool story;
} KeptScene;

struct App {
    bool offline, quitting, stale;
    int columns, rows;
    Showing showing;
    Scene scene;
    History history;
    Keymap keymap;
    Count last_serial; /* makes revisions and the plan's counters unique, undo or not */
    Timer timer[TIMER_COUNT];

    LiveService *service;
    Theory *theory;
    const Snapshot *snapshot;
    const TheoryResults *results;
    Count snapshot_serial, results_serial;
    bool plan_waits, live_paused;
    ViewSpec live_pace;
    Request request;

    Lesson *lesson; /* the last one opened, which undo may return to; or NULL */
    Cues cues;
    Stamp stamp;
    bool looping, notes_shown, blank;
    bool stored;                  /* the scene for --resume is this session's */
    KeptScene opening, as_opened; /* the opening scene, and the one to replay */
    Digest untouched;             /* of the scene as it would be if nobody had changed it */

    LineEditor prompt;
    Dialog dialog;
    bool confirmed; /* the command that runs has had its yes */
    Drag drag;
    char toast_key[KEY_BYTES], effect[EFFECT_BYTES];
    Error message; /* shown until the next key; a note where its status is STATUS_OK */
    Error first_refusal;

    Screen screen;
    Spec shown[MAX_CHAINS]; /* with the display's settings, which the chains never see */
    char setting_keys[SETTING_COUNT][2 * KEY_BYTES];
    char story[STORY_BYTES];
    Entry hint[MAX_HINTS];
    char hint_keys[MAX_HINTS][2 * KEY_BYTES];
    const char *hint_command[MAX_HINTS];
};

void timer_start(App *app, TimerId id, Seconds delay);

typedef enum { UNDO_SEPARATELY, UNDO_WITH_LAST } Undoing;
/* Makes a finished edit's scene the present one. */
void app_commit(App *app, const Edit *edit, Undoing undoing);
bool app_undo(App *app, int direction);
/* As app_command, for a key or the mouse: the effect or the refusal goes on the screen. */
bool app_obey(App *app, const char *key, const char *line);
/* Comes first for every event. True if the event is spent on ending a blank screen. */
bool app_wake(App *app);
/* The effect of a key, and a line that stays until the next. They return true, to end a command. */
bool app_tell(App *app, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool app_note(App *app, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The config, and then the first scene. */
bool app_open(App *app, const AppOptions *options, Error *error);
/* Sets up a scene from commands that scene_write gave, and keeps the look of the present one. */
bool app_restore(App *app, KeptScene kept, Error *error);
/* The present scene's commands; free them. */
char *app_scene_text(const App *app);

bool resume_open(App *app, Error *error);
Digest resume_digest(const App *app);

/* Takes the lesson, which may be NULL. The scene stays, but at no page, as do those for undo. */
void lesson_adopt(App *app, Lesson *lesson);
bool lesson_open(App *app, const char *source, const Settings *overrides, Error *error);
bool lesson_go(App *app, int page, Error *error);
/* SCENE or SCENE.PAGE, from 1. */
bool lesson_go_to_scene(App *app, const char *place, Error *error);
void lesson_reload(App *app);
void lesson_play_on(App *app);
void lesson_wait_to_turn(App *app);
/* NULL outside a lesson. A file of bare commands is a lesson, but has no page to show. */
const Lesson *app_lesson(const App *app);
const Page *app_page(const App *app);

void dialog_open(App *app, OverlayKind kind, const char *title, const char *text);
void dialog_add(App *app, const char *label, const char *meaning);
/* True if the running command may go ahead; otherwise it runs again after a yes. */
bool dialog_confirm(App *app, const char *question, const char *yes, const char *command);
/* The same, before a file is replaced. */
bool dialog_confirm_loss(App *app, const char *question, const char *command);
void dialog_menu(App *app, const char *text, int picked);
void dialog_choose(App *app, int entry);
/* False for a key that closed the dialog and should still act. */
bool dialog_key(App *app, const char *key, const char *command);

/* Fills app->screen from the rest. */
void screen_compose(App *app);
void screen_label_settings(App *app);
/* The screen as text. */
void app_print(FILE *out, const App *app, const Screen *screen);
/* `comments` are whole lines for its description, or "". */
bool app_write_figure(const App *app, Screen *screen, const char *path, const char *comments,
                      Error *error);

#endif

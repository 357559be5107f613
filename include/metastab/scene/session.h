/* A scene at work: its history, its engine and its picture. */
#ifndef METASTAB_SCENE_SESSION_H
#define METASTAB_SCENE_SESSION_H

#include "metastab/exact/theory.h"
#include "metastab/scene/command.h"

enum { UNDO_DEPTH = 100 };

/* The last `past` scenes before the present one, and then those that were undone. */
typedef struct {
    int count, past;
    Scene *scene[UNDO_DEPTH];
} History;

/* Forgets what was undone and, when full, the oldest. */
void history_remember(History *history, const Scene *scene);
/* Exchanges the present scene for the one before (-1) or after (+1), if there is one. */
bool history_move(History *history, Scene *present, int direction);
void history_forget_pages(History *history);
void history_clear(History *history);

/* The chains and the exact answers, at work on the scene. */
typedef struct {
    bool offline; /* no threads: the caller's does the work */
    LiveService *service;
    Theory *theory;
    const Snapshot *snapshot;
    const TheoryResults *results;

    /* What the chains have yet to be told, and what they were told last. */
    bool plan_waits;
    ChainRequest request;
    bool paused;
    double speed;
    int fps;
} Engine;

typedef struct {
    Language language;
    Scene scene;
    Scene *settled; /* while `scene` is only on trial, the one to go back to; otherwise NULL */
    Revision trial;
    History history;
    Engine engine;
    Count last_serial; /* makes revisions and the plan's counters unique, undo or not */
    bool edited;       /* by a commit or an undo, since its owner cleared this */
    bool stale;        /* likewise, the screen may look different */

    int columns, rows;
    Showing showing;
    char setting_keys[MAX_SETTINGS][24];
    Spec shown[MAX_CHAINS]; /* with the display's settings, which the chains never see */
    Screen screen;
} Session;

/* The session must be zeroed. Release it even after an error. */
bool session_init(Session *session, Language language, bool offline, int threads, Error *error);
void session_release(Session *session);

void session_edit(const Session *session, Edit *edit, CommandOrigin origin, void *context);
typedef enum { UNDO_SEPARATELY, UNDO_WITH_LAST } Undoing;
/* Makes a finished edit's scene the present one. */
void session_commit(Session *session, const Edit *edit, Undoing undoing);
bool session_undo(Session *session, int direction);
/* Shows an edit of the settled scene on trial, outside the history. The trial must end before
 * anything else is committed or undone; the walkers then return to where they were. */
void session_try(Session *session, const Edit *edit);
void session_end_trial(Session *session);
const Scene *session_settled_scene(const Session *session);

/* The most frames a second that the user wants and the front end shows. */
int session_fps(const Session *session);
/* Tells the chains whatever waits. */
void session_instruct(Session *session);
/* Offline: submits edits and does `work` on each walker. */
void session_run(Session *session, Steps work);

/* Fills the screen with what the scene and the engine have to show. With `consult` it asks for
 * the exact answers there, and offline waits for them. */
Screen *session_compose(Session *session, bool consult);

typedef enum { EXPORT_TEXT, EXPORT_CSV, EXPORT_FIGURE } ExportFormat;
typedef struct Export {
    const char *path; /* NULL for standard output */
    ExportFormat format;
    bool panel;        /* the focused panel alone */
    char omitted[480]; /* session_export says here what it had to leave out */
} Export;
/* Takes the format from the path's ending, and checks that the file can be written. */
bool export_choose_format(Export *export, Error *error);
/* These three write a screen at the session's size. */
bool session_export(const Session *session, Screen screen, Export *export, Error *error);
void session_print(FILE *out, const Session *session, const Screen *screen);
/* `comments` are whole lines for its description, or "". */
bool session_write_figure(const Session *session, Screen *screen, const char *path,
                          const char *comments, Error *error);

#endif

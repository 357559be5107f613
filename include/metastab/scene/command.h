/* The one command language, of keys, the mouse, the prompt, lessons and the config.
 *
 * Commands work on an Edit, which holds a copy of the scene, so a refusal changes nothing. */
#ifndef METASTAB_SCENE_COMMAND_H
#define METASTAB_SCENE_COMMAND_H

#include "metastab/app/app.h"

#include "metastab/app/keymap.h"
#include "metastab/base/script.h"
#include "metastab/lesson/claim.h"
#include "metastab/scene/scene.h"

typedef enum { FROM_USER = 1, FROM_FILE = 2, FROM_CONFIG = 4, FROM_ANYWHERE = 7 } Origin;

typedef enum { REQUEST_NONE, REQUEST_EXPLAIN, REQUEST_SEEK, REQUEST_STOP } Request;
typedef enum { ROLE_PLAIN, ROLE_QUESTION, ROLE_ANSWER } Role;

enum { MAX_CLAIMS = 16, EFFECT_BYTES = 160 };

/* What a page of a lesson says besides its scene. */
typedef struct {
    Role role;
    int claim_count;
    Claim claim[MAX_CLAIMS];
} Cues;

typedef struct {
    Scene scene;
    Origin origin;
    Keymap *keymap;              /* for the config */
    const Snapshot *snapshot;    /* of the scene before the edit; NULL for a file */
    const TheoryResults *theory; /* likewise */
    Showing showing;

    bool afresh;     /* the scene was set up again, and not changed */
    Request request; /* to the chains, once the scene is theirs */
    Cues cues;
    char effect[EFFECT_BYTES]; /* what to tell the audience */

    /* Settings wait here until another command or the end, so that their order does not matter. */
    Changes waiting;
    int waiting_line[SETTING_COUNT];
    int line; /* the one that is running, or after a refusal the one at fault */
} Edit;

/* In `arguments`, a word in capitals stands for a value, and the prompt completes from the rest.
 * A command has `edit`, or else `act`, which goes beyond the scene and is the user's alone. */
typedef struct {
    const char *name, *arguments, *help;
    bool (*edit)(Edit *edit, char *arguments, Error *error);
    bool (*act)(App *app, char *arguments, Error *error);
    Origin only;   /* 0 for anywhere */
    bool verbatim; /* it takes the rest of the line as it was typed */
} Command;

/* Each table ends with a null name. */
extern const Command setting_commands[], chain_commands[], panel_commands[], ladder_commands[],
    theory_commands[], script_commands[], session_commands[], lesson_commands[], file_commands[];

/* NULL past the last. */
const Command *command_at(int index);
const Command *command_named(const char *name);

typedef struct {
    const Command *command; /* NULL for an empty statement */
    char arguments[LINE_BYTES + 8];
} Statement;

/* Reads up to the next semicolon, and moves *line past it. */
bool statement_read(Statement *statement, const char **line, Origin origin, Error *error);

void edit_begin(Edit *edit, const Scene *scene, Origin origin);
bool edit_run(Edit *edit, Statement *statement, Error *error);
/* Applies the settings that wait. */
bool edit_settle(Edit *edit, Error *error);
/* Leaves the scene ready to run. */
bool edit_finish(Edit *edit, Error *error);
/* Runs and finishes. */
bool edit_script(Edit *edit, const char *file, int first_line, const char *text, Error *error);
/* Returns true, to end a command. */
bool edit_tell(Edit *edit, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The chain that a key for the setting acts on; or -1, with what it would take in the error. On
 * the opening screen, a setting of the ladder lets the first chain temper. */
int edit_chain_for(Edit *edit, SettingId id, Error *error);
/* A formula that may name the focused chain's betac and betas. */
bool edit_number(const Edit *edit, const char *text, double *value, Error *error);
/* The last step of the time warp's slider, or 0 while that is not known. */
double warp_end(const TheoryResults *theory);

#endif

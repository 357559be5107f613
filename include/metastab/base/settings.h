/* The one table of settings, and their values as typed. model/spec.h gives them meaning. */
#ifndef METASTAB_BASE_SETTINGS_H
#define METASTAB_BASE_SETTINGS_H

#include "metastab/base/error.h"

typedef enum {
    SETTING_MODEL,
    SETTING_Q,
    SETTING_N,
    SETTING_BETA,
    SETTING_FIELD,
    SETTING_START,
    SETTING_RESTRICT,
    SETTING_BASE,
    SETTING_LEFT,
    SETTING_RIGHT,
    SETTING_MEANS,
    SETTING_SIGMA,
    SETTING_WEIGHTS,
    SETTING_MOVE,
    SETTING_STEP,
    SETTING_LEAPS,
    SETTING_SCHEME,
    SETTING_SWAPS,
    SETTING_LADDER,
    SETTING_LEVELS,
    SETTING_HOTTEST,
    SETTING_DAMPENING,
    SETTING_STRENGTH,
    SETTING_LEVEL_WEIGHTS,
    SETTING_WALKERS,
    SETTING_SEED,
    SETTING_THEME,
    SETTING_GLYPHS,
    SETTING_SPEED,
    SETTING_FPS,
    SETTING_COUNT
} SettingId;

/* Each enumeration follows the order of its setting's choices. */
typedef enum { MODEL_POTTS, MODEL_ISING, MODEL_VALLEY, MODEL_MIXTURE } ModelId;
typedef enum { START_DISORDERED, START_ORDERED } Start;
typedef enum { RESTRICT_NONE, RESTRICT_SORTED, RESTRICT_HOME } Restriction;
typedef enum { MOVE_METROPOLIS, MOVE_GLAUBER, MOVE_SWENDSEN_WANG, MOVE_HMC } MoveId;
typedef enum { SCHEME_SINGLE, SCHEME_TEMPERING, SCHEME_SWAPPING } SchemeId;
typedef enum { SWAPS_RANDOM, SWAPS_EVEN_ODD } Swaps;
typedef enum { LADDER_LINEAR, LADDER_QUADRATIC, LADDER_GEOMETRIC, LADDER_TUNED, LADDER_LIST } Shape;
typedef enum {
    DAMPENING_NONE,
    DAMPENING_ENTROPY,
    DAMPENING_PARTIAL,
    DAMPENING_POWER,
    DAMPENING_FORMULA
} Dampening;
typedef enum { WEIGHTS_EXACT, WEIGHTS_LEARNED, WEIGHTS_EQUAL } LevelWeights;
/* A grid draws the last three as blocks: the front end turns them into what the terminal has. */
typedef enum {
    GLYPHS_BLOCKS,
    GLYPHS_SEXTANTS,
    GLYPHS_OCTANTS,
    GLYPHS_BRAILLE,
    GLYPHS_ASCII,
    GLYPHS_AUTO,
    GLYPHS_SIXEL,
    GLYPHS_KITTY,
    GLYPHS_COUNT
} Glyphs;

typedef enum { GROUP_MODEL, GROUP_CHAIN, GROUP_LADDER, GROUP_VIEW } SettingGroup;

typedef enum {
    KIND_CHOICE,
    KIND_NUMBER,
    KIND_INTEGER,
    KIND_LIST,
    KIND_CHOICE_OR_LIST,
    KIND_CHOICE_OR_FORMULA,
    KIND_CHOICE_OR_NUMBER,
    KIND_SEED,
    KIND_NAME,
} SettingKind;

/* What a change invalidates. */
typedef enum {
    EFFECT_REDRAW,
    EFFECT_RECOUNT, /* the walkers go on under the new law, and the counts begin again */
    EFFECT_RESTART, /* the walkers return to the start */
} SettingEffect;

typedef struct {
    const char *name;
    const char *symbol; /* for the screen: "β" */
    const char *help;
    const char *fallback; /* the default, or NULL where it depends on other settings */
    const char *usual;    /* the default in words, where `fallback` is NULL */
    const char *const *choices;
    int choice_count;
    SettingGroup group;
    SettingKind kind;
    SettingEffect effect;
    double least, most;
    double stride;   /* what a key adds; 0 where keys walk through round numbers instead */
    unsigned models; /* a bit for each ModelId that has the setting; 0 for all */
} Setting;

extern const Setting setting_table[SETTING_COUNT];

/* The SettingId of a typed name, or -1 with the nearest name in the error. */
int setting_find(const char *name, Error *error);
bool setting_fits_model(SettingId id, ModelId model);

/* Values stay text, so `beta = betac` follows q and a saved scene reads as it was typed. A zeroed
 * struct holds the defaults, and assignment copies it. */
enum { SETTINGS_BYTES = 8192 };
typedef struct {
    char packed[SETTINGS_BYTES]; /* a string a setting, in order */
} Settings;

/* Stores the plain spelling of a value; NULL or "default" clears it. spec_resolve checks it. */
bool settings_set(Settings *settings, SettingId id, const char *value, Error *error);
/* The stored text, or "" for the default. */
const char *settings_get(const Settings *settings, SettingId id);
/* The model that is named, or else the first that has every given setting; or NULL. */
const char *settings_implied_model(const Settings *settings);

#endif

/* Settings with their defaults filled in, their formulas evaluated and their combination checked.
 */
#ifndef METASTAB_MODEL_SPEC_H
#define METASTAB_MODEL_SPEC_H

#include "metastab/base/settings.h"

typedef struct {
    ModelId id;
    double beta;
    int n, q;
    double field[MAX_COLOURS]; /* Ising has the one field[0] */
    Start start;
    Restriction restriction;
    double base;
    int left, right;
    int components;
    double mean[MAX_COMPONENTS], sigma[MAX_COMPONENTS],
        weight[MAX_COMPONENTS]; /* weights sum to 1 */
} ModelSpec;

typedef struct {
    Shape shape;
    int levels; /* as set, even under `single` */
    double hottest;
    double t[MAX_LEVELS]; /* ascending; for `tuned`, where the pilot run begins */
    Dampening dampening;
    double strength;
    char formula[200];
    LevelWeights weights;
} LadderSpec;

typedef struct {
    char theme[512]; /* a name or a path */
    Glyphs glyphs;
    double speed; /* steps a second for each walker; infinite for flat out */
    int fps;
} ViewSpec;

/* Plain data: assignment copies it, and spec_resolve zeroes the padding, so memcmp compares. */
typedef struct {
    ModelSpec model;
    MoveId move;
    double step;
    int leaps;
    SchemeId scheme;
    Swaps swaps;
    LadderSpec ladder;
    int walkers;
    Seed seed;
    ViewSpec view;
} Spec;

/* Quick, and the only check: every Spec that it gives can be built and run. */
bool spec_resolve(Spec *spec, const Settings *settings, Error *error);
/* Puts a Spec whose numbers were edited through that check. A refusal leaves it as it was. */
bool spec_resolve_again(Spec *spec, Error *error);

/* Whether the setting has any bearing on this chain. */
bool spec_uses(const Spec *spec, SettingId id);
/* What it would take, where it has none: "the move hmc". */
const char *spec_prerequisite(const Spec *spec, SettingId id);
/* Whether all states have the same volume, so that dampening changes nothing. */
bool spec_has_constant_volume(const ModelSpec *model);
bool spec_dampens_in_vain(const Spec *spec);
/* The value as text that resolves to the same Spec, with every digit. */
void spec_text(const Spec *spec, SettingId id, char *out, size_t size);
/* The numbers of a numeric or list setting. Returns how many: 0 for a choice. */
int spec_numbers(const Spec *spec, SettingId id, double values[MAX_LEVELS]);
/* The index of a setting's choice; its choice_count for a typed list, formula or number. */
int spec_choice(const Spec *spec, SettingId id);

/* Whether a setting that bears on either chain tells them apart. */
bool spec_differs(const Spec *a, const Spec *b, SettingId id);
/* An upper bound on the bytes that the walkers take. */
double spec_memory(const Spec *spec);

/* In the model's own β; NAN where it has none. Both are for zero field. */
double spec_critical_beta(const ModelSpec *model);
double spec_spinodal_beta(const ModelSpec *model);

#endif

/* The table of settings, as the readers of a Spec need it. */
#ifndef METASTAB_CORE_SETTING_TABLE_H
#define METASTAB_CORE_SETTING_TABLE_H

#include "metastab/core/scheme.h"

extern const Setting common_settings[COMMON_SETTINGS];
extern const OtherNames common_other_names[];

/* The last model that has a setting. It reads the value where the chain's own model does not. */
int setting_last_model(SettingId id);
/* The scheme that a setting belongs to, or NULL. */
const SchemeType *setting_scheme(SettingId id);

/* Phrases that are made from the lists of models and schemes. */
typedef struct {
    char scheme_of[MAX_SETTINGS][40], any_ladder[80], varying_volume[200], sortable[80];
} Prerequisites;
const Prerequisites *setting_prerequisites(void);

/* The entry that has a typed word among its names, for one of the choices of `row`; or for a NULL
 * row, with advice. */
const OtherNames *other_names_find(const Setting *row, const char *typed);
/* A model's move of that name, or NULL. */
const MoveType *move_named(const ModelType *model, const char *name);

/* Completes a Spec whose rows are read, or refuses a combination that is undefined or too large. */
bool spec_obeys_rules(Spec *spec, Error *error);

#define DECIMAL_COMMA " (write a decimal comma as a point)"

/* Checks an edited copy, and if it passes puts it in place of `spec`. */
bool spec_accept(Spec *spec, const Spec *edited, Error *error);

#endif

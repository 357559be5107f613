/* The settings' values as typed. spec.h gives them meaning. */
#ifndef METASTAB_CORE_SETTINGS_H
#define METASTAB_CORE_SETTINGS_H

#include "metastab/core/setting.h"

/* Values stay text, so `beta = betac` follows q and a saved scene reads as it was typed. A zeroed
 * struct holds the defaults, and assignment copies it. */
enum { SETTINGS_BYTES = LINE_BYTES };
struct Settings {
    char packed[SETTINGS_BYTES];     /* a string a setting, by id */
    const char *texts[MAX_SETTINGS]; /* those of KIND_TEXT instead, from memo_text; or NULL */
};

/* Stores the plain spelling of a value; NULL or "default" clears it. spec_resolve checks it. */
bool settings_set(Settings *settings, SettingId id, const char *value, Error *error);
/* The same, at no cost, for a value of KIND_TEXT that other Settings or a Spec hold; or NULL. */
void settings_keep(Settings *settings, SettingId id, const char *held);
/* The model that a setting with the trait DEFINES brings, or -1 for any other setting. */
int setting_defined_model(SettingId id);
/* The stored text, or "" for the default. */
const char *settings_get(const Settings *settings, SettingId id);
/* Whether a model has the setting, and its stored value is not a choice that only others offer. */
bool settings_suit_model(const Settings *settings, SettingId id, int model);
/* The model that is given, or that a given setting DEFINES; or NULL. */
const char *settings_named_model(const Settings *settings);
/* The model that is named, or else the first that has every given setting; or NULL. */
const char *settings_implied_model(const Settings *settings);

#endif

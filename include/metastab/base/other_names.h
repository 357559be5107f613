/* What the field calls our settings and their choices. */
#ifndef METASTAB_BASE_OTHER_NAMES_H
#define METASTAB_BASE_OTHER_NAMES_H

#include "metastab/base/settings.h"

/* It stays as typed, since it also decides the number of leaps. */
#define LANGEVIN "langevin"

/* Our name for a choice, or `typed` itself. */
const char *choice_own_name(SettingId id, const char *typed);
/* If a value is a choice of another setting, replaces the error with one that says so. */
void explain_stray_choice(SettingId id, const char *typed, Error *error);
/* If an unknown name is one that is used elsewhere, replaces the error with what to type. */
void explain_foreign_name(const char *name, Error *error);

#endif

/* Finding settings, choices and types by their names, ours and the field's. */
#include "metastab/base/text.h"
#include "metastab/core/move.h"

#include "setting_table.h"

#include <string.h>

int setting_names(const char *names[MAX_SETTINGS])
{
    int count = 0;
    EACH_SETTING (id)
        names[count++] = setting_row(id)->name;
    return count;
}

SettingId setting_listed(int place)
{
    SettingId id = SETTING_MODEL;
    while (place-- > 0)
        id = setting_after(id);
    return id;
}

void explain_foreign_name(const char *name, Error *error)
{
    const OtherNames *foreign = other_names_find(NULL, name);
    if (foreign)
        error_refuse(error, "there is no '%s' to set; %s", name, foreign->advice);
}

SettingId setting_find(const char *name, Error *error)
{
    char plain[80];
    if (!text_plain(plain, sizeof plain, name, error))
        return NO_SETTING;
    const char *names[MAX_SETTINGS];
    const int place = text_choose(plain, names, setting_names(names), "setting", error);
    if (place < 0)
        explain_foreign_name(plain, error);
    return place < 0 ? NO_SETTING : setting_listed(place);
}

bool setting_offers(const Setting *row, const char *choice)
{
    return text_find(choice, row->choices, row->choice_count) >= 0;
}

bool setting_blame(const char *name, Error *error)
{
    error_prefix(error, "%s: ", name);
    error->about = name;
    return false;
}

bool setting_is_blamed(SettingId id, const Error *error)
{
    return error->about && !strcmp(error->about, setting_row(id)->name);
}

static const OtherNames *find_among(const OtherNames *list, const Setting *row, const char *typed)
{
    for (const OtherNames *entry = list; entry && entry->names[0]; entry++) {
        int count = 0;
        while (count < MOST_OTHER_NAMES && entry->names[count])
            count++;
        const bool applies =
            row ? entry->choice && text_find(entry->choice, row->choices, row->choice_count) >= 0
                : !entry->choice;
        if (applies && text_find(typed, entry->names, count) >= 0)
            return entry;
    }
    return NULL;
}

const OtherNames *other_names_find(const Setting *row, const char *typed)
{
    const OtherNames *found = find_among(common_other_names, row, typed);
    for (const ModelType *const *model = model_types; *model && !found; model++)
        found = find_among((*model)->other_names, row, typed);
    for (const SchemeType *const *scheme = scheme_types; *scheme && !found; scheme++)
        found = find_among((*scheme)->other_names, row, typed);
    return found;
}

const MoveType *move_named(const ModelType *model, const char *name)
{
    const MoveType *const *move = model->moves;
    while (*move && text_find(name, &(*move)->name, 1) < 0)
        move++;
    return *move;
}

const char *scheme_usual_name(bool laddered)
{
    const SchemeType *const *scheme = scheme_types;
    while (scheme[1] && (*scheme)->laddered != laddered)
        scheme++;
    return (*scheme)->name;
}

#include "metastab/core/settings.h"

#include "metastab/base/text.h"

#include "setting_table.h"

#include <string.h>
#include <strings.h>

bool settings_suit_model(const Settings *settings, SettingId id, int model)
{
    const Setting *own = &setting_table()->model_row[model][id];
    const char *text = settings_get(settings, id);
    return setting_fits_model(id, model) && (own->kind != KIND_TEXT || setting_offers(own, text) ||
                                             !setting_offers(setting_row(id), text));
}

/* A model that has the move too comes first. */
const char *settings_implied_model(const Settings *settings)
{
    if (*settings_get(settings, SETTING_MODEL))
        return settings_get(settings, SETTING_MODEL);
    const char *move = settings_get(settings, SETTING_MOVE), *first = NULL;
    const OtherNames *other = other_names_find(setting_row(SETTING_MOVE), move);
    bool defined = false; /* then a word for the start may be the name of a state */
    EACH_SETTING (id)
        defined |= *settings_get(settings, id) && setting_row(id)->traits & DEFINES;
    for (int model = 0; model_types[model]; model++) {
        bool fits = true;
        EACH_SETTING (id)
            fits &= !*settings_get(settings, id) ||
                    (defined ? setting_fits_model(id, model)
                             : settings_suit_model(settings, id, model));
        if (fits && move_named(model_types[model], other ? other->choice : move))
            return model_types[model]->name;
        if (fits && !first)
            first = model_types[model]->name;
    }
    return first;
}

int setting_defined_model(SettingId id)
{
    for (int model = 0; model_types[model]; model++)
        if (setting_table()->model_row[model][id].traits & DEFINES)
            return model;
    return -1;
}

const char *settings_get(const Settings *settings, SettingId id)
{
    const char *text = settings->packed;
    while (id-- > 0)
        text += strlen(text) + 1;
    return text;
}

static const char *unquote(char *text)
{
    const size_t length = strlen(text);
    if (length < 2 || !strchr("'\"", text[0]) || strchr(text + 1, text[0]) != text + length - 1)
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

bool settings_set(Settings *settings, SettingId id, const char *value, Error *error)
{
    const Setting *row = setting_row(id);
    char plain[SETTINGS_BYTES];
    if (!text_plain(plain, sizeof plain, value ? value : "default", error))
        return setting_blame(row->name, error);
    const char *text = unquote(plain);
    const OtherNames *other = other_names_find(row, text);
    if (other)
        text = other->choice;
    if (!*text)
        return error_refuse(error, "%s needs a value", row->name);
    if (!strcasecmp(text, "default"))
        text = "";

    Settings changed = {0};
    size_t used = 0;
    const char *old = settings->packed;
    for (SettingId each = 0; each < setting_table()->count; each++, old += strlen(old) + 1) {
        const bool replaced = *text && row->traits & setting_row(each)->traits & DEFINES;
        const char *piece = each == id ? text : replaced ? "" : old;
        const size_t bytes = strlen(piece) + 1;
        if (used + bytes > SETTINGS_BYTES)
            return error_refuse(error, "the settings are longer than the limit of %d bytes",
                                SETTINGS_BYTES);
        memcpy(changed.packed + used, piece, bytes);
        used += bytes;
    }
    *settings = changed;
    return true;
}

#include "metastab/core/settings.h"

#include "metastab/base/script.h"

#include "setting_table.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool settings_suit_model(const Settings *settings, SettingId id, int model)
{
    const Setting *own = &setting_table()->model_row[model][id];
    const char *text = settings_get(settings, id);
    return setting_fits_model(id, model) && (own->kind != KIND_TEXT || setting_offers(own, text) ||
                                             !setting_offers(setting_row(id), text));
}

const char *settings_named_model(const Settings *settings)
{
    if (*settings_get(settings, SETTING_MODEL))
        return settings_get(settings, SETTING_MODEL);
    EACH_SETTING (id)
        if (*settings_get(settings, id) && setting_defined_model(id) >= 0)
            return model_types[setting_defined_model(id)]->name;
    return NULL;
}

/* A model that has the move too comes first. */
const char *settings_implied_model(const Settings *settings)
{
    const char *named = settings_named_model(settings);
    if (named)
        return named;
    const char *move = settings_get(settings, SETTING_MOVE), *first = NULL;
    const OtherNames *other = other_names_find(setting_row(SETTING_MOVE), move);
    for (int model = 0; model_types[model]; model++) {
        bool fits = true;
        EACH_SETTING (id)
            fits &= !*settings_get(settings, id) || settings_suit_model(settings, id, model);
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
    if (settings->texts[id])
        return settings->texts[id];
    const char *text = settings->packed;
    while (id-- > 0)
        text += strlen(text) + 1;
    return text;
}

/* The quotes in 'a'-'b' are the value's own. */
static char *unquote(char *text)
{
    char *closing = *text && strchr("'\"", *text) ? strchr(text + 1, *text) : NULL;
    if (!closing || closing[1])
        return text;
    *closing = '\0';
    return text + 1;
}

/* Drops comments, and what only parts or joins the lines, in place. */
static char *trim_lines(char *text)
{
    const char *line = text + strspn(text, " \n");
    const bool in_brackets = *line == '[';
    char *kept = text;
    while (*line) {
        size_t length = value_line_length(line, in_brackets);
        while (length > 0 && strchr(" \\", line[length - 1]))
            length--;
        const char *next = next_line(line);
        const bool last = !*next;
        memmove(kept, line, length);
        kept += length;
        if (!last && kept > text)
            *kept++ = '\n';
        line = next + strspn(next, " ");
    }
    while (kept > text && strchr("; \n\\", kept[-1]))
        kept--;
    *kept = '\0';
    return text;
}

void settings_keep(Settings *settings, SettingId id, const char *held)
{
    for (SettingId each = 0; held && each < setting_table()->count; each++)
        if (setting_row(id)->traits & setting_row(each)->traits & DEFINES)
            settings->texts[each] = NULL;
    settings->texts[id] = held;
}

static bool pack(Settings *settings, SettingId id, const char *text, Error *error)
{
    char packed[SETTINGS_BYTES] = "";
    size_t used = 0;
    const char *old = settings->packed;
    for (SettingId each = 0; each < setting_table()->count; each++, old += strlen(old) + 1) {
        const char *piece = each == id ? text : old;
        const size_t bytes = strlen(piece) + 1;
        if (used + bytes > SETTINGS_BYTES)
            return error_refuse(error, "the settings are longer than the limit of %d bytes",
                                SETTINGS_BYTES);
        memcpy(packed + used, piece, bytes);
        used += bytes;
    }
    memcpy(settings->packed, packed, sizeof packed);
    return true;
}

static bool store(Settings *settings, SettingId id, const char *text, Error *error)
{
    const Setting *row = setting_row(id);
    const OtherNames *other = other_names_find(row, text);
    if (other)
        text = other->choice;
    if (!*text)
        return error_refuse(error, "%s needs a value", row->name);
    const bool cleared = !strcasecmp(text, "default");
    if (row->kind != KIND_TEXT)
        return pack(settings, id, cleared ? "" : text, error);
    settings_keep(settings, id, cleared ? NULL : memo_text(text));
    return true;
}

bool settings_set(Settings *settings, SettingId id, const char *value, Error *error)
{
    const Setting *row = setting_row(id);
    value = value ? value : "default";
    if (row->kind != KIND_TEXT) {
        char plain[SETTINGS_BYTES];
        return text_plain(plain, sizeof plain, value, error)
                   ? store(settings, id, unquote(plain), error)
                   : setting_blame(row->name, error);
    }
    if (strlen(value) > MAX_FILE_BYTES)
        return REFUSE_SETTING(row->name, error, "it is longer than the limit of 1 MB");
    /* A target keeps its symbols, which may be names, and its lines, which may be rows. */
    char *tidy = text_respelled(value, false, error);
    char *text = tidy ? text_respelled(trim_lines(tidy), !(row->traits & DEFINES), error) : NULL;
    free(tidy);
    if (!text)
        return setting_blame(row->name, error);
    char *bare = text;
    for (const char *quoted = NULL; bare != quoted; bare = unquote(trim_lines(bare)))
        quoted = bare;
    const bool stored = store(settings, id, bare, error);
    free(text);
    return stored;
}

/* Gathers the rows of the models and the schemes with the common ones, once. */
#include "setting_table.h"

#include "metastab/base/text.h"
#include "metastab/core/move.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

enum { MOST_TYPES = 16, USUAL_BYTES = 200 };

typedef struct {
    int count;
    Setting row[MAX_SETTINGS];
    SettingId after[MAX_SETTINGS];
    unsigned models[MAX_SETTINGS]; /* a bit for each model that has the setting; 0 for all */
    const SchemeType *scheme[MAX_SETTINGS];
    Setting model_row[MOST_TYPES][MAX_SETTINGS]; /* without a name where it is the same as `row` */
    const char *choices[COMMON_SETTINGS][MOST_TYPES];
    char usual[COMMON_SETTINGS][USUAL_BYTES];
    char laddered[60];
    Prerequisites needs;
} SettingTable;

static SettingTable gathered;

static SettingId id_for(const Setting *row)
{
    for (SettingId id = 0; id < gathered.count; id++)
        if (!strcmp(gathered.row[id].name, row->name))
            return id;
    assert(gathered.count < MAX_SETTINGS);
    const SettingId id = gathered.count++, next = row->before ? row->before : SETTING_MOVE;
    SettingId previous = SETTING_MODEL;
    while (gathered.after[previous] != next)
        previous = gathered.after[previous];
    gathered.after[previous] = id;
    gathered.after[id] = next;
    gathered.row[id] = *row;
    return id;
}

static void add_choice(SettingId id, const char *name)
{
    Setting *row = &gathered.row[id];
    row->choices = gathered.choices[id];
    assert(row->choice_count < MOST_TYPES);
    if (text_find(name, row->choices, row->choice_count) < 0)
        gathered.choices[id][row->choice_count++] = name;
}

static void add_phrase(char *out, size_t size, const char *between, const char *phrase)
{
    text_append(out, size, "%s%s", *out ? between : "", phrase);
}

static void add_scheme(const SchemeType *scheme)
{
    Prerequisites *needs = &gathered.needs;
    add_choice(SETTING_SCHEME, scheme->name);
    if (scheme->laddered)
        add_phrase(gathered.laddered, sizeof gathered.laddered, " or ", scheme->name);
    for (const Setting *row = scheme->settings; row && row->name; row++) {
        const SettingId id = id_for(row);
        gathered.scheme[id] = scheme;
        text_append(needs->scheme_of[id], sizeof *needs->scheme_of, "the scheme %s", scheme->name);
    }
}

static void add_model(int model)
{
    const ModelType *type = model_types[model];
    Prerequisites *needs = &gathered.needs;
    add_choice(SETTING_MODEL, type->name);
    for (const MoveType *const *move = type->moves; *move; move++)
        add_choice(SETTING_MOVE, (*move)->name);
    if (type->is_sorted)
        add_phrase(needs->sortable, sizeof needs->sortable, " or ", type->name);
    if (type->volume_varies && !strstr(needs->varying_volume, type->volume_varies))
        add_phrase(needs->varying_volume, sizeof needs->varying_volume, ", or ",
                   type->volume_varies);
    for (const Setting *row = type->settings; row->name; row++) {
        const SettingId id = id_for(row);
        gathered.model_row[model][id] = *row;
        if (id >= COMMON_SETTINGS)
            gathered.models[id] |= 1U << model;
    }
}

/* Where models have defaults of their own, each gets a whole row, and the common one tells all. */
static void spread_defaults(SettingId id)
{
    Setting *common = &gathered.row[id];
    char *words = gathered.usual[id], postscript[USUAL_BYTES] = "";
    for (int model = 0; model_types[model]; model++) {
        Setting *row = &gathered.model_row[model][id];
        const Setting own = *row;
        *row = *common;
        if (!own.name)
            continue;
        row->fallback = own.fallback;
        row->usual_number = own.usual_number;
        if (own.usual)
            text_append(postscript, sizeof postscript, "%s", own.usual);
        else
            text_append(words, USUAL_BYTES, "%s for %s, ", own.fallback, model_types[model]->name);
    }
    if (!*words && !*postscript)
        return;
    text_append(words, USUAL_BYTES, "%s%s%s", *words ? "else " : "",
                common->fallback ? common->fallback : common->usual, postscript);
    common->fallback = NULL;
    common->usual = words;
}

static void gather(void)
{
    for (SettingId id = 0; id < COMMON_SETTINGS; id++) {
        gathered.row[gathered.count++] = common_settings[id];
        gathered.after[id] = id + 1 < COMMON_SETTINGS ? id + 1 : NO_SETTING;
    }
    for (int model = 0; model_types[model]; model++)
        add_model(model);
    for (const SchemeType *const *scheme = scheme_types; *scheme; scheme++)
        add_scheme(*scheme);
    gathered.row[SETTING_MODEL].fallback = model_types[0]->name;
    gathered.row[SETTING_SCHEME].fallback = scheme_types[0]->name;
    for (SettingId id = 0; id < COMMON_SETTINGS; id++)
        spread_defaults(id);
    Prerequisites *needs = &gathered.needs;
    text_append(needs->any_ladder, sizeof needs->any_ladder, "the scheme %s", gathered.laddered);
    text_append(needs->varying_volume, sizeof needs->varying_volume, ", under %s",
                gathered.laddered);
}

static const SettingTable *table(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, gather);
    return &gathered;
}

const Setting *setting_row(SettingId id)
{
    return &table()->row[id];
}

const Setting *spec_row(const Spec *spec, SettingId id)
{
    const Setting *own = &table()->model_row[spec->model.id][id];
    return own->name ? own : setting_row(id);
}

SettingId setting_after(SettingId id)
{
    return table()->after[id];
}

bool setting_fits_model(SettingId id, int model)
{
    return !table()->models[id] || table()->models[id] & 1U << model;
}

int setting_last_model(SettingId id)
{
    return 31 - __builtin_clz(table()->models[id] | 1);
}

const SchemeType *setting_scheme(SettingId id)
{
    return table()->scheme[id];
}

const Prerequisites *setting_prerequisites(void)
{
    return &table()->needs;
}

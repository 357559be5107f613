/* Gathers the rows of the models and the schemes with the common ones, once. */
#include "setting_table.h"

#include "metastab/base/text.h"
#include "metastab/core/move.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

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
    gathered.row[id].choice_count = 0;
    return id;
}

static void add_choice(SettingId id, const char *name)
{
    Setting *row = &gathered.row[id];
    for (int i = 0; i < row->choice_count; i++)
        gathered.choices[id][i] = row->choices[i];
    row->choices = gathered.choices[id];
    assert(row->choice_count < MOST_CHOICES);
    if (text_find(name, row->choices, row->choice_count) < 0)
        gathered.choices[id][row->choice_count++] = name;
}

static void add_phrase(char *out, const char *between, const char *phrase)
{
    if (phrase && !strstr(out, phrase))
        text_append(out, PHRASE_BYTES, "%s%s", *out ? between : "", phrase);
}

static void widen(SettingId id, const Setting *row)
{
    Setting *whole = &gathered.row[id];
    for (int i = 0; i < row->choice_count; i++)
        add_choice(id, row->choices[i]);
    whole->least = fmin(whole->least, row->least);
    whole->most = fmax(whole->most, row->most);
    whole->traits |= row->traits;
    whole->effect = row->effect > whole->effect ? row->effect : whole->effect;
}

static void add_scheme(const SchemeType *scheme)
{
    add_choice(SETTING_SCHEME, scheme->name);
    for (const Setting *row = scheme->settings; row && row->name; row++) {
        const SettingId id = id_for(row);
        widen(id, row);
        gathered.scheme[id] = scheme;
        text_append(gathered.needs_scheme[id], PHRASE_BYTES, "the scheme %s", scheme->name);
    }
}

static void add_model(int model)
{
    const ModelType *type = model_types[model];
    add_choice(SETTING_MODEL, type->name);
    for (const MoveType *const *move = type->moves; *move; move++)
        add_choice(SETTING_MOVE, (*move)->name);
    add_phrase(gathered.sortable, " or ", type->is_sorted ? type->name : NULL);
    add_phrase(gathered.needs_volume, ", or ", type->volume_varies);
    for (const Setting *row = type->settings; row->name; row++) {
        const SettingId id = id_for(row);
        gathered.model_row[model][id] = *row;
        if (id >= COMMON_SETTINGS)
            widen(id, row);
        for (int i = 0; id < COMMON_SETTINGS && i < row->choice_count; i++)
            add_choice(id, row->choices[i]);
    }
}

/* Where models have defaults of their own, each gets a whole row, and the common one tells all. */
static void spread_defaults(SettingId id)
{
    Setting *common = &gathered.row[id];
    char *words = gathered.usual[id], postscript[PHRASE_BYTES] = "";
    for (int model = 0; model_types[model]; model++) {
        Setting *row = &gathered.model_row[model][id];
        const Setting own = *row;
        *row = *common;
        const Setting *offering = own.choices ? &own : &common_settings[id];
        if (offering->choices) {
            row->choices = offering->choices;
            row->choice_count = offering->choice_count;
        }
        if (!own.name)
            continue;
        row->fallback = own.fallback;
        row->usual_number = own.usual_number;
        if (own.usual)
            text_append(postscript, sizeof postscript, "%s", own.usual);
        else
            text_append(words, PHRASE_BYTES, "%s for %s, ", own.fallback, model_types[model]->name);
    }
    if (!*words && !*postscript)
        return;
    text_append(words, PHRASE_BYTES, "%s%s%s", *words ? "else " : "",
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
    char laddered[PHRASE_BYTES] = "";
    for (const SchemeType *const *scheme = scheme_types; *scheme; scheme++) {
        add_scheme(*scheme);
        add_phrase(laddered, " or ", (*scheme)->laddered ? (*scheme)->name : NULL);
    }
    gathered.row[SETTING_MODEL].fallback = model_types[0]->name;
    gathered.row[SETTING_SCHEME].fallback = scheme_types[0]->name;
    for (SettingId id = 0; id < COMMON_SETTINGS; id++)
        spread_defaults(id);
    text_append(gathered.needs_ladder, PHRASE_BYTES, "the scheme %s", laddered);
    text_append(gathered.needs_volume, PHRASE_BYTES, ", under %s", laddered);
}

const SettingTable *setting_table(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, gather);
    return &gathered;
}

const Setting *setting_row(SettingId id)
{
    return &setting_table()->row[id];
}

const Setting *spec_row(const Spec *spec, SettingId id)
{
    const Setting *own = &setting_table()->model_row[spec->model.id][id];
    return own->name ? own : setting_row(id);
}

SettingId setting_after(SettingId id)
{
    return setting_table()->after[id];
}

bool setting_fits_model(SettingId id, int model)
{
    return setting_table()->scheme[id] || setting_table()->model_row[model][id].name;
}

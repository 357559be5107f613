/* From typed settings to a Spec: each value by itself, in the table's order. */
#include "metastab/base/formula.h"
#include "metastab/base/other_names.h"
#include "metastab/base/text.h"
#include "metastab/model/ladder.h"
#include "metastab/model/mixture.h"

#include "spec_rules.h"

#include <ctype.h>
#include <errno.h>
#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DECIMAL_COMMA " (write a decimal comma as a point)"

/* The first error stands; later reads return harmless values. */
typedef struct {
    const Settings *settings;
    Variable variables[4];
    Scope scope;
    Error *error;
    bool failed;
} Reader;

static bool given(const Reader *reader, SettingId id)
{
    return *settings_get(reader->settings, id);
}

static const char *text_of(const Reader *reader, SettingId id)
{
    return given(reader, id) ? settings_get(reader->settings, id) : setting_table[id].fallback;
}

static void require(Reader *reader, SettingId id, bool holds, const Error *cause)
{
    if (holds || reader->failed)
        return;
    reader->failed = true;
    error_refuse(reader->error, "%s: %s", setting_table[id].name, cause->message);
}

static bool in_range(SettingId id, double value, Error *error)
{
    const Setting *setting = &setting_table[id];
    if (id == SETTING_HOTTEST && value > 1)
        return error_refuse(error, "it is a t, which is 1/T; for T = %.10g, type 1/%.10g", value,
                            value);
    if (value < setting->least || value > setting->most)
        return error_refuse(error, "%.10g is past the limit; use %.16g to %.16g", value,
                            setting->least, setting->most);
    const bool whole = setting->kind == KIND_INTEGER || setting->kind == KIND_SEED;
    return !whole || fabs(value - round(value)) < 1e-9 ||
           error_refuse(error, "%.10g is not a whole number", value);
}

static double read_number(Reader *reader, SettingId id, double usual)
{
    const char *text = text_of(reader, id);
    double value = usual;
    Error error;
    if (text)
        require(reader, id,
                formula_value(text, reader->scope, &value, &error) && in_range(id, value, &error),
                &error);
    return reader->failed ? setting_table[id].least : value;
}

static int read_integer(Reader *reader, SettingId id)
{
    return (int)lround(read_number(reader, id, 0));
}

/* What a list that is out of range may have meant. */
static void advise_on_list(SettingId id, const char *text, const double *values, int count,
                           Error *error)
{
    const double least = gsl_stats_min(values, 1, (size_t)count);
    if (id == SETTING_LADDER && least >= 1) {
        error_refuse(error, "its levels are t = 1/T, from 0 to 1; for these temperatures type ");
        for (int i = 0; i < count; i++) {
            text_append(error->message, sizeof error->message, i ? "," : "");
            text_append(error->message, sizeof error->message, values[i] == least ? "1" : "%g/%g",
                        least, values[i]);
        }
    } else if (id == SETTING_LADDER && (strchr(text, '.') || values[count - 1] != 1)) {
        text_append(error->message, sizeof error->message,
                    " (t is a level's beta over the target's)");
    } else if (!text[strspn(text, "-0123456789,")] &&
               (id == SETTING_LADDER ||
                (count == 2 && (id == SETTING_SIGMA || id == SETTING_FIELD)))) {
        text_append(error->message, sizeof error->message, DECIMAL_COMMA);
    }
}

static int read_list(Reader *reader, SettingId id, double *values, int capacity)
{
    Error error;
    const int count = formula_list(text_of(reader, id), reader->scope, values, capacity, &error);
    require(reader, id, count >= 0, &error);
    for (int i = 0; i < count && !reader->failed; i++) {
        const bool fits = in_range(id, values[i], &error);
        if (!fits)
            advise_on_list(id, text_of(reader, id), values, count, &error);
        require(reader, id, fits, &error);
    }
    return reader->failed ? 0 : count;
}

/* A list of `wanted` items; where `spread`, one item stands for all. */
static void read_each(Reader *reader, SettingId id, double *values, int wanted, bool spread)
{
    double list[MAX_LEVELS];
    const int count = read_list(reader, id, list, MAX_LEVELS);
    Error error;
    error_refuse(&error, "%d number%s given where %d %s needed", count, count == 1 ? "" : "s",
                 wanted, wanted == 1 ? "is" : "are");
    if (count == 2 && wanted == 1)
        text_append(error.message, sizeof error.message, DECIMAL_COMMA);
    require(reader, id, count == wanted || (spread && count == 1), &error);
    for (int i = 0; i < wanted && !reader->failed; i++)
        values[i] = list[count == 1 ? 0 : i];
}

/* The index of a choice, or choice_count for a value that is typed out. */
static int read_choice(Reader *reader, SettingId id, int usual)
{
    const Setting *setting = &setting_table[id];
    const char *text = text_of(reader, id);
    if (!text)
        return usual;
    Error error;
    const int choice = text_choose(text, setting->choices, setting->choice_count, "value", &error);
    size_t letters = 0;
    while (isalpha((unsigned char)text[letters]))
        letters++;
    const bool word = letters > 1 && !text[letters];
    if (choice < 0 && setting->kind != KIND_CHOICE && !word)
        return setting->choice_count;
    if (choice < 0)
        explain_stray_choice(id, text, &error);
    require(reader, id, choice >= 0, &error);
    return choice < 0 ? 0 : choice;
}

static Seed read_seed(Reader *reader)
{
    const char *text = text_of(reader, SETTING_SEED);
    if (text[strspn(text, "0123456789")])
        return (Seed)round(read_number(reader, SETTING_SEED, 1));
    errno = 0;
    const Seed seed = strtoull(text, NULL, 10);
    require(reader, SETTING_SEED, errno == 0, &(Error){.message = "the limit is 2^64 - 1"});
    return seed;
}

static void read_beta(Reader *reader, ModelSpec *model)
{
    const double critical = spec_critical_beta(model), spinodal = spec_spinodal_beta(model);
    reader->variables[0] = (Variable){"betac", critical};
    reader->variables[1] = (Variable){"beta_c", critical};
    reader->variables[2] = (Variable){"betas", spinodal};
    reader->variables[3] = (Variable){"beta_s", spinodal};
    reader->scope = (Scope){reader->variables, LENGTH(reader->variables)};
    const double usual = model->id == MODEL_POTTS ? critical : model->id == MODEL_ISING ? 1.5 : 1;
    model->beta = read_number(reader, SETTING_BETA, usual);
}

static void read_mixture(Reader *reader, ModelSpec *model)
{
    const int count = read_list(reader, SETTING_MEANS, model->mean, MAX_COMPONENTS);
    require(reader, SETTING_MEANS, count >= 2, &(Error){.message = "at least two are needed"});
    model->components = count;
    read_each(reader, SETTING_SIGMA, model->sigma, count, true);
    for (int k = 0; k < count; k++)
        model->weight[k] = 1;
    if (given(reader, SETTING_WEIGHTS) &&
        text_find(text_of(reader, SETTING_WEIGHTS), &setting_table[SETTING_WEIGHTS].usual, 1) < 0)
        read_each(reader, SETTING_WEIGHTS, model->weight, count, false);
    double total = 0;
    for (int k = 0; k < count; k++)
        total += model->weight[k];
    /* Weights that were saved from a Spec keep every bit. */
    for (int k = 0; k < count && fabs(total - 1) > 1e-14; k++)
        model->weight[k] /= total;
}

static void read_model(Reader *reader, ModelSpec *model)
{
    model->id = (ModelId)read_choice(reader, SETTING_MODEL, 0);
    const int q = read_integer(reader, SETTING_Q);
    model->q = model->id == MODEL_ISING ? 2 : q;
    model->n = read_integer(reader, SETTING_N);
    read_beta(reader, model);
    const int fields = model->id == MODEL_POTTS ? q : 1;
    if (strcmp(text_of(reader, SETTING_FIELD), setting_table[SETTING_FIELD].fallback) != 0)
        read_each(reader, SETTING_FIELD, model->field, fields, false);
    model->start = (Start)read_choice(reader, SETTING_START, 0);
    model->restriction = (Restriction)read_choice(reader, SETTING_RESTRICT, 0);
    model->base = read_number(reader, SETTING_BASE, 0);
    model->left = read_integer(reader, SETTING_LEFT);
    model->right = read_integer(reader, SETTING_RIGHT);
    read_mixture(reader, model);
}

static void read_ladder(Reader *reader, LadderSpec *ladder, const ModelSpec *model)
{
    const bool mixture = model->id == MODEL_MIXTURE;
    ladder->shape =
        (Shape)read_choice(reader, SETTING_LADDER, mixture ? LADDER_GEOMETRIC : LADDER_LINEAR);
    ladder->levels = read_integer(reader, SETTING_LEVELS);
    const double finite_hottest = ladder->shape == LADDER_GEOMETRIC ? 0.05 : 0;
    ladder->hottest = read_number(reader, SETTING_HOTTEST,
                                  mixture ? mixture_usual_hottest(model) : finite_hottest);
    if (ladder->shape == LADDER_LIST) {
        const int count = read_list(reader, SETTING_LADDER, ladder->t, MAX_LEVELS);
        require(
            reader, SETTING_LEVELS, !given(reader, SETTING_LEVELS) || ladder->levels == count,
            &(Error){.message = "it differs from the length of the typed ladder; leave it out"});
        if (count > 0)
            gsl_sort(ladder->t, 1, (size_t)count);
        ladder->levels = count;
        ladder->hottest = ladder->t[0];
    } else {
        ladder_lay_out(ladder);
    }
    ladder->dampening = (Dampening)read_choice(reader, SETTING_DAMPENING, 0);
    if (ladder->dampening == DAMPENING_FORMULA) {
        const int length = snprintf(ladder->formula, sizeof ladder->formula, "%s",
                                    text_of(reader, SETTING_DAMPENING));
        require(reader, SETTING_DAMPENING, length < (int)sizeof ladder->formula,
                &(Error){.message = "a formula is limited to 199 characters"});
    }
    ladder->strength = read_number(reader, SETTING_STRENGTH, 0);
    ladder->weights = (LevelWeights)read_choice(reader, SETTING_LEVEL_WEIGHTS, 0);
}

static void read_view(Reader *reader, ViewSpec *view)
{
    const int length =
        snprintf(view->theme, sizeof view->theme, "%s", text_of(reader, SETTING_THEME));
    require(reader, SETTING_THEME, length < (int)sizeof view->theme,
            &(Error){.message = "a name or path is limited to 511 bytes"});
    view->glyphs = (Glyphs)read_choice(reader, SETTING_GLYPHS, 0);
    const bool typed = read_choice(reader, SETTING_SPEED, 0) > 0;
    view->speed = typed ? read_number(reader, SETTING_SPEED, 0) : INFINITY;
    view->fps = read_integer(reader, SETTING_FPS);
}

/* Langevin's proposal with a Metropolis test is one leap of HMC. */
static void read_move(Reader *reader, Spec *spec)
{
    const bool langevin = !strcmp(text_of(reader, SETTING_MOVE), LANGEVIN);
    spec->move = langevin ? MOVE_HMC : (MoveId)read_choice(reader, SETTING_MOVE, 0);
    spec->step = read_number(reader, SETTING_STEP, 0);
    spec->leaps =
        langevin && !given(reader, SETTING_LEAPS) ? 1 : read_integer(reader, SETTING_LEAPS);
    require(reader, SETTING_LEAPS, !langevin || spec->leaps == 1,
            &(Error){.message = "langevin is hmc with one leap; for more, choose hmc"});
}

bool spec_resolve(Spec *spec, const Settings *settings, Error *error)
{
    Reader reader = {.settings = settings, .error = error};
    memset(spec, 0, sizeof *spec);
    read_model(&reader, &spec->model);
    read_move(&reader, spec);
    spec->scheme = (SchemeId)read_choice(&reader, SETTING_SCHEME, 0);
    spec->swaps = (Swaps)read_choice(&reader, SETTING_SWAPS, 0);
    read_ladder(&reader, &spec->ladder, &spec->model);
    spec->walkers = read_integer(&reader, SETTING_WALKERS);
    spec->seed = read_seed(&reader);
    read_view(&reader, &spec->view);
    if (!reader.failed && spec_obeys_rules(spec, error))
        return true;
    const size_t length = strcspn(error->message, ": ");
    for (const Setting *setting = setting_table; setting < setting_table + SETTING_COUNT; setting++)
        if (strlen(setting->name) == length && !strncmp(setting->name, error->message, length))
            error->about = setting->name;
    return false;
}

bool spec_resolve_again(Spec *spec, Error *error)
{
    Settings settings = {0};
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        char text[SETTINGS_BYTES];
        if (!spec_uses(spec, id) || setting_table[id].group == GROUP_VIEW)
            continue;
        spec_text(spec, id, text, sizeof text);
        if (!settings_set(&settings, id, text, error))
            return false;
    }
    Spec checked;
    if (!spec_resolve(&checked, &settings, error))
        return false;
    checked.view = spec->view;
    memcpy(spec, &checked, sizeof *spec);
    return true;
}

#include "metastab/core/start.h"

#include "metastab/base/memo.h"
#include "metastab/base/numbers.h"
#include "metastab/base/text.h"
#include "metastab/expression/formula.h"

#include "setting_table.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

/* By its name, or as "well 2". */
static int well_named(const Model *model, const char *text)
{
    char *end = NULL;
    const long number = strncasecmp(text, "well", 4) ? 0 : labs(strtol(text + 4, &end, 10));
    for (int i = 0; i < model->well_count; i++)
        if (text_find(text, &(const char *){model->wells[i].name}, 1) == 0)
            return i;
    return number >= 1 && number <= model->well_count && !*end ? (int)number - 1 : NO_WELL;
}

/* It may be a slip for a choice of start, as well as for a well. */
static void refuse_word(const Model *model, const char *word, Error *error)
{
    const Setting *row = &setting_table()->model_row[model->spec.id][SETTING_START];
    const char *names[MAX_WELLS + MOST_CHOICES];
    int count = 0;
    for (; count < model->well_count; count++)
        names[count] = model->wells[count].name;
    for (int i = 0; i < row->choice_count; i++)
        if (text_find(row->choices[i], names, count) < 0)
            names[count++] = row->choices[i];
    if (text_choose(word, names, count, "place", error) >= 0)
        error_refuse(error, "'%s' is no single state; set it as the start", word);
    if (!strncasecmp(word, "well", 4))
        error_refuse(error, "there is no '%.60s'; the wells count from 1 to %d", word,
                     model->well_count);
}

/* Rounding may have left it just outside the restriction, which the model can then mend. */
static State peak_of(const Model *model, int well)
{
    State peak = model->wells[well].peak;
    if (model->spec.restriction == RESTRICT_SORTED)
        model_carries_over(model, model, &peak);
    return peak;
}

static bool is_word(const char *text)
{
    const char *end = text;
    while (isalpha((unsigned char)*end))
        end++;
    return end - text >= 2 &&
           (!*end || *end == ' ' || *end == '-' || *end == '_' || isdigit((unsigned char)*end));
}

static bool find_state(const Model *model, const char *text, State *state, Error *error)
{
    const ModelType *type = model->type;
    if (type->place_named && type->place_named(&model->spec, text, state, error))
        return true;
    const int well = well_named(model, text);
    if (well != NO_WELL)
        *state = peak_of(model, well);
    if (well != NO_WELL || type->place_named)
        return well != NO_WELL;
    double values[MAX_WHOLES + MAX_REALS];
    const int count = formula_list(text, NO_SCOPE, values, LENGTH(values), error);
    if (count < 0 && is_word(text))
        refuse_word(model, text, error);
    return count >= 0 && type->place(model, values, count, state, error);
}

bool model_read_state(const Model *model, const char *text, State *state, Error *error)
{
    *state = (State){0};
    return find_state(model, text, state, error) &&
           (isfinite(model->type->energy(model, state)) ||
            error_refuse(error, "the target has no mass at %.60s", text));
}

static bool is_state_name(const ModelSpec *spec, const char *text)
{
    return spec->type->place_named && spec->type->place_named(spec, text, &(State){0}, &(Error){0});
}

/* A choice is for the model that offers it to carry out, and means nothing to the others. */
static bool read_start(const Model *model, State *start, Error *error)
{
    const char *text = model->spec.start;
    *start = model->start;
    return !text || model->spec.scattered ||
           (setting_offers(setting_row(SETTING_START), text) &&
            !is_state_name(&model->spec, text)) ||
           model_read_state(model, text, start, error);
}

void model_take_start(Model *model)
{
    State start;
    if (model->spec.scattered)
        model->start = peak_of(model, int_max(model->type->basin(model, &model->start), 0));
    else if (read_start(model, &start, &(Error){0}))
        model->start = start;
}

int model_starts(const Model *model, State starts[MAX_WELLS])
{
    int count = 0;
    for (int i = 0; model->spec.scattered && i < model->well_count; i++) {
        starts[count] = peak_of(model, i);
        count += model_allows(model, &starts[count]);
    }
    if (count == 0)
        starts[count++] = model->start;
    return count;
}

State model_clear_of_rim(const Model *model, const State *state)
{
    State clear = *state;
    const bool typed = model->spec.home || model->spec.start;
    for (int axis = 0; typed && isinf(model->states) && axis < model->spec.reals; axis++) {
        const double hair = 1e-6 * fmax(model->unit, fabs(clear.real[axis] - model->centre[axis]));
        const bool home = model->type->is_home(model, &clear);
        State side[] = {clear, clear};
        side[0].real[axis] -= hair;
        side[1].real[axis] += hair;
        const bool above = model->type->is_home(model, &side[1]) == home;
        const bool below = model->type->is_home(model, &side[0]) == home;
        if (above != below && isfinite(model->type->energy(model, &side[above])))
            clear = side[above];
    }
    return clear;
}

bool check_start(Spec *spec, Error *error)
{
    const char *text = spec->model.start;
    const bool is_offered = !text || setting_offers(spec_row(spec, SETTING_START), text);
    /* A model may take long to build, and a key waits for this. */
    if (spec->model.restriction == RESTRICT_NONE ? is_offered || is_state_name(&spec->model, text)
                                                 : is_offered && !spec->model.home)
        return true;
    Model model;
    model_init(&model, &spec->model);
    if (!read_start(&model, &(State){0}, error))
        return setting_blame("start", error);
    const char *usual = spec_row(spec, SETTING_START)->fallback;
    if (!is_offered && setting_offers(setting_row(SETTING_START), text) &&
        !is_state_name(&spec->model, text))
        spec->model.start = usual ? memo_text(usual) : NULL;
    return model_allows(&model, &model.start) ||
           REFUSE_SETTING("restrict", error, "the start is %s; change one of them",
                          spec->model.restriction == RESTRICT_HOME ? "outside S" : "not sorted");
}

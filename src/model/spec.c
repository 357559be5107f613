/* Reading a Spec back, a setting at a time. */
#include "metastab/model/spec.h"

#include "metastab/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool spec_uses(const Spec *spec, SettingId id)
{
    const Setting *setting = &setting_table[id];
    if (!setting_fits_model(id, spec->model.id))
        return false;
    if (setting->group == GROUP_LADDER && spec->scheme == SCHEME_SINGLE)
        return false;
    switch (id) {
    case SETTING_LEAPS:
        return spec->move == MOVE_HMC;
    case SETTING_SWAPS:
        return spec->scheme == SCHEME_SWAPPING;
    case SETTING_HOTTEST:
        return spec->ladder.shape != LADDER_LIST;
    case SETTING_STRENGTH:
        return spec->ladder.dampening >= DAMPENING_PARTIAL;
    case SETTING_LEVEL_WEIGHTS:
        return spec->scheme == SCHEME_TEMPERING;
    default:
        return true;
    }
}

const char *spec_prerequisite(const Spec *spec, SettingId id)
{
    if (!setting_fits_model(id, spec->model.id))
        return "another model";
    if ((id == SETTING_DAMPENING || id == SETTING_STRENGTH) &&
        spec_has_constant_volume(&spec->model))
        return "spins, or a mixture of unequal widths, under tempering or swapping";
    if (id == SETTING_LEAPS)
        return "the move hmc";
    if (id == SETTING_HOTTEST && spec->scheme != SCHEME_SINGLE)
        return "a ladder that is not a list";
    if (id == SETTING_STRENGTH && spec->scheme != SCHEME_SINGLE)
        return "partial or power dampening";
    return id == SETTING_SWAPS           ? "the scheme swapping"
           : id == SETTING_LEVEL_WEIGHTS ? "the scheme tempering"
                                         : "the scheme tempering or swapping";
}

int spec_choice(const Spec *spec, SettingId id)
{
    const int choices[SETTING_COUNT] = {
        [SETTING_MODEL] = (int)spec->model.id,
        [SETTING_START] = (int)spec->model.start,
        [SETTING_RESTRICT] = (int)spec->model.restriction,
        [SETTING_MOVE] = (int)spec->move,
        [SETTING_SCHEME] = (int)spec->scheme,
        [SETTING_SWAPS] = (int)spec->swaps,
        [SETTING_LADDER] = (int)spec->ladder.shape,
        [SETTING_DAMPENING] = (int)spec->ladder.dampening,
        [SETTING_LEVEL_WEIGHTS] = (int)spec->ladder.weights,
        [SETTING_GLYPHS] = (int)spec->view.glyphs,
        [SETTING_SPEED] = isfinite(spec->view.speed) != 0,
    };
    return choices[id];
}

static int copy_list(double *values, const double *list, int count)
{
    memcpy(values, list, (size_t)count * sizeof *values);
    return count;
}

static bool all_equal(const double *list, int count)
{
    return memcmp(list, list + 1, (size_t)(count - 1) * sizeof *list) == 0;
}

bool spec_has_constant_volume(const ModelSpec *model)
{
    return model->id == MODEL_VALLEY ||
           (model->id == MODEL_MIXTURE && all_equal(model->sigma, model->components));
}

bool spec_dampens_in_vain(const Spec *spec)
{
    return spec_uses(spec, SETTING_DAMPENING) && spec->ladder.dampening != DAMPENING_NONE &&
           spec_has_constant_volume(&spec->model);
}

int spec_numbers(const Spec *spec, SettingId id, double values[MAX_LEVELS])
{
    const ModelSpec *model = &spec->model;
    const Setting *setting = &setting_table[id];
    if (spec_choice(spec, id) < setting->choice_count || setting->kind == KIND_NAME ||
        setting->kind == KIND_CHOICE_OR_FORMULA)
        return 0;
    switch (id) {
    case SETTING_FIELD:
        return copy_list(values, model->field, model->id == MODEL_POTTS ? model->q : 1);
    case SETTING_MEANS:
        return copy_list(values, model->mean, model->components);
    case SETTING_SIGMA:
        return copy_list(values, model->sigma,
                         all_equal(model->sigma, model->components) ? 1 : model->components);
    case SETTING_WEIGHTS:
        return copy_list(values, model->weight, model->components);
    case SETTING_LADDER:
        return copy_list(values, spec->ladder.t, spec->ladder.levels);
    default:
        break;
    }
    const double numbers[SETTING_COUNT] = {
        [SETTING_Q] = model->q,
        [SETTING_N] = model->n,
        [SETTING_BETA] = model->beta,
        [SETTING_BASE] = model->base,
        [SETTING_LEFT] = model->left,
        [SETTING_RIGHT] = model->right,
        [SETTING_STEP] = spec->step,
        [SETTING_LEAPS] = spec->leaps,
        [SETTING_LEVELS] = spec->ladder.levels,
        [SETTING_HOTTEST] = spec->ladder.hottest,
        [SETTING_STRENGTH] = spec->ladder.strength,
        [SETTING_WALKERS] = spec->walkers,
        [SETTING_SEED] = (double)spec->seed,
        [SETTING_SPEED] = spec->view.speed,
        [SETTING_FPS] = spec->view.fps,
    };
    return copy_list(values, &numbers[id], 1);
}

void spec_text(const Spec *spec, SettingId id, char *out, size_t size)
{
    const Setting *setting = &setting_table[id];
    const int choice = spec_choice(spec, id);
    out[0] = '\0';
    if (choice < setting->choice_count) {
        text_append(out, size, "%s", setting->choices[choice]);
    } else if (id == SETTING_SEED) {
        text_append(out, size, "%" PRIu64, spec->seed);
    } else if (id == SETTING_THEME || id == SETTING_DAMPENING) {
        text_append(out, size, "%s", id == SETTING_THEME ? spec->view.theme : spec->ladder.formula);
    } else {
        double values[MAX_LEVELS];
        const int count = spec_numbers(spec, id, values);
        for (int i = 0; i < count; i++)
            text_append(out, size, "%s%s", i ? "," : "", text_number(values[i]).text);
    }
}

bool spec_differs(const Spec *a, const Spec *b, SettingId id)
{
    if (spec_uses(a, id) != spec_uses(b, id))
        return true;
    if (!spec_uses(a, id))
        return false;
    char text_a[SETTINGS_BYTES], text_b[SETTINGS_BYTES];
    spec_text(a, id, text_a, sizeof text_a);
    spec_text(b, id, text_b, sizeof text_b);
    return strcmp(text_a, text_b) != 0;
}

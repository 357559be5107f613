#include "metastab/model/spins.h"

#include "models.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const ModelType *const registry[] = {
    [MODEL_POTTS] = &potts_model,
    [MODEL_ISING] = &ising_model,
    [MODEL_VALLEY] = &valley_model,
    [MODEL_MIXTURE] = &mixture_model,
};

void model_init(Model *model, const ModelSpec *spec)
{
    memset(model, 0, sizeof *model);
    model->spec = *spec;
    model->unit = 1;
    model->constant_volume = spec_has_constant_volume(spec);
    model->type = spec->id == MODEL_POTTS && spec->q == 2 ? &two_colour_model : registry[spec->id];
    model->type->init(model);
    model->starts_home = model->type->is_home(model, &model->start);
}

static bool has_counts(const Model *model)
{
    return model->type->space == SPACE_COUNTS;
}

Nats model_log_weight(const Model *model, Level level, const State *state)
{
    const double power = (has_counts(model) ? 1 : 0) - level.d;
    const Nats heated = level.t * model->type->energy(model, state);
    return power == 0 ? heated : heated + power * model->type->log_volume(model, state);
}

bool model_allows(const Model *model, const State *state)
{
    if (model->spec.restriction == RESTRICT_SORTED)
        for (int k = 1; k < model->spec.q; k++)
            if (state->count[k] > state->count[k - 1])
                return false;
    return model->spec.restriction != RESTRICT_HOME || model->type->is_home(model, state);
}

static double well_coordinate(const Model *model, const Well *well, const State *state)
{
    if (!has_counts(model))
        return state->x;
    const int count =
        well->colour == NO_COLOUR ? spins_largest(model, state) : state->count[well->colour];
    return (double)count / model->spec.n;
}

int model_basin(const Model *model, const State *state)
{
    const Well *wells = model->wells;
    if (!has_counts(model)) {
        int passed = 0;
        for (int i = 1; i < model->well_count; i++)
            passed += state->x > wells[i].basin.low;
        return passed;
    }
    const bool has_disordered = wells[0].colour == NO_COLOUR;
    for (int i = has_disordered; i < model->well_count; i++)
        if (state->count[wells[i].colour] > wells[i].rim)
            return i;
    return has_disordered ? 0 : NO_WELL;
}

int model_core(const Model *model, const State *state)
{
    for (int i = 0; i < model->well_count; i++) {
        const Well *well = &model->wells[i];
        const double at = well_coordinate(model, well, state);
        if (at >= well->core.low && at <= well->core.high)
            return i;
    }
    return NO_WELL;
}

/* Basins of a majority do not overlap, so colours with the same field have the same mass. */
static bool are_twins(const Model *model, const Well *a, const Well *b)
{
    return model->spec.restriction == RESTRICT_NONE && a->colour != NO_COLOUR &&
           b->colour != NO_COLOUR && model->field[a->colour] == model->field[b->colour] &&
           a->rim == b->rim && a->rim >= model->spec.n / 2;
}

void model_well_masses(const Model *model, Level level, Probability mass[MAX_WELLS])
{
    const Nats total = model->type->log_mass(model, level, REGION_ALL);
    for (int well = 0; well < model->well_count; well++)
        mass[well] = well > 0 && are_twins(model, &model->wells[well - 1], &model->wells[well])
                         ? mass[well - 1]
                         : exp(model->type->log_mass(model, level, REGION_WELL + well) - total);
}

static int descending(const void *a, const void *b)
{
    return *(const int *)b - *(const int *)a;
}

State model_adopt(const Model *model, const Model *from, const State *state)
{
    if (model->type != from->type || (has_counts(model) && model->spec.q != from->spec.q))
        return model->start;
    State adopted = *state;
    if (has_counts(model) && model->spec.n != from->spec.n) {
        double share[MAX_COLOURS] = {0};
        for (int k = 0; k < model->spec.q; k++)
            share[k] = (double)state->count[k] / from->spec.n;
        adopted = spins_nearest(model->spec.n, model->spec.q, share);
    }
    if (model->spec.restriction == RESTRICT_SORTED)
        qsort(adopted.count, (size_t)model->spec.q, sizeof *adopted.count, descending);
    if (model->type->space == SPACE_INTEGERS)
        adopted.x = fmin(fmax(adopted.x, -model->spec.left), model->spec.right);
    return model_allows(model, &adopted) ? adopted : model->start;
}

double model_state_count(const Model *model)
{
    if (!has_counts(model))
        return model->type->space == SPACE_REALS ? INFINITY
                                                 : model->spec.left + model->spec.right + 1.0;
    double count = 1; /* n + q - 1 choose q - 1 */
    for (int k = 1; k < model->spec.q; k++)
        count = count * (model->spec.n + k) / k;
    return count;
}

State model_first_state(const Model *model)
{
    if (has_counts(model))
        return (State){.count = {model->spec.n}};
    return (State){.x = -model->spec.left};
}

bool model_next_state(const Model *model, State *state)
{
    if (!has_counts(model))
        return ++state->x <= model->spec.right;
    /* An odometer on the later colours, with the first holding the rest. */
    for (int k = 1; k < model->spec.q; k++) {
        if (state->count[0] > 0) {
            state->count[0]--;
            state->count[k]++;
            return true;
        }
        state->count[0] = state->count[k];
        state->count[k] = 0;
    }
    return false;
}

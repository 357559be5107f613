/* Counts as states: finding, listing and telling of them. */
#include "metastab/base/numbers.h"
#include "metastab/base/text.h"

#include "spins.h"

#include <gsl/gsl_statistics.h>
#include <stdlib.h>

State spins_nearest(int n, int q, const double share[MAX_COLOURS])
{
    State state = {0};
    double remainder[MAX_COLOURS] = {0};
    int left = n;
    for (int k = 0; k < q; k++) {
        state.count[k] = int_clamp((int)(share[k] * n), 0, left);
        remainder[k] = share[k] * n - state.count[k];
        left -= state.count[k];
    }
    for (; left > 0; left--) {
        const size_t k = gsl_stats_max_index(remainder, 1, (size_t)q);
        state.count[k]++;
        remainder[k]--;
    }
    return state;
}

int spins_largest(const Model *model, const State *state)
{
    int largest = 0;
    for (int k = 0; k < model->spec.q; k++)
        largest = int_max(largest, state->count[k]);
    return largest;
}

State spins_even_counts(int n, int q)
{
    State state = {0};
    for (int k = 0; k < q; k++)
        state.count[k] = n / q + (k < n % q);
    return state;
}

bool spins_is_sorted(const Model *model, const State *state)
{
    for (int k = 1; k < model->spec.q; k++)
        if (state->count[k] > state->count[k - 1])
            return false;
    return true;
}

/* For two colours. More have a chart of their own. */
State spins_state_at(const Model *model, double order)
{
    const double share[MAX_COLOURS] = {(1 - order) / 2, (1 + order) / 2};
    return spins_nearest(model->spec.n, model->spec.q, share);
}

/* Rounds the running total, so that the counts sum to n. */
bool spins_place(const Model *model, const double *shares, int count, State *state, Error *error)
{
    const int q = model->spec.q;
    if (count != q)
        return error_refuse(error, "it needs a count or a share for each of the %d colours", q);
    double total = 0, sum = 0;
    for (int k = 0; k < q; k++)
        total += shares[k] < 0 ? NAN : shares[k];
    if (!(total > 0 && isfinite(total)))
        return error_refuse(error, "it needs shares of 0 or more, and not all 0");
    for (int k = 0, given = 0; k < q; k++) {
        sum += shares[k];
        state->count[k] = (int)lround(sum / total * model->spec.n) - given;
        given += state->count[k];
    }
    return true;
}

static int descending(const void *a, const void *b)
{
    return *(const int *)b - *(const int *)a;
}

bool spins_adopt(const Model *model, const Model *from, State *state)
{
    if (model->spec.q != from->spec.q)
        return false;
    if (model->spec.n != from->spec.n) {
        double share[MAX_COLOURS] = {0};
        for (int k = 0; k < model->spec.q; k++)
            share[k] = (double)state->count[k] / from->spec.n;
        *state = spins_nearest(model->spec.n, model->spec.q, share);
    }
    if (model->spec.restriction == RESTRICT_SORTED)
        qsort(state->count, (size_t)model->spec.q, sizeof *state->count, descending);
    return true;
}

State spins_first_state(const Model *model)
{
    return (State){.count = {model->spec.n}};
}

/* An odometer on the later colours, with the first holding the rest. */
bool spins_advance(int q, State *state)
{
    for (int k = 1; k < q; k++) {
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

bool spins_next_state(const Model *model, State *state)
{
    return spins_advance(model->spec.q, state);
}

double spins_state_count(const ModelSpec *spec)
{
    double states = 1; /* n + q - 1 choose q - 1 */
    for (int k = 1; k < spec->q; k++)
        states = states * (spec->n + k) / k;
    return states;
}

void spins_tell_move(const Model *model, const State *from, const State *to, char *out, size_t size)
{
    int left = 0, joined = 0, moved = 0;
    for (int k = 0; k < model->spec.q; k++) {
        const int change = to->count[k] - from->count[k];
        left = change < 0 ? k : left;
        joined = change > 0 ? k : joined;
        moved += int_max(change, 0);
    }
    if (moved == 1)
        text_append(out, size, "a spin %s → %s", model->type->colour_names[left],
                    model->type->colour_names[joined]);
    else
        text_append(out, size, moved ? "recolour the clusters" : "keep the colour");
}

#include "line.h"

#include "metastab/base/numbers.h"

#include <stdio.h>

int line_basin(const Model *model, const State *state)
{
    int passed = 0;
    for (int i = 1; i < model->well_count; i++)
        passed += state->x > model->wells[i].basin.low;
    return passed;
}

int line_core(const Model *model, const State *state)
{
    for (int i = 0; i < model->well_count; i++)
        if (state->x >= model->wells[i].core.low && state->x <= model->wells[i].core.high)
            return i;
    return NO_WELL;
}

double line_order(const Model *model, const State *state)
{
    (void)model;
    return state->x;
}

Nats line_profile(const Model *model, Level level, double order)
{
    return model_log_weight(model, level, &(State){.x = order});
}

bool line_place(Interval range, const double *values, int count, State *state, Error *error)
{
    state->x = values[0];
    return (count == 1 && state->x >= range.low && state->x <= range.high) ||
           error_refuse(error, "it needs one x, from %g to %g", range.low, range.high);
}

void line_set_wells(Model *model, const double *peaks, const double *passes, int count)
{
    model->order_name = "x";
    model->well_count = count;
    model->pass_count = count - 1;
    for (int i = 0; i + 1 < count; i++)
        model->passes[i] = (WellPass){{.x = passes[i]}, {i, i + 1}};
    for (int i = 0; i < count; i++) {
        Well *well = &model->wells[i];
        well->colour = NO_COLOUR;
        well->peak.x = peaks[i];
        well->basin.low = i > 0 ? passes[i - 1] : -INFINITY;
        well->basin.high = i + 1 < count ? passes[i] : INFINITY;
        const double reach =
            CORE_REACH * fmin(peaks[i] - well->basin.low, well->basin.high - peaks[i]);
        well->core = (Interval){peaks[i] - reach, peaks[i] + reach};
        if (count == 2)
            snprintf(well->name, sizeof well->name, "%s", i ? "right" : "left");
        else
            snprintf(well->name, sizeof well->name, "well %d", (unsigned char)(i + 1));
    }
}

/* Where the states are whole numbers, an edge just past one must not be rounded back onto it. */
static float kernel_edge(const Model *model, double edge)
{
    return kernel_real(model, 0, isfinite(model->states) ? ceil(edge) : edge);
}

static void fill_sets(LineConstants *line, const Model *model)
{
    const LineSet allowed = line_allowed(model, WHOLE_LINE), *home = &line_of(&model->spec)->home;
    line->low_wall = kernel_edge(model, allowed.part[0].low);
    line->high_wall = kernel_edge(model, allowed.part[int_max(allowed.count - 1, 0)].high);
    line->kept_home = allowed.count > 1;
    line->home_edges = 0;
    line->home_edge[0] = -INFINITY;
    for (int i = home->count; i-- > 0;) {
        line->home_edge[line->home_edges++] = kernel_edge(model, home->part[i].high);
        if (isfinite(home->part[i].low))
            line->home_edge[line->home_edges++] = kernel_edge(model, home->part[i].low);
    }
}

void line_fill_ticks(LineConstants *line, const Model *model, int axis)
{
    line->first_tick = kernel_real(model, axis, model->order_scale.low);
    line->ticks_per_unit = (float)(model->order_scale.ticks_per_unit * model->unit);
    line->last_tick = (float)model->order_scale.last_tick;
}

void line_fill_constants(KernelConstants *constants, const Model *model)
{
    LineConstants *line = (LineConstants *)constants->own;
    fill_sets(line, model);
    for (int i = 0; i < MAX_WELLS; i++) {
        const Interval core =
            i < model->well_count ? model->wells[i].core : (Interval){INFINITY, INFINITY};
        line->core_low[i] = kernel_real(model, 0, core.low);
        line->core_high[i] = kernel_real(model, 0, core.high);
    }
    line_fill_ticks(line, model, 0);
    for (int i = 0; i < model->well_count; i++) {
        line->basin_low[i] = kernel_real(model, 0, model->wells[i].basin.low);
        line->left_neighbour[i + 1] = i > 0 ? line->core_high[i - 1] : -INFINITY;
        line->right_neighbour[i + 1] = i + 1 < MAX_WELLS ? line->core_low[i + 1] : INFINITY;
    }
    constants->reference_log_volume = model_log_volume(model, &model->start);
}

State integers_state_at(const Model *model, double order)
{
    (void)model;
    return (State){.x = round(order)};
}

bool integers_place(const Model *model, const double *values, int count, State *state, Error *error)
{
    if (!line_place(model->order_range, values, count, state, error))
        return false;
    *state = integers_state_at(model, state->x);
    return true;
}

bool integers_adopt(const Model *model, const Model *from, State *state)
{
    (void)from;
    state->x = fmin(fmax(state->x, model->order_range.low), model->order_range.high);
    return true;
}

State integers_first_state(const Model *model)
{
    return (State){.x = model->order_range.low};
}

bool integers_next_state(const Model *model, State *state)
{
    return ++state->x <= model->order_range.high;
}

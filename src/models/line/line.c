#include "line.h"

#include <math.h>
#include <stdio.h>

Interval line_region(const Model *model, int region)
{
    Interval span = {-INFINITY, INFINITY};
    if (region >= REGION_WELL)
        span = model->wells[region - REGION_WELL].basin;
    if (region == REGION_HOME || model->spec.restriction == RESTRICT_HOME)
        span.high = fmin(span.high, line_home_edge(model));
    return span;
}

bool line_is_home(const Model *model, const State *state)
{
    return state->x < line_home_edge(model);
}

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

Nats line_log_mass(const Model *model, Level level, int region)
{
    return model->type->log_mass_within(model, level, line_region(model, region));
}

Nats line_log_mass_below(const Model *model, double order)
{
    const Interval below = {-INFINITY, fmin(line_region(model, REGION_ALL).high, order)};
    return model->type->log_mass_within(model, COLD_LEVEL, below);
}

bool line_place(Interval range, const double *values, int count, State *state, Error *error)
{
    state->x = values[0];
    return (count == 1 && state->x >= range.low && state->x <= range.high) ||
           error_refuse(error, "place needs one x, from %g to %g", range.low, range.high);
}

void line_set_wells(Model *model, const double *peaks, const double *passes, int count)
{
    model->order_name = "x";
    model->well_count = count;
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

void line_fill_constants(KernelConstants *constants, const Model *model, float wall)
{
    LineConstants *line = (LineConstants *)constants->own;
    line->home_edge = kernel_real(model, 0, line_home_edge(model));
    line->wall = model->spec.restriction == RESTRICT_HOME ? line->home_edge : wall;
    for (int i = 0; i < MAX_WELLS; i++) {
        const Interval core =
            i < model->well_count ? model->wells[i].core : (Interval){INFINITY, INFINITY};
        line->core_low[i] = kernel_real(model, 0, core.low);
        line->core_high[i] = kernel_real(model, 0, core.high);
    }
    line->first_tick = kernel_real(model, 0, model->order_scale.low);
    line->ticks_per_unit = (float)(model->order_scale.ticks_per_unit * model->unit);
    line->last_tick = (float)model->order_scale.last_tick;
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

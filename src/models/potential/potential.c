#include "potential.h"

#include "metastab/base/numbers.h"
#include "metastab/core/chart.h"
#include "metastab/core/home.h"
#include "metastab/core/start.h"

#include "mass/line_mass.h"
#include "mass/plane_mass.h"
#include "models/density/density.h"
#include "survey/survey.h"

#include <stdio.h>

static const char *const axis_names[MAX_REALS] = {"x", "y"};

static bool is_plane(const Model *model)
{
    return model->spec.reals == 2;
}

static Nats energy(const Model *model, const State *state)
{
    return -model->spec.beta * potential_value(&model->spec, state);
}

static int map_byte(const Model *model, const State *state)
{
    const WellMap *map = potential_survey(&model->spec)->map;
    return map->cell[map_cell(map, state)];
}

static int basin(const Model *model, const State *state)
{
    return is_plane(model) ? map_byte(model, state) & MAP_WELL : line_basin(model, state);
}

static int core(const Model *model, const State *state)
{
    if (!is_plane(model))
        return line_core(model, state);
    const int byte = map_byte(model, state);
    return byte & MAP_CORE ? byte & MAP_WELL : NO_WELL;
}

static bool is_home(const Model *model, const State *state)
{
    return !is_plane(model)   ? line_is_home(model, state)
           : model->spec.home ? home_holds(&model->spec, state)
                              : basin(model, state) == potential_of(&model->spec)->home_well;
}

static double order(const Model *model, const State *state)
{
    return state->real[potential_of(&model->spec)->order_axis];
}

/* On a plane, the lowest of some states that have the value. */
static State state_at(const Model *model, double value)
{
    enum { TRIES = 64 };
    const int across = 1 - potential_of(&model->spec)->order_axis;
    State best = model->start, state = best;
    best.real[1 - across] = state.real[1 - across] = value;
    Nats most = -INFINITY;
    for (int i = 0; is_plane(model) && i < TRIES + model->well_count; i++) {
        const Interval span = model->plane[across].span;
        state.real[across] = i < TRIES ? span.low + (span.high - span.low) * (i + 0.5) / TRIES
                                       : model->wells[i - TRIES].peak.real[across];
        const Nats weight = energy(model, &state);
        best = weight > most ? state : best;
        most = fmax(most, weight);
    }
    return best;
}

static bool place(const Model *model, const double *values, int count, State *state, Error *error)
{
    const Interval *range = potential_of(&model->spec)->range;
    if (!is_plane(model))
        return line_place(range[0], values, count, state, error);
    bool fits = count == MAX_REALS;
    for (int k = 0; k < MAX_REALS && fits; k++) {
        state->real[k] = values[k];
        fits = values[k] >= range[k].low && values[k] <= range[k].high;
    }
    return fits || error_refuse(error, "it needs x,y, with x from %g to %g and y from %g to %g",
                                range[0].low, range[0].high, range[1].low, range[1].high);
}

/* The usual range follows β and h. A walker that it leaves behind stays in its well. */
static bool adopt(const Model *model, const Model *from, State *state)
{
    const Potential *potential = potential_of(&model->spec);
    if (model->spec.reals != from->spec.reals)
        return false;
    if (isinf(energy(model, state)) && !potential->typed_range &&
        potential->formula == potential_of(&from->spec)->formula &&
        isfinite(expression_value(potential_expression(&model->spec), state->real)))
        *state = model->wells[basin(model, state)].peak;
    return isfinite(energy(model, state));
}

static void set_wells(Model *model, const Survey *survey)
{
    const int axis = survey->order_axis, count = survey->well_count;
    double peaks[MAX_WELLS] = {0}, passes[MAX_WELLS] = {0};
    for (int i = 0; i < count; i++) {
        peaks[i] = survey->wells[i].at.real[axis];
        if (i > 0)
            passes[i - 1] =
                is_plane(model) ? (peaks[i - 1] + peaks[i]) / 2 : survey->passes[i - 1].at.x;
    }
    line_set_wells(model, peaks, passes, count);
    model->order_name = axis_names[axis];
    model->start = survey->wells[0].at;
    for (int i = 0; i < count && is_plane(model); i++) {
        Well *well = &model->wells[i];
        const double reach = survey_core_reach(survey, i);
        well->peak = survey->wells[i].at;
        well->core = (Interval){peaks[i] - reach, peaks[i] + reach};
        if (count == 2 && axis == 1)
            snprintf(well->name, sizeof well->name, "%s", i ? "upper" : "lower");
        if (well->peak.x < model->start.x - 1e-2 * survey->wells[i].width)
            model->start = well->peak;
        model->passes[i] =
            (WellPass){survey->passes[i].at, {survey->joins[i][0], survey->joins[i][1]}};
    }
}

static void set_frame(Model *model, const Survey *survey)
{
    const Interval frame = model->order_range = survey->frame[survey->order_axis];
    const Interval range = survey->range[survey->order_axis];
    const double length = frame.high - frame.low;
    const Interval span = {fmax(range.low, frame.low - length),
                           fmin(range.high, frame.high + length)};
    model->order_scale = order_scale_fine(frame, survey->scale / sqrt(model->spec.beta));
    const bool is_boxed = potential_of(&model->spec)->typed_range;
    model->profile_axis =
        (ProfileAxis){span,
                      {is_boxed && span.low == range.low, is_boxed && span.high == range.high},
                      model->order_name,
                      NAN};
    const State centre = survey_centre(survey);
    model->unit = 0;
    for (int k = 0; k < model->spec.reals; k++) {
        model->centre[k] = centre.real[k];
        model->plane[k] = (PlaneAxis){axis_names[k], survey->frame[k]};
    }
    for (int i = 0; i < survey->well_count; i++)
        model->unit = fmax(model->unit, fmax(survey->wells[i].width,
                                             state_distance(&centre, &survey->wells[i].at)));
    if (is_plane(model))
        model->chart = &plane_chart;
}

/* A walk takes the square of a length, in steps, to go that far. */
static void set_pace(Model *model, const Survey *survey)
{
    const Potential *potential = potential_of(&model->spec);
    const Ground ground = potential_ground(&model->spec);
    const double step = potential->step * potential->scale / sqrt(model->spec.beta);
    const double hot_step = step / sqrt(survey_hottest(survey, model->spec.beta, potential->scale));
    double widest = 0, longest = 0;
    for (int k = 0; k < model->spec.reals; k++) {
        longest = fmax(longest, survey->frame[k].high - survey->frame[k].low);
        for (int i = 0; i < survey->well_count; i++)
            widest = fmax(widest, landmark_spread(&ground, &survey->wells[i], k));
    }
    model->settling_moves = 100 * pow(fmax(widest / step, 1), 2);
    model->crossing_moves = fmin(fmax(pow(longest / hot_step, 2), 100), 1e4);
}

static void init(Model *model)
{
    Potential *potential = (Potential *)model->spec.own;
    const Survey *survey = potential_survey(&model->spec);
    model->states = INFINITY;
    potential->order_axis = survey->order_axis;
    set_wells(model, survey);
    set_frame(model, survey);
    set_pace(model, survey);
    model_take_start(model);
    potential->home_well = basin(model, &model->start);
    if (!is_plane(model) && !model->spec.home)
        line_set_home_basin(model, &model->start);
}

static PlaneParts parts_of(const Model *model)
{
    const ModelSpec *spec = &model->spec;
    return (PlaneParts){spec->home ? home_condition(spec) : NULL, model->start,
                        spec->restriction == RESTRICT_HOME, potential_of(spec)->home_well};
}

static void *build_plane_mass(const void *source)
{
    const Model *model = source;
    const Ground ground = potential_ground(&model->spec);
    const PlaneParts parts = parts_of(model);
    return plane_mass_new(&ground, potential_survey(&model->spec), &parts);
}

static void discard_plane_mass(void *mass)
{
    plane_mass_free(mass);
}

static const PlaneMass *plane_mass_of(const Model *model)
{
    static const MemoKind kind = {build_plane_mass, discard_plane_mass};
    const ModelSpec *spec = &model->spec;
    if (!spec->home && spec->restriction != RESTRICT_HOME)
        return potential_survey(spec)->plane_mass;
    const double numbers[] = {spec->restriction, model->start.real[0], model->start.real[1]};
    const Digest key =
        digest_add(survey_digest(spec), (const void *)&spec->home, sizeof spec->home);
    return memo_borrow(&kind, digest_add(key, numbers, sizeof numbers), model);
}

enum { REGION_AWAY = -1 };

static Nats plane_log_mass(const Model *model, Level level, int region)
{
    const PlaneMass *mass = plane_mass_of(model);
    Nats sum = -INFINITY;
    for (int well = 0; well < model->well_count; well++)
        for (int typed = 0; typed < 2; typed++) {
            const bool at_home =
                model->spec.home ? typed : well == potential_of(&model->spec)->home_well;
            if (region == REGION_ALL || region == REGION_WELL + well ||
                region == (at_home ? REGION_HOME : REGION_AWAY))
                sum = log_add(sum, plane_mass_of_part(mass, level.t * model->spec.beta,
                                                      plane_part(well, typed)));
        }
    return sum;
}

static Nats line_integral(const Model *model, Level level, Interval span)
{
    const Ground ground = potential_ground(&model->spec);
    return line_mass_within(potential_survey(&model->spec)->line_mass, &ground, level, span);
}

static Nats log_mass_within(const Model *model, Level level, Interval span)
{
    return is_plane(model)
               ? plane_mass_within(plane_mass_of(model), level.t * model->spec.beta, span)
               : line_log_sum(model, level, line_allowed(model, span), line_integral);
}

static Nats log_mass_below(const Model *model, double value)
{
    return log_mass_within(model, COLD_LEVEL, (Interval){-INFINITY, value});
}

static Nats log_mass(const Model *model, Level level, int region)
{
    return is_plane(model) ? plane_log_mass(model, level, region)
                           : line_log_mass(model, level, region);
}

Nats potential_log_mass_away(const Model *model, Level level)
{
    return is_plane(model) ? plane_log_mass(model, level, REGION_AWAY)
                           : line_log_mass_away(model, level);
}

static Nats profile(const Model *model, Level level, double value)
{
    return is_plane(model)
               ? plane_mass_profile(plane_mass_of(model), level.t * model->spec.beta, value)
               : line_profile(model, level, value);
}

double potential_step_width(const Chain *chain, Level level)
{
    const Potential *potential = potential_of(&chain->spec.model);
    return density_width(chain, level, potential->step * potential->scale);
}

static void usual_ramp(const ModelSpec *spec, char *out, size_t size)
{
    const Potential *potential = potential_of(spec);
    if (potential->has_field)
        snprintf(out, size, "field -1 1");
    else if (potential->has_sigma)
        snprintf(out, size, "sigma %.3g %.3g", potential->sigma / 2, potential->sigma * 2);
    else
        snprintf(out, size, "beta %.3g %.3g", fmax(spec->beta / 4, 1e-3),
                 fmin(spec->beta * 2, 100));
}

static void tell_move(const Model *model, const State *from, const State *to, char *out,
                      size_t size)
{
    const double rise = potential_value(&model->spec, to) - potential_value(&model->spec, from);
    snprintf(out, size, "move %s",
             isinf(rise) ? "into a wall"
             : rise > 0  ? "uphill"
             : rise < 0  ? "downhill"
                         : "on the level");
}

static const MoveType *const moves[] = {&potential_metropolis_move, &potential_mala_move,
                                        &potential_hmc_move, NULL};

const ModelType potential_model = {
    .name = "potential",
    .settings = potential_settings,
    .other_names = potential_other_names,
    .moves = moves,
    .kernels = &potential_kernels,
    .exact = &potential_exact,
    .unbounded = true,
    .resolve = potential_resolve,
    .init = init,
    .energy = energy,
    .is_home = is_home,
    .basin = basin,
    .core = core,
    .order = order,
    .state_at = state_at,
    .place = place,
    .profile = profile,
    .log_mass = log_mass,
    .log_mass_below = log_mass_below,
    .log_mass_within = log_mass_within,
    .adopt = adopt,
    .usual_ramp = usual_ramp,
    .tell_move = tell_move,
};

#include "potential.h"

#include "metastab/core/chart.h"
#include "metastab/core/home.h"
#include "metastab/core/start.h"

#include "models/density/density.h"
#include "models/potential/mass/potential_mass.h"
#include "models/potential/survey/survey.h"

#include <stdio.h>

static const char *const axis_names[MAX_REALS] = {"x", "y"};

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
    return lies_on_plane(model) ? map_byte(model, state) & MAP_WELL : line_basin(model, state);
}

static int core(const Model *model, const State *state)
{
    if (!lies_on_plane(model))
        return line_core(model, state);
    const int byte = map_byte(model, state);
    return byte & MAP_CORE ? byte & MAP_WELL : NO_WELL;
}

static bool is_home(const Model *model, const State *state)
{
    return !lies_on_plane(model) ? line_is_home(model, state)
           : model->spec.home    ? home_holds(&model->spec, state)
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
    for (int i = 0; lies_on_plane(model) && i < TRIES + model->well_count; i++) {
        const Interval span = model->plane[across].span;
        state.real[across] = i < TRIES ? span.low + (span.high - span.low) * (i + 0.5) / TRIES
                                       : model->wells[i - TRIES].peak.real[across];
        const Nats weight = energy(model, &state);
        best = weight > most ? state : best;
        most = fmax(most, weight);
    }
    return best;
}

/* A range that is not typed grows to hold a start, but not one so high. */
static bool is_within_reach(const Model *model, const double *values, Error *error)
{
    const Ground ground = potential_ground(&model->spec);
    const State at = {.real = {values[0], lies_on_plane(model) ? values[1] : 0}};
    const double height = ground_height(&ground, &at);
    return isinf(height) || height < -BOTTOMLESS ||
           error_refuse(error, "it needs a point where V is below %g, and not %.3g", -BOTTOMLESS,
                        height);
}

static bool place(const Model *model, const double *values, int count, State *state, Error *error)
{
    const Interval *range = potential_of(&model->spec)->range;
    if (count == model->spec.reals && !is_within_reach(model, values, error))
        return false;
    if (!lies_on_plane(model))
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
                lies_on_plane(model) ? (peaks[i - 1] + peaks[i]) / 2 : survey->passes[i - 1].at.x;
    }
    line_set_wells(model, peaks, passes, count);
    model->order_name = axis_names[axis];
    model->start = survey->wells[0].at;
    for (int i = 0; i < count && lies_on_plane(model); i++) {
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

/* Where h has tilted a well of a line away, its place stays in view, so that a ramp's loop does. */
static Interval order_frame(const Model *model, const Survey *survey)
{
    const Interval frame = survey->frame[survey->order_axis];
    if (lies_on_plane(model) || !potential_of(&model->spec)->has_field)
        return frame;
    ModelSpec untilted = model->spec;
    ((Potential *)untilted.own)->field = 0;
    const Survey *usual = potential_survey(&untilted);
    if (usual->refusal || usual->well_count <= survey->well_count)
        return frame;
    const Interval both = interval_hull(frame, usual->frame[0]);
    return both.high - both.low < 2 * (usual->frame[0].high - usual->frame[0].low) ? both : frame;
}

static void set_frame(Model *model, const Survey *survey)
{
    const Interval frame = model->order_range = order_frame(model, survey);
    const Interval range = survey->range[survey->order_axis];
    const double length = frame.high - frame.low;
    const Interval span = {fmax(range.low, frame.low - length),
                           fmin(range.high, frame.high + length)};
    model->order_scale = order_scale_fine(frame, survey->scale / sqrt(model->spec.beta));
    const Interval box = potential_of(&model->spec)->box[survey->order_axis];
    model->profile_axis =
        (ProfileAxis){span, {span.low == box.low, span.high == box.high}, model->order_name, NAN};
    const State centre = survey_centre(survey);
    model->unit = 0;
    for (int k = 0; k < model->spec.reals; k++) {
        model->centre[k] = centre.real[k];
        model->plane[k] = (PlaneAxis){axis_names[k], survey->frame[k]};
    }
    for (int i = 0; i < survey->well_count; i++)
        model->unit = fmax(model->unit, fmax(survey->wells[i].width,
                                             state_distance(&centre, &survey->wells[i].at)));
    if (lies_on_plane(model))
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
    if (!lies_on_plane(model) && !model->spec.home)
        line_set_home_basin(model, &model->start);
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
    .profile = potential_profile,
    .log_mass = potential_log_mass,
    .log_mass_below = potential_log_mass_below,
    .log_mass_within = potential_log_mass_within,
    .adopt = adopt,
    .usual_ramp = usual_ramp,
    .tell_move = tell_move,
};

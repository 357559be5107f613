#include "survey.h"

#include "metastab/base/system.h"

#include "models/potential/mass/line_mass.h"
#include "models/potential/mass/plane_mass.h"
#include "ponds.h"

#include <stdlib.h>

/* A pass as high as it is to a chain that may also leap from well to well, as it must over a wall
 * or where there is only a narrow way and nothing to climb. */
static double height_to_cross(const Survey *survey, int pass, double scale)
{
    const Landmark *a = &survey->wells[survey->joins[pass][0]];
    const Landmark *b = &survey->wells[survey->joins[pass][1]];
    const double leap =
        fmax(a->height, b->height) + pow(state_distance(&a->at, &b->at) / (2 * scale), 2);
    return survey->is_neck[pass] ? leap : fmin(survey->passes[pass].height, leap);
}

/* The most that must be climbed, from a well to its neighbour or on the way to a deeper one. */
static double barrier(const Survey *survey, double scale)
{
    Pond pond[MAX_WELLS];
    Col col[MAX_WELLS];
    Ponds ponds = {pond, col, survey->well_count, survey->well_count - 1};
    double most = 0;
    for (int i = 0; i < ponds.count; i++)
        pond[i] = (Pond){.floor = survey->wells[i].height};
    for (int i = 0; i < ponds.col_count; i++) {
        const int *joins = survey->joins[i];
        col[i] = (Col){{joins[0], joins[1]}, height_to_cross(survey, i, scale), i};
        most = fmax(most, col[i].height - fmin(pond[joins[0]].floor, pond[joins[1]].floor));
    }
    ponds_fill(&ponds);
    for (int i = 0; i < ponds.count; i++)
        most = isfinite(pond[i].depth) ? fmax(most, pond[i].depth) : most;
    return most;
}

double survey_hottest(const Survey *survey, double beta, double scale)
{
    return fmax(fmin(1 / (beta * barrier(survey, scale)), 0.5), fmax(survey->least_t, 1e-12));
}

static double highest_well(const Survey *survey)
{
    double highest = -INFINITY;
    for (int i = 0; i < survey->well_count; i++)
        highest = fmax(highest, survey->wells[i].height);
    return highest;
}

void survey_depths(Survey *survey, const Ground *ground)
{
    survey->lowest = survey->scale = INFINITY;
    for (int i = 0; i < survey->well_count; i++) {
        survey->lowest = fmin(survey->lowest, survey->wells[i].height);
        survey->scale = fmin(survey->scale, survey->wells[i].width * sqrt(ground->beta));
    }
}

void survey_frame(Survey *survey, const Outskirts *outskirts)
{
    const Ground *ground = outskirts->ground;
    const double nat = 1 / ground->beta, well = highest_well(survey);
    survey_depths(survey, ground);
    double pass = well;
    for (int i = 0; i + 1 < survey->well_count; i++)
        pass = survey->is_neck[i] ? pass : fmax(pass, height_to_cross(survey, i, survey->scale));
    const double ceiling = fmax(pass + (pass - survey->lowest) / 2, well + 8 * nat);
    for (int k = 0; k < ground->axes; k++) {
        const Interval wide = outskirts_below(outskirts, k, ceiling);
        /* Heavy tails reach the ceiling only far off, and so do the flanks of a pole. */
        const Interval near = outskirts_below(outskirts, k, fmax(pass, well + 2 * nat));
        const double first = outskirts->flank[k][0].well.at.real[k];
        const double last = outskirts->flank[k][1].well.at.real[k];
        const double most = fmax(4 * fmax(first - near.low, near.high - last), 0);
        const double limit = fmin(most, 4 * (outskirts->busy[k].high - outskirts->busy[k].low));
        const Interval frame = {fmax(wide.low, first - (ground->axes > 1 ? most : limit)),
                                fmin(wide.high, last + (ground->axes > 1 ? most : limit))};
        const Interval box = ground->box[k];
        const bool fills_box = box.high - box.low < 3 * (frame.high - frame.low);
        survey->frame[k] = ground->is_boxed && fills_box ? box : frame;
    }
}

void survey_range(Survey *survey, const Outskirts *outskirts)
{
    const Ground *ground = outskirts->ground;
    survey->least_t = outskirts_least_t(outskirts);
    const double hot = ground->beta * survey_hottest(survey, ground->beta, survey->scale);
    for (int k = 0; k < ground->axes; k++) {
        survey->range[k] = ground->box[k];
        if (ground->is_boxed)
            continue;
        /* The hottest level of the usual ladder has room too. */
        const Interval cold = outskirts_of_mass(outskirts, k), frame = survey->frame[k];
        const Interval warm = outskirts_below(outskirts, k, highest_well(survey) + 6 / hot);
        const double most = 2 * (frame.high - frame.low);
        survey->range[k] =
            (Interval){fmin(fmin(cold.low, frame.low), fmax(warm.low, frame.low - most)),
                       fmax(fmax(cold.high, frame.high), fmin(warm.high, frame.high + most))};
    }
}

State survey_centre(const Survey *survey)
{
    const Landmark *narrowest = survey->wells;
    State centre = {0};
    for (int k = 0; k < MAX_REALS; k++) {
        Interval hull = {INFINITY, -INFINITY};
        for (const Landmark *well = survey->wells; well < survey->wells + survey->well_count;
             well++) {
            hull = (Interval){fmin(hull.low, well->at.real[k]), fmax(hull.high, well->at.real[k])};
            narrowest = well->width < narrowest->width ? well : narrowest;
        }
        centre.real[k] = (hull.low + hull.high) / 2;
        centre.real[k] = fabs(centre.real[k]) < 1e-6 * narrowest->width ? 0 : centre.real[k];
    }
    for (const Landmark *well = survey->wells; well < survey->wells + survey->well_count; well++)
        if (state_distance(&well->at, &narrowest->at) > 0 && well->width < 4 * narrowest->width)
            return centre;
    return state_distance(&centre, &narrowest->at) > 1000 * narrowest->width ? narrowest->at
                                                                             : centre;
}

static void *build(const void *source)
{
    const Ground ground = potential_ground(source);
    Survey *survey = allocate(1, sizeof *survey);
    Error error;
    if (!(ground.axes == 1 ? line_survey(survey, &ground, potential_digest(source), &error)
                           : plane_survey(survey, &ground, &error)))
        survey->refusal = allocate_copy(&error, sizeof error);
    return survey;
}

static void discard(void *value)
{
    Survey *survey = value;
    free(survey->refusal);
    free(survey->landmarks);
    free(survey->map);
    line_mass_free(survey->line_mass);
    plane_mass_free(survey->plane_mass);
    free(survey);
}

static const MemoKind survey_kind = {build, discard};

static Digest survey_digest(const ModelSpec *spec)
{
    return digest_add(potential_digest(spec), &spec->beta, sizeof spec->beta);
}

const Survey *potential_survey(const ModelSpec *spec)
{
    return memo_borrow(&survey_kind, survey_digest(spec), spec);
}

Memo *potential_hold_survey(const ModelSpec *spec)
{
    return memo_hold(&survey_kind, survey_digest(spec), spec);
}

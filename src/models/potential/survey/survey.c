#include "survey.h"

#include "metastab/base/system.h"

#include "models/potential/mass/line_mass.h"
#include "models/potential/mass/plane_mass.h"
#include "ponds.h"

#include <float.h>
#include <stdlib.h>

#define MOST_HOT_STEPS 16 /* proposals from well to well, on the hottest level */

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

/* From the deepest well to the farthest. */
static double longest_way(const Survey *survey)
{
    const Landmark *deepest = survey->wells, *end = survey->wells + survey->well_count;
    double longest = 0;
    for (const Landmark *well = survey->wells; well < end; well++)
        deepest = well->height < deepest->height ? well : deepest;
    for (const Landmark *well = survey->wells; well < end; well++)
        longest = fmax(longest, state_distance(&deepest->at, &well->at));
    return longest;
}

/* A walk with no barrier left still takes the square of its way, in proposals. */
double survey_hottest(const Survey *survey, double beta, double scale)
{
    const double hot =
        fmin(1 / barrier(survey, scale), pow(MOST_HOT_STEPS * scale / longest_way(survey), 2));
    return fmax(fmin(hot / beta, 0.5), fmax(survey->least_t, 1e-12));
}

static double highest_well(const Survey *survey)
{
    double highest = -INFINITY;
    for (int i = 0; i < survey->well_count; i++)
        highest = fmax(highest, survey->wells[i].height);
    return highest;
}

/* An irregular well that lies high, as where a typed range cuts a slope, has no say in ℓ. */
void survey_depths(Survey *survey, const Ground *ground)
{
    const Landmark *end = survey->wells + survey->well_count;
    survey->lowest = survey->scale = INFINITY;
    for (const Landmark *well = survey->wells; well < end; well++)
        survey->lowest = fmin(survey->lowest, well->height);
    for (const Landmark *well = survey->wells; well < end; well++)
        if (well->is_regular || ground->beta * (well->height - survey->lowest) < 3)
            survey->scale = fmin(survey->scale, well->width * sqrt(ground->beta));
}

static Interval hull_of(const Outskirts *outskirts, int axis)
{
    return (Interval){outskirts->flank[axis][0].well.at.real[axis],
                      outskirts->flank[axis][1].well.at.real[axis]};
}

static Interval overlap(Interval a, Interval b)
{
    return (Interval){fmax(a.low, b.low), fmin(a.high, b.high)};
}

static Interval widened(Interval span, double margin)
{
    return (Interval){span.low - margin, span.high + margin};
}

/* The cold mass, and near the wells the slopes to well above the passes. */
void survey_frame(Survey *survey, const Outskirts *outskirts)
{
    const Ground *ground = outskirts->ground;
    const double nat = 1 / ground->beta, well = highest_well(survey);
    survey_depths(survey, ground);
    double pass = well, breadth = 0;
    for (int i = 0; i + 1 < survey->well_count; i++)
        pass = survey->is_neck[i] ? pass : fmax(pass, height_to_cross(survey, i, survey->scale));
    for (int k = 0; k < ground->axes; k++)
        breadth = fmax(breadth, hull_of(outskirts, k).high - hull_of(outskirts, k).low);
    for (int k = 0; k < ground->axes; k++) {
        const Interval hull = hull_of(outskirts, k), box = ground->box[k];
        /* Heavy tails climb 8 nats only very far off. */
        const Interval near = outskirts_below(outskirts, k, well + 2 * nat);
        const Interval cold =
            overlap(outskirts_below(outskirts, k, well + 8 * nat),
                    widened(hull, 4 * fmax(hull.low - near.low, near.high - hull.high)));
        const Interval slopes =
            overlap(outskirts_below(outskirts, k, pass + (pass - survey->lowest) / 2),
                    widened(hull, 0.75 * breadth));
        const Interval frame = interval_hull(cold, slopes);
        const bool fills_box = box.high - box.low < 3 * (frame.high - frame.low);
        survey->frame[k] = fills_box ? box : frame;
    }
}

void survey_range(Survey *survey, const Outskirts *outskirts)
{
    const Ground *ground = outskirts->ground;
    survey->least_t = outskirts_least_t(outskirts);
    const double hot = ground->beta * survey_hottest(survey, ground->beta, survey->scale);
    for (int k = 0; k < ground->axes; k++) {
        /* The hottest level of the usual ladder has room too. */
        const Interval frame = survey->frame[k];
        const double length = frame.high - frame.low;
        const Interval warm = overlap(outskirts_below(outskirts, k, highest_well(survey) + 6 / hot),
                                      widened(frame, 2 * length));
        survey->range[k] =
            interval_hull(interval_hull(frame, warm), outskirts_of_mass(outskirts, k));
        const Interval start = {ground->start.real[k], ground->start.real[k]};
        if (ground->has_start &&
            (start.low < survey->range[k].low || start.low > survey->range[k].high))
            survey->range[k] = interval_hull(survey->range[k], widened(start, length / 8));
        const Interval box = ground->box[k];
        survey->range[k] = (Interval){is_open(box.low) ? survey->range[k].low : box.low,
                                      is_open(box.high) ? survey->range[k].high : box.high};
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

/* Notes the rounding at the wells that have mass, and refuses a V that it hides. A mass is a sum
 * of logarithms as large as βV, and loses more. */
static bool is_sharp(Survey *survey, const Ground *ground, Error *error)
{
    for (const Landmark *well = survey->wells; well < survey->wells + survey->well_count; well++) {
        if (ground->beta * (well->height - survey->lowest) > MASSLESS_HEIGHT)
            continue;
        /* Not at the very bottom, where (1 - cos x)/x² has no digits. */
        const State beside =
            state_moved(well->at, (double[]){1, ground->axes - 1}, well->width / 8);
        const double rounding =
            fmin(ground_rounding(ground, &well->at), ground_rounding(ground, &beside)) +
            16 * DBL_EPSILON * fabs(well->height);
        survey->blur = fmax(survey->blur, ground->beta * rounding);
        if (survey->blur > MOST_BLUR)
            return refuse_blurred(ground, &well->at, error);
    }
    return true;
}

static void *build(const void *source)
{
    const ModelSpec *spec = source;
    Ground ground = potential_ground(spec);
    ground.has_start = spec->start &&
                       formula_list(spec->start, NO_SCOPE, ground.start.real, MAX_REALS,
                                    &(Error){0}) == ground.axes &&
                       ground_height(&ground, &ground.start) < -BOTTOMLESS;
    Survey *survey = allocate(1, sizeof *survey);
    Error error;
    const bool has_law = ground.axes == 1
                             ? line_survey(survey, &ground, potential_digest(source), &error)
                             : plane_survey(survey, &ground, &error);
    /* Rounding also makes V rough, and is then the better reason. It has a range by that stage. */
    if ((survey->range[0].high > survey->range[0].low && !is_sharp(survey, &ground, &error)) ||
        !has_law)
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

Digest survey_digest(const ModelSpec *spec)
{
    const Digest start = (Digest)(uintptr_t)spec->start;
    return digest_add(potential_digest(spec) + start, &spec->beta, sizeof spec->beta);
}

const Survey *potential_survey(const ModelSpec *spec)
{
    return memo_borrow(&survey_kind, survey_digest(spec), spec);
}

Memo *potential_hold_survey(const ModelSpec *spec)
{
    return memo_hold(&survey_kind, survey_digest(spec), spec);
}

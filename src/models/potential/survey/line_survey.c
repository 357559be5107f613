/* The wells and passes of a line, from its trace. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "line_trace.h"
#include "models/potential/mass/line_mass.h"
#include "models/potential/mass/lumps.h"
#include "ponds.h"
#include "survey.h"

#include <stdlib.h>

typedef struct {
    int index; /* in the trace */
    double x;
} Turn;

/* Maxima at the even places and minima at the odd ones, from an end of the trace to the other. */
typedef struct {
    const Ground *ground;
    const TracePoint *point;
    Turn *turn;
    int count;
} Turns;

static double ripple_at(const Ground *ground, double x)
{
    return RIPPLE + 2 * ground_rounding(ground, &(State){.x = x});
}

static Turns find_turns(const Ground *ground, const LineTrace *trace)
{
    const TracePoint *point = trace->point;
    Turns turns = {ground, point, allocate((size_t)trace->count, sizeof(Turn)), 0};
    int extreme = 0;
    for (int i = 1; i < trace->count; i++) {
        const double here = point[i].height, there = point[extreme].height;
        const double gain = here == there ? 0 : turns.count % 2 ? there - here : here - there;
        if (gain < -RIPPLE && gain < -ripple_at(ground, point[here < there ? i : extreme].x))
            turns.turn[turns.count++] = (Turn){extreme, point[extreme].x};
        else if (gain <= 0)
            continue;
        extreme = i;
    }
    turns.turn[turns.count++] = (Turn){extreme, point[extreme].x};
    return turns;
}

static double turn_height(const Turns *turns, int place)
{
    return turns->point[turns->turn[place].index].height;
}

/* The first point to one side of a turn that differs from it by more than `rise`, or else the last
 * with mass. */
static double beside(const Turns *turns, int place, int side, double rise)
{
    const TracePoint *point = &turns->point[turns->turn[place].index];
    const double height = point->height;
    while (isfinite(point[side].height) && fabs(point->height - height) <= rise)
        point += side;
    return point->x;
}

/* Where the mass ends on the way from a minimum to a maximum beside it, or else that maximum. */
static double incline_top(const Turns *turns, int place, int side)
{
    if (isfinite(turn_height(turns, place + side)))
        return turns->turn[place + side].x;
    const TracePoint *point = &turns->point[turns->turn[place].index];
    while (isfinite(point[side].height))
        point += side;
    return point->x;
}

typedef struct {
    const Expression *expression;
    double sign;
} SlopeSign;

static double signed_slope(double x, void *context)
{
    const SlopeSign *of = context;
    double slope[MAX_REALS];
    expression_gradient(of->expression, (double[MAX_REALS]){x}, slope);
    return of->sign * slope[0];
}

/* The turn itself: where the slope is 0 or changes sign, or the middle of a flat or of a gap. */
static Landmark pinpoint(Turns *turns, int place)
{
    const Ground *ground = turns->ground;
    const double height = turn_height(turns, place), sign = place % 2 ? 1 : -1;
    State at = {.x = turns->turn[place].x};
    if (isinf(height)) {
        at.x = (incline_top(turns, place - 1, 1) + incline_top(turns, place + 1, -1)) / 2;
        return (Landmark){at, .height = INFINITY};
    }
    const double ripple = ripple_at(ground, at.x);
    const double low = beside(turns, place, -1, ripple), high = beside(turns, place, 1, ripple);
    Landmark found;
    if (!landmark_find(ground, &at, high - low, sign < 0, &found) || found.at.x < low ||
        found.at.x > high) {
        const double right =
            root_between(signed_slope, &(SlopeSign){ground->expression, sign}, low, high);
        const double left =
            root_between(signed_slope, &(SlopeSign){ground->expression, -sign}, high, low);
        found = landmark_at(ground, &(State){.x = (left + right) / 2});
    }
    if (!(sign * (found.height - height) <= ripple) || isinf(found.height))
        found = landmark_at(ground, &at);
    turns->turn[place].x = found.at.x;
    return found;
}

/* It is a lone point, or the ground runs away there. */
static bool holds_nothing(const Turns *turns, int place)
{
    const TracePoint *point = &turns->point[turns->turn[place].index], *end = point;
    const double ripple = ripple_at(turns->ground, point->x);
    while (fabs(end[1].height - point->height) <= ripple)
        end++;
    return fabs(point->height) > -BOTTOMLESS ||
           incline_top(turns, place, 1) - incline_top(turns, place, -1) < 4 * NOTHING ||
           fmax(-point->x, end->x) >= FARTHEST / 1e6;
}

/* Where terms cancel, as in (1 - cos x)/x² near 0, rounding digs pits. They may be deep, but are
 * very narrow beside the reach of the mass about them. */
static void give_up_pits(Ponds *ponds, const Turns *turns, int deepest)
{
    const Ground *ground = turns->ground;
    double last = -INFINITY;
    for (int i = 0; i < ponds->count; i++) {
        Pond *pond = &ponds->pond[i];
        const int place = 2 * i + 1;
        const State at = {.x = turns->turn[place].x};
        pond->kept = pond->kept && !holds_nothing(turns, place);
        if (pond->kept && i != deepest) {
            const double apart = fmin(at.x - last, fabs(at.x - turns->turn[2 * deepest + 1].x));
            const double rise = fmin(pond->depth / 2, 1 / ground->beta);
            const double room =
                fmin(apart, beside(turns, place, 1, rise) - beside(turns, place, -1, rise));
            pond->kept = is_deep_enough(ground, &at, pond->depth) &&
                         !ground_reaches(ground, &at, 1e4 * room);
        }
        last = pond->kept ? at.x : last;
    }
}

/* A well is measured within its own basin, unless the mass spills out of that anyway. */
static void settle(Survey *survey, int well, const Ground *ground, double depth)
{
    Ground basin = *ground;
    if (well > 0)
        basin.box[0].low = survey->passes[well - 1].at.x;
    if (well + 1 < survey->well_count)
        basin.box[0].high = survey->passes[well].at.x;
    Landmark *landmark = &survey->wells[well];
    landmark_settle(&basin, landmark, true);
    if (!landmark->is_regular && ground->beta * depth < 1) {
        landmark->width = 0;
        landmark_settle(ground, landmark, false);
    }
}

/* Returns the span of the minima that have mass, wells or not. */
static Interval choose_wells(Survey *survey, Turns *turns, bool are_all)
{
    const Ground *ground = turns->ground;
    const int minima = turns->count / 2;
    Ponds ponds = ponds_new(minima);
    int deepest = 0;
    for (int i = 0; i < minima; i++) {
        ponds.pond[ponds.count++] = (Pond){turn_height(turns, 2 * i + 1), .kept = true};
        deepest = ponds.pond[i].floor < ponds.pond[deepest].floor ? i : deepest;
        if (i > 0)
            ponds.col[ponds.col_count++] = (Col){{i - 1, i}, turn_height(turns, 2 * i), 2 * i};
    }
    ponds_fill(&ponds);
    /* Wells that go on for ever were found only as far as the allowance went. */
    if (!are_all && minima > FEW_WELLS)
        ponds_keep_with_mass(&ponds, ground->beta);
    ponds_limit(&ponds, ground->beta, 2 * MAX_WELLS);
    give_up_pits(&ponds, turns, deepest);
    ponds_limit(&ponds, ground->beta, MAX_WELLS);
    ponds_merge(&ponds);
    Interval with_mass = {INFINITY, -INFINITY};
    double depth[MAX_WELLS] = {0};
    for (int i = 0; i < minima; i++) {
        const int well = survey->well_count;
        const double x = turns->turn[2 * i + 1].x;
        if (ground->beta * (ponds.pond[i].floor - ponds.pond[deepest].floor) < MASSLESS_HEIGHT)
            with_mass = (Interval){fmin(with_mass.low, x), fmax(with_mass.high, x)};
        if (well > 0 && ponds.pond[i].owner != ponds.pond[i - 1].owner) {
            survey->passes[well - 1] = pinpoint(turns, 2 * i);
            survey->joins[well - 1][0] = well - 1;
            survey->joins[well - 1][1] = well;
        }
        if (ponds.pond[i].kept) {
            survey->wells[survey->well_count++] = pinpoint(turns, 2 * i + 1);
            depth[well] = ponds.pond[i].depth;
        }
    }
    for (int well = 0; well < survey->well_count; well++)
        settle(survey, well, ground, depth[well]);
    ponds_free(&ponds);
    return with_mass;
}

/* Where there is no well, any point with mass will do to set out from. */
static Landmark foothold(const LineTrace *trace, const Ground *ground)
{
    State at = {.x = INFINITY};
    for (const TracePoint *point = trace->point; point < trace->point + trace->count; point++)
        if (isfinite(point->height) && point->height > BOTTOMLESS && fabs(point->x) < fabs(at.x))
            at.x = point->x;
    for (int i = -1; i <= 1; i++)
        at.x = ground_height(ground, &(State){.x = i}) < INFINITY ? i : at.x;
    return (Landmark){at, ground_height(ground, &at), .width = 1};
}

static void add_landmark(Survey *survey, int *room, double x, double height)
{
    if (x < survey->range[0].low || x > survey->range[0].high)
        return;
    survey->landmarks =
        with_room(survey->landmarks, survey->landmark_count, room, sizeof(Landmark));
    survey->landmarks[survey->landmark_count++] = (Landmark){{.x = x}, .height = height};
}

/* A flat turn has moved to its middle, and may have left a wall or a jump behind. */
static void list_landmarks(Survey *survey, const Turns *turns, const LineTrace *trace)
{
    int room = 0, next = 0;
    for (int i = 1; i + 1 < trace->count; i++) {
        const TracePoint *point = &trace->point[i];
        while (next + 1 < turns->count && turns->turn[next].index < i)
            next++;
        if (isinf(point->height))
            continue;
        if (turns->turn[next].index == i)
            add_landmark(survey, &room, turns->turn[next].x, point->height);
        if (isinf(point[-1].height) || isinf(point[1].height) ||
            (point[-1].is_break && !point->is_break))
            add_landmark(survey, &room, point->x, point->height);
    }
}

static bool weigh(Survey *survey, const Turns *turns, Error *error)
{
    Incline *inclines = allocate((size_t)turns->count, sizeof *inclines);
    for (int i = 0; i + 1 < turns->count; i++) {
        const int minimum = i | 1;
        inclines[i] =
            (Incline){turns->turn[minimum].x, incline_top(turns, minimum, i % 2 ? 1 : -1)};
    }
    survey->line_mass =
        line_mass_new(turns->ground, inclines, turns->count - 1, survey->range[0], error);
    free(inclines);
    return survey->line_mass;
}

static bool survey_turns(Survey *survey, Turns *turns, const LineTrace *trace, Error *error)
{
    const Ground *ground = turns->ground;
    if (turns->count < 3)
        return refuse_massless(ground, error);
    const Interval with_mass = choose_wells(survey, turns, trace->is_whole);
    const Landmark start = survey->well_count ? survey->wells[0] : foothold(trace, ground);
    Outskirts outskirts;
    if (isfinite(start.height) &&
        !outskirts_explore(&outskirts, ground, survey->well_count ? survey->wells : &start,
                           int_max(survey->well_count, 1), NULL, error))
        return false;
    if (!survey->well_count && isfinite(start.height) && start.height > -BOTTOMLESS)
        return refuse_blurred(ground, &start.at, error);
    for (int place = 1; place < turns->count; place += 2)
        if (turn_height(turns, place) < BOTTOMLESS || !survey->well_count)
            return refuse_pole(ground, &(State){.x = turns->turn[place].x}, error);
    survey_frame(survey, &outskirts);
    survey_range(survey, &outskirts);
    Interval *range = &survey->range[0];
    *range = (Interval){fmin(range->low, with_mass.low), fmax(range->high, with_mass.high)};
    list_landmarks(survey, turns, trace);
    return weigh(survey, turns, error);
}

bool line_survey(Survey *survey, const Ground *ground, Digest digest, Error *error)
{
    const LineTrace *trace = line_trace(ground, digest);
    Turns turns = find_turns(ground, trace);
    const bool has_law = survey_turns(survey, &turns, trace, error);
    free(turns.turn);
    return has_law;
}

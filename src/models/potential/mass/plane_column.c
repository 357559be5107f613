#include "plane_column.h"

#include "metastab/base/numbers.h"

#include <gsl/gsl_sort.h>

int plane_cuts(const Survey *survey, int axis, int even_panels, double cuts[MOST_CUTS], int given)
{
    const Interval frame = survey->frame[axis], box = survey->range[axis];
    const double length = frame.high - frame.low;
    int count = given, kept = 0;
    for (int i = 0; i <= even_panels; i++)
        cuts[count++] = frame.low + length * i / even_panels;
    for (double out = length / 8; count + 2 <= MOST_CUTS; out *= out < 100 * length ? 3 : 8) {
        cuts[count++] = frame.low - out;
        cuts[count++] = frame.high + out;
        if (frame.low - out <= box.low && frame.high + out >= box.high)
            break;
    }
    gsl_sort(cuts, 1, (size_t)count);
    for (int i = 0; i < count; i++) {
        cuts[kept] = fmax(box.low, fmin(cuts[i], box.high));
        kept += kept == 0 || cuts[kept] > cuts[kept - 1] + 1e-13 * length;
    }
    return kept;
}

enum { NO_PART = PLANE_PARTS };

typedef struct {
    double place, height;
    int part;
} ColumnPoint;

typedef struct {
    ColumnRule *rule;
    State state;
    int axis, last_value;
    double floor[2]; /* the least V so far, on each side of a typed S */
} ColumnWalk;

static int part_at(ColumnWalk *walk, double place)
{
    const PlaneParts *parts = walk->rule->parts;
    const WellMap *map = walk->rule->survey->map;
    walk->state.real[walk->axis] = place;
    const int well = map->cell[map_cell(map, &walk->state)] & MAP_WELL;
    const bool typed = parts->home && expression_value(parts->home, walk->state.real) > 0;
    const bool allowed = !parts->is_restricted || (parts->home ? typed : well == parts->home_well);
    return allowed ? plane_part(well, typed) : NO_PART;
}

static ColumnPoint point_at(ColumnWalk *walk, double place)
{
    const int part = part_at(walk, place);
    const double height =
        part == NO_PART ? INFINITY : ground_height(walk->rule->ground, &walk->state);
    walk->rule->taken++;
    walk->floor[part % 2] = height < walk->floor[part % 2] ? height : walk->floor[part % 2];
    return (ColumnPoint){place, height, isinf(height) ? NO_PART : part};
}

static void add_panel(ColumnWalk *walk, ColumnPoint from, ColumnPoint middle, ColumnPoint to,
                      int depth);

static void add_between(ColumnWalk *walk, ColumnPoint from, ColumnPoint to, int depth)
{
    if (to.place > from.place)
        add_panel(walk, from, point_at(walk, (from.place + to.place) / 2), to, depth);
}

/* Parts a panel where one part ends and another begins. */
static void add_across(ColumnWalk *walk, const ColumnPoint point[BOOLE_POINTS], int change,
                       int depth)
{
    const int part = point[0].part;
    const bool is_wall = part == NO_PART || point[change].part == NO_PART;
    Interval edge = {point[change - 1].place, point[change].place};
    for (int halving = is_wall ? 24 : 14; halving-- > 0;) {
        const double middle = (edge.low + edge.high) / 2;
        *((is_wall ? point_at(walk, middle).part : part_at(walk, middle)) == part ? &edge.low
                                                                                  : &edge.high) =
            middle;
    }
    const ColumnPoint before = point_at(walk, edge.low), after = point_at(walk, edge.high);
    if (before.part != NO_PART)
        add_between(walk, point[0], before, depth + 1);
    add_between(walk, after, point[BOOLE_POINTS - 1], depth + 1);
}

static bool is_fine(const ColumnWalk *walk, const ColumnPoint point[BOOLE_POINTS])
{
    const double beta = walk->rule->ground->beta;
    double height[BOOLE_POINTS], least = INFINITY, most = -INFINITY;
    for (int i = 0; i < BOOLE_POINTS; i++) {
        height[i] = point[i].height;
        least = height[i] < least ? height[i] : least;
        most = height[i] > most ? height[i] : most;
    }
    /* The mass must have its digits both as this column's and as its basin's. */
    const Survey *survey = walk->rule->survey;
    const double floor =
        fmax(walk->floor[point[0].part % 2], survey->wells[point[0].part / 2].height);
    const Nats up = fmax(beta * (least - floor), 0);
    /* Where the column lies far above the wells, only the hot levels have mass in it. */
    const Nats slack = fmax(1, beta * (least - survey->lowest) / 2000);
    return beta * (most - least) <= fmax(2.5 * slack, up) &&
           beta * fabs(height[0] - 2 * height[2] + height[4]) <= 0.8 * slack + 0.4 * up &&
           beta * fabs(fourth_difference(height)) <= 0.02 * (slack + up);
}

/* A panel that is still too steep may end at a pole, so its ends are left out. One that is only
 * so for want of work is less in doubt. */
static void add_steep(ColumnWalk *walk, const ColumnPoint point[BOOLE_POINTS], double width)
{
    ColumnRule *rule = walk->rule;
    for (int i = 1; i + 1 < BOOLE_POINTS; i++) {
        if (point[i].part == NO_PART)
            continue;
        lumps_add(&rule->lumps[point[i].part], point[i].height, width / 3);
        const Nats doubt = log(width / (width <= walk->rule->finest ? 3 : 100)) -
                           rule->ground->beta * point[i].height;
        if (doubt > rule->log_doubt - 1) {
            rule->is_pole = width <= rule->finest;
            rule->doubtful = walk->state;
            rule->doubtful.real[walk->axis] = point[i].place;
        }
        rule->log_doubt = log_add(rule->log_doubt, doubt);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): its depth is bounded
static void add_panel(ColumnWalk *walk, ColumnPoint from, ColumnPoint middle, ColumnPoint to,
                      int depth)
{
    enum { DEEPEST = 60 };
    const double width = to.place - from.place;
    const ColumnPoint point[BOOLE_POINTS] = {from, point_at(walk, from.place + width / 4), middle,
                                             point_at(walk, to.place - width / 4), to};
    int change = 1;
    while (change < BOOLE_POINTS && point[change].part == from.part)
        change++;
    if (change == BOOLE_POINTS && from.part == NO_PART)
        return;
    const bool may_part =
        depth < DEEPEST && width > walk->rule->finest && walk->rule->taken < walk->last_value;
    if (change == BOOLE_POINTS && is_fine(walk, point)) {
        for (int i = 0; i < BOOLE_POINTS; i++)
            lumps_add(&walk->rule->lumps[from.part], point[i].height, width * boole_weight[i]);
    } else if (!may_part) {
        add_steep(walk, point, width);
    } else if (change < BOOLE_POINTS) {
        add_across(walk, point, change, depth);
    } else {
        /* The lower half first, which lowers the floor for the other. */
        const int first = point[3].height < point[1].height ? 2 : 0;
        for (int half = first, i = 0; i < 2; i++, half = 2 - half)
            add_panel(walk, point[half], point[half + 1], point[half + 2], depth + 1);
    }
}

/* Where a narrow landmark, or the valley through it, meets the column. */
static int cut_at_landmarks(const ColumnWalk *walk, const Landmark *landmarks, int count,
                            double *cuts, int given)
{
    const ColumnRule *rule = walk->rule;
    const int axis = walk->axis, along = 1 - axis;
    const Interval frame = rule->survey->frame[axis];
    for (const Landmark *each = landmarks; each < landmarks + count && given < MOST_CUTS / 2;
         each++) {
        const double off = walk->state.real[along] - each->at.real[along];
        if (!each->is_regular)
            cuts[given++] = each->at.real[axis];
        else if (each->width * 4 * rule->even_panels < frame.high - frame.low &&
                 fabs(off) < 12 * landmark_spread(rule->ground, each, along))
            cuts[given++] =
                each->at.real[axis] - off * each->hessian[0][1] / each->hessian[axis][axis];
    }
    return given;
}

void column_integrate(ColumnRule *rule, double order)
{
    const Survey *survey = rule->survey;
    ColumnWalk walk = {rule, .axis = 1 - survey->order_axis,
                       .last_value = rule->taken + rule->most_values};
    walk.state.real[survey->order_axis] = order;
    rule->log_doubt = -INFINITY;
    rule->is_pole = false;
    rule->doubtful = walk.state;
    walk.floor[0] = walk.floor[1] = INFINITY;
    for (int part = 0; part < PLANE_PARTS; part++)
        rule->lumps[part].count = 0;

    double cuts[MOST_CUTS] = {rule->parts->start.real[walk.axis]};
    int count = cut_at_landmarks(&walk, survey->landmarks, survey->landmark_count, cuts,
                                 rule->parts->home != NULL);
    count = plane_cuts(survey, walk.axis, rule->even_panels, cuts, count);
    ColumnPoint point[2 * MOST_CUTS];
    double lowest[MOST_CUTS];
    size_t turn[MOST_CUTS];
    for (int i = 0; i < 2 * count - 1; i++)
        point[i] = point_at(&walk, (cuts[i / 2] + cuts[(i + 1) / 2]) / 2);
    for (int i = 0; i + 1 < count; i++)
        lowest[i] =
            fmin(point[2 * i + 1].height, fmin(point[2 * i].height, point[2 * i + 2].height));
    gsl_sort_index(turn, lowest, 1, (size_t)count - 1);
    for (int i = 0; i + 1 < count; i++)
        add_panel(&walk, point[2 * turn[i]], point[2 * turn[i] + 1], point[2 * turn[i] + 2], 0);
}

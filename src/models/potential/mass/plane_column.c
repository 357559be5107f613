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
    double finest;
    double floor[PLANE_PARTS + 1]; /* the least V so far in each part */
} ColumnWalk;

static ColumnPoint point_at(ColumnWalk *walk, double place)
{
    ColumnRule *rule = walk->rule;
    const PlaneParts *parts = rule->parts;
    const WellMap *map = rule->survey->map;
    walk->state.real[walk->axis] = place;
    const int well = map->cell[map_cell(map, &walk->state)] & MAP_WELL;
    const bool typed = parts->home && expression_value(parts->home, walk->state.real) > 0;
    const bool allowed = !parts->is_restricted || (parts->home ? typed : well == parts->home_well);
    const double height = allowed ? ground_height(rule->ground, &walk->state) : INFINITY;
    const int part = isinf(height) ? NO_PART : plane_part(well, typed);
    rule->taken++;
    walk->floor[part] = height < walk->floor[part] ? height : walk->floor[part];
    return (ColumnPoint){place, height, part};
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
    ColumnPoint before = point[change - 1], after = point[change];
    for (int halving = before.part == NO_PART || after.part == NO_PART ? 24 : 12; halving-- > 0;) {
        const ColumnPoint middle = point_at(walk, (before.place + after.place) / 2);
        *(middle.part == before.part ? &before : &after) = middle;
    }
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
    const Nats up = beta * (least - walk->floor[point[0].part]), rise = beta * (most - least);
    /* Where the column lies far above the wells, only the hot levels have mass in it. */
    const Nats slack = fmax(1, beta * (least - walk->rule->survey->lowest) / 2000);
    return rise <= fmax(2.5 * slack, up) &&
           beta * fabs(fourth_difference(height)) <= 0.02 * (slack + up);
}

/* A panel that is still too steep may end at a pole, so Milne's rule leaves its ends out. */
static void add_steep(ColumnWalk *walk, const ColumnPoint point[BOOLE_POINTS], double width)
{
    ColumnRule *rule = walk->rule;
    for (int i = 1; i + 1 < BOOLE_POINTS; i++) {
        if (point[i].part != NO_PART)
            lumps_add(&rule->lumps[point[i].part], point[i].height, width / 3);
        const Nats gain = rule->ground->beta * (rule->pole.height - point[i].height);
        if (width <= walk->finest &&
            (rule->pole.width == 0 || gain + log(width / rule->pole.width) > 0) &&
            isfinite(point[i].height)) {
            rule->pole = (Landmark){walk->state, point[i].height, .width = width};
            rule->pole.at.real[walk->axis] = point[i].place;
        }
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
        depth < DEEPEST && width > walk->finest && walk->rule->taken < walk->last_value;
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
    walk.finest = 1e-7 * survey->scale / sqrt(rule->ground->beta);
    for (int part = 0; part <= PLANE_PARTS; part++)
        walk.floor[part] = INFINITY;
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

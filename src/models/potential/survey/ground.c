#include "ground.h"

#include "metastab/base/numbers.h"
#include "metastab/expression/tree.h"

#include <float.h>

int ground_allowance(const Ground *ground, int order)
{
    enum { SUMS = 4000000, OVERHEAD = 20, SUMS_IN_A_FUNCTION = 10 };
    const Tree *tree = expression_tree(ground->expression, order);
    int cost = OVERHEAD;
    for (const Term *term = tree->terms; term < tree->terms + tree->count; term++) {
        const bool is_quick =
            term->op <= OP_SQUARE || (term->op >= OP_ADD && term->op <= OP_DIVIDE);
        cost += is_quick ? 1 : SUMS_IN_A_FUNCTION;
    }
    return SUMS / cost;
}

bool ground_holds(const Ground *ground, const State *at)
{
    for (int k = 0; k < ground->axes; k++)
        if (!(at->real[k] >= ground->box[k].low && at->real[k] <= ground->box[k].high))
            return false;
    return true;
}

double ground_height(const Ground *ground, const State *at)
{
    const double height =
        ground_holds(ground, at) ? expression_value(ground->expression, at->real) : INFINITY;
    return isfinite(height) ? height : INFINITY;
}

double ground_rounding(const Ground *ground, const State *at)
{
    return expression_rounding(ground->expression, at->real);
}

double ground_noise(const Ground *ground, const State *at)
{
    enum { STEPS = 6 };
    const double outwards[MAX_REALS] = {at->real[0], -M_LN2 * at->real[1]};
    double noise = 0;
    for (int side = -1; side <= 1; side += 2) {
        double highest = ground_height(ground, at);
        for (int i = 1; i <= STEPS; i++) {
            const State next = state_moved(*at, outwards, side * i * i * 37 * DBL_EPSILON);
            const double height = ground_height(ground, &next);
            if (isinf(height))
                break;
            highest = fmax(highest, height);
            noise = fmax(noise, highest - height);
        }
    }
    return noise;
}

bool is_deep_enough(const Ground *ground, const State *at, double depth)
{
    return depth * fmax(ground->beta, 1) > 1e-5 && depth > 4 * ground_noise(ground, at);
}

static Bend bend_of(const Jet *jet, int axes)
{
    if (axes == 1)
        return (Bend){{jet->hessian[0][0]}, {jet->gradient[0]}, {{1}}};
    const double a = jet->hessian[0][0], b = jet->hessian[0][1], c = jet->hessian[1][1];
    const double angle = atan2(2 * b, a - c) / 2, radius = hypot((a - c) / 2, b);
    /* The eigenvalue nearer to 0 keeps its digits as a quotient. */
    const double far = (a + c) / 2 + copysign(radius, a + c);
    const double near = far == 0 ? 0 : (a * c - b * b) / far;
    const double x = b == 0 ? a >= c : cos(angle), y = b == 0 ? a < c : sin(angle);
    Bend bend = {{fmin(far, near), fmax(far, near)}, .direction = {{-y, x}, {x, y}}};
    for (int k = 0; k < MAX_REALS; k++)
        bend.slope[k] =
            bend.direction[k][0] * jet->gradient[0] + bend.direction[k][1] * jet->gradient[1];
    return bend;
}

Bend ground_bend(const Ground *ground, const State *at)
{
    const Jet jet = expression_jet(ground->expression, at->real);
    return bend_of(&jet, ground->axes);
}

/* Whether V follows its parabola over a small part of the width that the parabola claims. */
static bool follows_parabola(const Ground *ground, const Landmark *landmark, const Bend *bend,
                             int k, Nats blur)
{
    const double curvature = bend->curvature[k], width = 1 / sqrt(ground->beta * fabs(curvature));
    /* A valley may soon curve away from the softer direction. */
    const double step =
        width * fmax(width > 4 * landmark->width ? 1.0 / 1024 : 1.0 / 64, sqrt(8 * blur));
    const State before = state_moved(landmark->at, bend->direction[k], -step);
    const State after = state_moved(landmark->at, bend->direction[k], step);
    const double rise = ground_height(ground, &before) - landmark->height +
                        (ground_height(ground, &after) - landmark->height);
    const double ratio = rise / (curvature * step * step);
    return ratio > 0.5 && ratio < 2 && fabs(bend->slope[k] / curvature) < step / 8;
}

Landmark landmark_at(const Ground *ground, const State *at)
{
    const Jet jet = expression_jet(ground->expression, at->real);
    const Bend bend = bend_of(&jet, ground->axes);
    const double stiffest = fmax(fabs(bend.curvature[0]), fabs(bend.curvature[1]));
    Landmark landmark = {*at, ground_height(ground, at), 1 / sqrt(ground->beta * stiffest),
                         .is_regular = true};
    const Nats blur = fmin(ground->beta * ground_rounding(ground, at), MOST_BLUR);
    for (int k = 0; k < ground->axes; k++) {
        landmark.is_regular =
            landmark.is_regular && follows_parabola(ground, &landmark, &bend, k, blur);
        landmark.curvature[k] = bend.curvature[k];
        for (int j = 0; j < ground->axes; j++)
            landmark.hessian[k][j] = jet.hessian[k][j];
    }
    landmark.width = landmark.is_regular ? landmark.width : 0;
    return landmark;
}

bool landmark_find(const Ground *ground, const State *near, double reach, int falling,
                   Landmark *found)
{
    enum { MOST_STEPS = 24 };
    State at = *near;
    double left = INFINITY; /* nats, by the parabola */
    for (int i = 0; i < MOST_STEPS && left > 1e-16; i++) {
        const Bend bend = ground_bend(ground, &at);
        left = 0;
        for (int k = 0; k < ground->axes; k++) {
            /* Against the wrong curvature, the step still goes up or down as it should. */
            const double step = (k < falling ? 1 : -1) * bend.slope[k] / fabs(bend.curvature[k]);
            left += ground->beta * fabs(step * bend.slope[k]);
            if (isnan(step))
                return false;
            at = state_moved(at, bend.direction[k], fmax(-reach / 4, fmin(step, reach / 4)));
        }
        if (!(state_distance(&at, near) <= reach))
            return false;
    }
    const Landmark landmark = landmark_at(ground, &at);
    if (!landmark.is_regular ||
        (landmark.curvature[0] < 0) + (landmark.curvature[1] < 0) != falling)
        return false;
    *found = landmark;
    return true;
}

typedef struct {
    const Ground *ground;
    State from;
    double direction[MAX_REALS];
    Nats passed; /* the weight so far */
} Ray;

static Nats ray_weight(const Ray *ray, double distance)
{
    const State at = state_moved(ray->from, ray->direction, distance);
    return ray->ground->axes * log(distance) - ray->ground->beta * ground_height(ray->ground, &at);
}

static double ray_gains(double distance, void *context)
{
    const Ray *ray = context;
    const State at = state_moved(ray->from, ray->direction, distance);
    double slope[MAX_REALS];
    expression_gradient(ray->ground->expression, at.real, slope);
    const double climb = slope[0] * ray->direction[0] + slope[1] * ray->direction[1];
    return !(ray->ground->beta * distance * climb > ray->ground->axes) &&
           ray_weight(ray, distance) >= ray->passed;
}

/* Where distance^axes · exp(-βV) first peaks: at σ√axes for a Gaussian, or at a flat room's wall.
 */
static double ray_reach(Ray *ray)
{
    double distance = 1e-13 * (fabs(ray->from.real[0]) + fabs(ray->from.real[1])) + 1e-20;
    Nats weight = ray_weight(ray, distance);
    while (distance < FARTHEST) {
        const Nats next = ray_weight(ray, 4 * distance);
        if (!(next > weight)) {
            ray->passed = ray_weight(ray, distance / 4);
            return root_between(ray_gains, ray, distance / 4, 4 * distance);
        }
        weight = next;
        distance *= 4;
    }
    return distance;
}

bool ground_reaches(const Ground *ground, const State *from, double distance)
{
    for (int side = -1; side <= 1; side += 2) {
        Ray ray = {ground, *from, .direction = {side}};
        if (ray_weight(&ray, distance) >
                log(distance / 10) - ground->beta * ground_height(ground, from) &&
            ray_reach(&ray) > distance)
            return true;
    }
    return false;
}

/* Whether there is a wall or a pole right at a well. */
static bool is_cornered(const Ground *ground, const Landmark *well, const Ray *ray, double reach)
{
    for (int side = -1; side <= 1; side += 2) {
        const State beside = state_moved(well->at, ray->direction, side * 1e-4 * reach);
        if (ground->beta * (ground_height(ground, &beside) - well->height) > 0.5)
            return true;
    }
    return false;
}

/* The width is the least among some lines through it, each taken to its roomier side. */
void landmark_settle(const Ground *ground, Landmark *well, bool may_move)
{
    enum { MOST_LINES = 4 };
    if (well->width > 0)
        return;
    const int lines = ground->axes == 1 ? 1 : MOST_LINES;
    double reach[MOST_LINES] = {0}, length = 0;
    Ray longest = {0};
    for (int i = 0; i < 2 * lines; i++) {
        const double angle = lines == 1 ? 0 : M_PI * (i % lines + 0.25) / lines;
        const double side = i < lines ? 1 : -1;
        Ray ray = {ground, well->at, .direction = {side * cos(angle), side * sin(angle)}};
        const double far = ray_reach(&ray);
        reach[i % lines] = fmax(reach[i % lines], far);
        longest = far > length * (1 + 1e-6) ? ray : longest;
        length = fmax(length, far);
    }
    well->width = length;
    for (int i = 0; i < lines; i++) /* in a corner, some have no room at all */
        well->width = reach[i] > 1e-4 * length ? fmin(well->width, reach[i]) : well->width;
    well->width /= sqrt(ground->axes);
    const State inside = state_moved(well->at, longest.direction, length / 16);
    const double height = ground_height(ground, &inside);
    if (may_move && isfinite(height) && is_cornered(ground, well, &longest, length))
        *well = (Landmark){inside, height, .width = well->width};
}

double landmark_spread(const Ground *ground, const Landmark *well, int axis)
{
    if (!well->is_regular || ground->axes == 1)
        return well->width;
    return sqrt(well->hessian[1 - axis][1 - axis] /
                (ground->beta * well->curvature[0] * well->curvature[1]));
}

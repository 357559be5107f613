#include "descent.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/expression/tree.h"

#include "ponds.h"

#include <gsl/gsl_sort.h>
#include <stdlib.h>

#define GOLDEN_ANGLE 2.399963229728653

typedef struct {
    const Ground *ground;
    State at;
    double height;
    int taken; /* values of V */
} Descent;

static bool step_down(Descent *descent, const double direction[MAX_REALS], double distance)
{
    State to = state_moved(descent->at, direction, distance);
    for (int k = 0; k < MAX_REALS; k++)
        to.real[k] =
            fmax(descent->ground->box[k].low, fmin(to.real[k], descent->ground->box[k].high));
    const double height = ground_height(descent->ground, &to);
    descent->taken++;
    if (!(height < descent->height))
        return false;
    descent->at = to;
    descent->height = height;
    return true;
}

/* The stiff direction is taken again after the soft one, which leads out of a curved valley. */
static bool newton_step(Descent *descent, const Bend *bend, double stride)
{
    double step[MAX_REALS] = {0};
    for (int k = 0; k < MAX_REALS; k++) {
        const double length = fmin(fabs(bend->slope[k] / bend->curvature[k]), stride);
        for (int axis = 0; axis < MAX_REALS && bend->slope[k] != 0; axis++)
            step[axis] -= bend->direction[k][axis] * copysign(length, bend->slope[k]);
    }
    if (step_down(descent, step, 1)) {
        for (double more = 1;
             more * hypot(step[0], step[1]) < stride && step_down(descent, step, more);)
            more *= 2;
        return true;
    }
    const State beyond = state_moved(descent->at, step, 1);
    const Bend there = ground_bend(descent->ground, &beyond);
    for (int axis = 0; axis < MAX_REALS; axis++)
        step[axis] -= there.direction[1][axis] * there.slope[1] / there.curvature[1];
    return hypot(step[0], step[1]) < 2 * stride && step_down(descent, step, 1);
}

/* For cusps and walls: along the axes and the diagonals, or on odd rounds askew. */
static bool compass_step(Descent *descent, int round, double stride)
{
    for (int i = 0; i < 8; i++) {
        const double angle = M_PI_4 * i + (round % 2) * round * GOLDEN_ANGLE;
        double direction[MAX_REALS] = {cos(angle), sin(angle)};
        for (int k = 0; k < MAX_REALS; k++)
            direction[k] = fabs(direction[k]) < 1e-9 ? 0 : direction[k];
        if (step_down(descent, direction, stride))
            return true;
    }
    return false;
}

bool descend(const Ground *ground, State *at, double stride, int *allowance)
{
    enum { MOST_ROUNDS = 250, JET_COST = 6 };
    Descent descent = {ground, *at, ground_height(ground, at), 0};
    double least = 1e-10 * stride;
    int round = 0;
    for (; round < MOST_ROUNDS && stride > least && descent.height > BOTTOMLESS; round++) {
        const Bend bend = ground_bend(ground, &descent.at);
        descent.taken += JET_COST;
        const Nats left = ground->beta * (pow(bend.slope[0], 2) / bend.curvature[0] +
                                          pow(bend.slope[1], 2) / bend.curvature[1]);
        Landmark found;
        if (bend.curvature[0] > 0 && left < 1e-8 &&
            (left < 1e-24 || round % 8 == 0 || !newton_step(&descent, &bend, stride)) &&
            landmark_find(ground, &descent.at, 1e-2 / sqrt(ground->beta * bend.curvature[0]), 0,
                          &found)) {
            descent.at = found.at;
            break;
        }
        const State from = descent.at;
        if (newton_step(&descent, &bend, stride) || compass_step(&descent, round, stride))
            stride = fmax(2 * state_distance(&from, &descent.at), stride / 2);
        else
            stride /= 3;
        least = fmax(least, 1e-16 * (fabs(from.real[0]) + fabs(from.real[1])));
    }
    *at = descent.at;
    *allowance -= descent.taken;
    return round < MOST_ROUNDS;
}

static bool runs_away(const Ground *ground, const Landmark *minimum)
{
    return minimum->height < BOTTOMLESS ||
           (!ground->is_boxed && state_distance(&minimum->at, &(State){0}) > FARTHEST / 1e6);
}

bool minima_neglect(const Minima *minima, int index)
{
    const Landmark *minimum = &minima->minimum[index];
    return (minima->is_crowded || !minimum->is_regular) &&
           minima->ground->beta * (minimum->height - minima->lowest) > MASSLESS_HEIGHT;
}

int minima_descend(Minima *minima, State from, double stride)
{
    const Ground *ground = minima->ground;
    State at = from;
    const bool rests = descend(ground, &at, stride, &minima->allowance);
    Landmark found = landmark_at(ground, &at);
    if (runs_away(ground, &found) && minima->runaway.width == 0)
        minima->runaway =
            (Landmark){ground->is_boxed ? at : from, ground_height(ground, &from), .width = 1};
    if (runs_away(ground, &found) || isinf(found.height) || minima->count == MOST_MINIMA)
        return NO_WELL;
    if (found.curvature[0] < 0)
        found = (Landmark){at, .height = found.height};
    int regular = found.is_regular, massless = 0;
    for (int i = 0; i < minima->count; i++) {
        const Landmark *known = &minima->minimum[i];
        const double width =
            found.is_regular ? found.width : fmin(stride, known->width ? known->width : stride);
        if (state_distance(&known->at, &at) <= 1e-2 * width)
            return i;
        regular += known->is_regular;
        massless +=
            known->is_regular && ground->beta * (known->height - minima->lowest) > MASSLESS_HEIGHT;
    }
    minima->is_crowded |= regular > MAX_WELLS || massless > FEW_WELLS;
    minima->minimum[minima->count] = found;
    if (!found.is_regular && (minima_neglect(minima, minima->count) ||
                              (!rests && found.height > minima->lowest - 1 / ground->beta)))
        return NO_WELL;
    minima->lowest = fmin(minima->lowest, found.height);
    return minima->count++;
}

/* a·x + b·y + c */
typedef struct {
    double a, b, c;
} Affine;

enum { MOST_CREASES = 128, MOST_SEEDS = 512 };

/* The lines on which the argument of some function is 0. However narrow or far off a well is, the
 * formula has to say where it lies, and mostly does so by these. */
typedef struct {
    int count;
    Affine line[MOST_CREASES];
} Creases;

static Affine combined(double p, Affine u, double q, Affine v)
{
    return (Affine){p * u.a + q * v.a, p * u.b + q * v.b, p * u.c + q * v.c};
}

static bool is_level(Affine u)
{
    return u.a == 0 && u.b == 0;
}

static void add_crease(Creases *creases, Affine u)
{
    const double norm = copysign(hypot(u.a, u.b), u.a != 0 ? u.a : u.b);
    const Affine line = {u.a / norm, u.b / norm, u.c / norm};
    for (const Affine *known = creases->line; known < creases->line + creases->count; known++)
        if (known->a == line.a && known->b == line.b && known->c == line.c)
            return;
    if (isfinite(line.c + line.a) && creases->count < MOST_CREASES)
        creases->line[creases->count++] = line;
}

/* NANs where the term is not affine. */
static Affine affine_of(const Term *term, Affine u, Affine v)
{
    switch (term->op) {
    case OP_CONSTANT:
        return (Affine){0, 0, term->number};
    case OP_INPUT:
        return (Affine){term->number == 0, term->number == 1, 0};
    case OP_NEGATE:
        return combined(-1, u, 0, v);
    case OP_ADD:
    case OP_SUBTRACT:
        return combined(1, u, term->op == OP_ADD ? 1 : -1, v);
    case OP_MULTIPLY:
        return is_level(u) ? combined(0, u, u.c, v) : combined(is_level(v) ? v.c : NAN, u, 0, v);
    default:
        return combined(term->op == OP_DIVIDE && is_level(v) ? 1 / v.c : NAN, u, 0, v);
    }
}

static void find_creases(Creases *creases, const Expression *expression)
{
    const Tree *tree = expression_tree(expression, 0);
    Affine *of = allocate((size_t)tree->count, sizeof *of);
    for (TermId id = 1; id < tree->count; id++) {
        const Term *term = &tree->terms[id];
        const Affine u = of[term->a], v = of[term->b];
        of[id] = affine_of(term, u, v);
        if (!isnan(of[id].a))
            continue;
        add_crease(creases, u);
        add_crease(creases, v);
        if (term->op == OP_LESS || term->op == OP_AT_MOST || term->op == OP_MIN ||
            term->op == OP_MAX)
            add_crease(creases, combined(1, u, -1, v));
    }
    free(of);
    add_crease(creases, (Affine){1, 0, 0});
    add_crease(creases, (Affine){0, 1, 0});
}

/* Where they cross; first those that are near each other in the formula. */
static int find_seeds(const Ground *ground, State seeds[MOST_SEEDS])
{
    Creases creases = {0};
    find_creases(&creases, ground->expression);
    int count = 0;
    for (int apart = 1; apart < creases.count; apart++)
        for (int i = 0; i + apart < creases.count && count + 1 < MOST_SEEDS; i++) {
            const Affine u = creases.line[i], v = creases.line[i + apart];
            const double sine = u.a * v.b - u.b * v.a;
            seeds[count] =
                (State){.real = {(u.b * v.c - u.c * v.b) / sine, (u.c * v.a - u.a * v.c) / sine}};
            count += fabs(sine) > 1e-9;
        }
    const Interval *box = ground->box;
    seeds[count] =
        (State){.real = {(box[0].low + box[0].high) / 2, (box[1].low + box[1].high) / 2}};
    return count + ground->is_boxed;
}

static State around(State centre, double turns, double distance)
{
    return state_moved(centre, (double[]){cos(turns * GOLDEN_ANGLE), sin(turns * GOLDEN_ANGLE)},
                       distance);
}

/* Moves a seed that has no mass to the lowest point of a spiral about it. Returns V. */
static double spiral_out(const Ground *ground, State *seed, int points)
{
    const State centre = *seed;
    double lowest = ground_height(ground, seed);
    for (int i = isinf(lowest) ? 0 : points; i < points; i++) {
        const State at = around(centre, i, pow(1e9, 2.0 * i / points - 1));
        const double height = ground_height(ground, &at);
        *seed = height < lowest ? at : *seed;
        lowest = fmin(lowest, height);
    }
    return lowest;
}

/* About the distance in which βV changes by a tenth. */
static double stride_at(const Ground *ground, const State *at)
{
    const double height = ground_height(ground, at);
    double stride = 1e-12 * state_distance(at, &(State){0}) + 1e-15;
    for (int i = 1; stride < 1e15; i++) {
        const State next = around(*at, i, 4 * stride);
        if (ground->beta * fabs(ground_height(ground, &next) - height) > 0.1)
            return stride;
        stride *= 4;
    }
    return 1;
}

void minima_seek(Minima *minima, const Ground *ground)
{
    enum { STRIDE_COST = 25, RINGS = 5, ON_A_RING = 8 };
    const int allowance = ground_allowance(ground, 0);
    *minima = (Minima){ground, .allowance = allowance, .lowest = INFINITY};
    State *seeds = allocate(MOST_SEEDS, sizeof *seeds);
    double height[MOST_SEEDS];
    size_t order[MOST_SEEDS];
    const int count = find_seeds(ground, seeds);
    for (int i = 0; i < count; i++)
        height[i] = spiral_out(ground, &seeds[i], int_min(allowance / count, 4000));
    gsl_sort_index(order, height, 1, (size_t)count);
    for (int i = 0; i < count && isfinite(height[order[i]]) && minima->allowance > 0; i++) {
        minima_descend(minima, seeds[order[i]], stride_at(ground, &seeds[order[i]]));
        minima->allowance -= STRIDE_COST;
    }
    minima->allowance += allowance / 4;
    const State centre = seeds[order[0]];
    const double stride = stride_at(ground, &centre);
    for (int i = 0; i < RINGS * ON_A_RING && minima->allowance > 0; i++) {
        const int ring = i / ON_A_RING;
        const double distance = 4 * stride * pow(3, ring * (ring + 1) / 2.0);
        const State from = around(centre, i, distance);
        if (ground_height(ground, &from) < -BOTTOMLESS)
            minima_descend(minima, from, distance / 8);
    }
    if (minima->count == 0 && minima->runaway.width == 0 && isfinite(height[order[0]]))
        minima->runaway = (Landmark){centre, height[order[0]], .width = 1};
    free(seeds);
}

/* Where descents on a plane set out from. */
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/expression/tree.h"

#include "descent.h"

#include <gsl/gsl_sort.h>
#include <stdlib.h>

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
    seeds[count] = (State){.real = {ground_middle(ground, 0), ground_middle(ground, 1)}};
    return count + 1;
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
